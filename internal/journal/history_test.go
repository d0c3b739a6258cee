package journal

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

func TestListPagesNewestFirst(t *testing.T) {
	t.Parallel()
	f := newFixture(t, nil)
	for i := range 4 {
		f.mustWrite(fmt.Sprint(i), create(fmt.Sprint(i, "&.gd"), ""))
	}
	f.mustWrite("4", move("1&.gd", "moved.gd", ""))
	pages := func(input api.JournalListInput) (ids string) {
		for input.Limit = api.NewOptInt(2); ; ids += "|" {
			page := f.list(input)
			for _, tx := range page.Transactions {
				ids += tx.IdempotencyId
			}
			if input.Cursor = page.NextCursor; !input.Cursor.Set {
				return ids
			}
		}
	}
	if all, one := pages(api.JournalListInput{}), pages(api.JournalListInput{Path: api.NonEmpty("res://1&.gd")}); all != "43|21|0" || one != "41" {
		t.Errorf("all: %s, one file: %s", all, one)
	}
	_, err := f.journal.List(t.Context(), &api.JournalListInput{Cursor: api.NonEmpty("next")})
	testkit.WantFault(t, err, contract.CodeInvalidInput)
}

func TestLongResultsAreCut(t *testing.T) {
	t.Parallel()
	const count = 10_000
	plan := Plan{}
	for i := range count {
		plan.Changes = append(plan.Changes, create(fmt.Sprint(i, ".gd"), strings.Repeat("\x01", 200)+"\n"))
		plan.Report.Notes = append(plan.Report.Notes, strings.Repeat("é", 3000))
		plan.Report.Verdicts = append(plan.Report.Verdicts, api.Verdict{Index: i, Op: "add_node", Persists: i != count-1})
	}
	plan.Changes = plan.Changes[:500]
	plan.Report.Verdicts[count-2].Stored = api.NewOptProperties(api.Properties{"text": fmt.Appendf(nil, "%q", strings.Repeat("x", 50_000))})
	f := newFixture(t, nil)
	result, err := f.journal.Write(t.Context(), Request{DryRun: true}, func(*project.Root) (Plan, error) { return plan, nil })
	testkit.Must(t, err)
	encoded, _ := result.MarshalJSON()
	if size := utf8.RuneCount(encoded); size > contract.MaxResultChars || len(result.Diff) > contract.MaxDiffChars || !strings.HasSuffix(result.Diff, shortenedMark) {
		t.Errorf("%d characters, with a diff of %d", size, len(result.Diff))
	}
	for name, n := range map[string][3]int{
		"files":    {len(result.Files), result.OmittedFiles.Value, len(plan.Changes)},
		"notes":    {len(result.Notes), result.OmittedNotes.Value, count},
		"verdicts": {len(result.Verdicts), result.OmittedVerdicts.Value, count},
	} {
		if n[0] == 0 || n[0]+n[1] != n[2] {
			t.Errorf("%s: %d shown and %d omitted of %d", name, n[0], n[1], n[2])
		}
	}
	if last := result.Verdicts[len(result.Verdicts)-2:]; last[0].Index != count-2 || last[1].Index != count-1 {
		t.Errorf("the verdicts that say something were cut: %+v", last)
	}
}

func TestEffectLargerThanOnePiece(t *testing.T) {
	t.Parallel()
	f := newFixture(t, nil)
	first := f.mustWrite("", create("a.gd", ""))
	f.journal.pruning.Wait()
	long := &transaction{header: header{Serial: 2, ID: "tx-2-0000"}}
	for i := range pieceBytes/1000 + 100 {
		long.Files = append(long.Files, slot{Path: project.Path(strings.Repeat("x/", 500) + fmt.Sprint(i)), New: version{Hash: project.Sum(nil)}})
	}
	h := f.journal.home
	testkit.Must(t, h.recordIntent(long, first))
	loaded, err := h.load(2)
	testkit.Must(t, err)
	if !slices.EqualFunc(loaded.Files, long.Files, func(a, b slot) bool { return a.Path == b.Path }) {
		t.Error("the pieces came back in another order")
	}
	if entry := loaded.entry(); paging.Size(&entry) > 2*listedFilesChars || entry.OmittedFiles.Value+len(entry.Files) != len(long.Files) {
		t.Errorf("its entry has %d characters", paging.Size(&entry))
	}
}

func TestPruningKeepsToTheBudget(t *testing.T) {
	t.Parallel()
	content := func(i int) string { return strings.Repeat(fmt.Sprint(i), blockBytes) }
	f := newFixture(t, tree{"a.gd": content(0)})
	f.journal.budget = budget{age: time.Hour, transactions: 5, contentBytes: 3 * blockBytes}
	var results []*api.WriteResult
	for i := range 8 {
		results = append(results, f.mustWrite(fmt.Sprint(i), replace("a.gd", content(i), content(i+1))))
		f.journal.pruning.Wait()
		// The file system's clock is too coarse to order these writes.
		if past := time.Now().Add(time.Duration(i-10) * time.Minute); i > 0 {
			testkit.Must(t, os.Chtimes(f.path(keptName(project.Sum([]byte(content(i-1))))), past, past))
		}
	}
	kept, _ := os.ReadDir(f.path(contentsFolder))
	if listed := f.list(api.JournalListInput{}).Transactions; len(listed) != 5 || len(kept) != 3 {
		t.Fatalf("%d transactions and %d contents are left", len(listed), len(kept))
	}
	_, err := f.revert(results[2])
	testkit.WantFault(t, err, contract.CodeNotFound, "no transaction")

	f.journal.budget = defaultBudget
	f.mustRevert(results[7])
	f.mustRevert(results[6])
	_, err = f.revert(results[5])
	testkit.WantFault(t, err, contract.CodeNotFound, "pruned")

	// With everything too old and too large, the latest write can still be undone.
	f.journal.budget = budget{age: -time.Hour, transactions: 100}
	last := f.mustWrite("0", remove("a.gd", content(6)))
	f.journal.pruning.Wait()
	if listed := f.list(api.JournalListInput{}).Transactions; len(listed) != 1 {
		t.Errorf("%d transactions are left", len(listed))
	}
	f.mustRevert(last)
	f.wantFiles(tree{"a.gd": content(6)})
}

func TestPruningIsFirstDueADayAfterTheFirstWrite(t *testing.T) {
	t.Parallel()
	f := newFixture(t, nil)
	prunesAfter := func(name string) bool {
		f.mustWrite("", create(name, "a"))
		f.journal.pruning.Wait()
		return f.journal.home.ledger.Grown == 0
	}
	if prunesAfter("a.gd") {
		t.Error("a new history was pruned")
	}
	f.restart()
	if prunesAfter("b.gd") {
		t.Error("it was pruned after a restart")
	}
	f.journal.home.ledger.Pruned = f.journal.home.ledger.Pruned.Add(-defaultBudget.every)
	if !prunesAfter("c.gd") {
		t.Error("it was not pruned a day later")
	}
}

func TestShortLivesLeaveFewTables(t *testing.T) {
	t.Parallel()
	f := newFixture(t, nil)
	const lives = 2*mostFreshTables + 3
	for i := range lives {
		f.mustWrite("", create(fmt.Sprint(i), ""))
		f.restart()
		if tables, _ := filepath.Glob(f.path(databaseFolder) + "/*.sst"); len(tables) > mostFreshTables+1 {
			t.Fatalf("%d lives left %d tables", i+1, len(tables))
		}
	}
	if listed := f.list(api.JournalListInput{}).Transactions; len(listed) != lives {
		t.Errorf("%d writes are listed", len(listed))
	}
}
