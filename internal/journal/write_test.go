package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// The mixed transaction has every kind of change.
var (
	mixedBefore = tree{"a.gd": "a\n", "old/deep/gone.gd": "gone\n", "art/icon.png": "\x00png", "art/b.gd": "b\n", "empty/": ""}
	mixedAfter  = tree{"a.gd": "A\n", "new/deep/made.gd": "made\n", "pics/icon.png": "\x00png", "empty/b.gd": "B\n"}
)

func mixedChanges() []Change {
	rewritten := move("art/b.gd", "empty/b.gd", "b\n")
	rewritten.Data = []byte("B\n")
	return []Change{
		replace("a.gd", "a\n", "A\n"), create("new/deep/made.gd", "made\n"), remove("old/deep/gone.gd", "gone\n"),
		move("art/icon.png", "pics/icon.png", "\x00png"), rewritten,
	}
}

func TestWriteThenRevertRestoresEverything(t *testing.T) {
	t.Parallel()
	f := newFixture(t, mixedBefore)
	modes := map[string]fs.FileMode{"a.gd": 0o755, "old/deep/gone.gd": 0o600, "old": 0o750, "art/b.gd": 0o666}
	wantModes := func(want map[string]fs.FileMode) {
		for name, mode := range want {
			if info, err := os.Stat(f.path(name)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != mode {
				t.Errorf("%s: %v, %v, want mode %v", name, info.Mode(), err, mode)
			}
		}
	}
	for name, mode := range modes {
		testkit.Must(t, os.Chmod(f.path(name), mode))
	}

	result := f.mustWrite("", mixedChanges()...)
	f.wantFiles(mixedAfter)
	wantModes(map[string]fs.FileMode{"a.gd": 0o755, "empty/b.gd": 0o666, project.StateFolder: 0o700})
	var summary []string
	for _, file := range result.Files {
		summary = append(summary, fmt.Sprint(file.Change, " ", file.Path, " ", file.From.Value, " ", file.SHA256.Set))
	}
	const wantSummary = "modified res://a.gd  true|created res://new/deep/made.gd  true|deleted res://old/deep/gone.gd  false|" +
		"moved res://pics/icon.png res://art/icon.png true|moved res://empty/b.gd res://art/b.gd true"
	const wantDiff = "--- a/a.gd\n+++ b/a.gd\n@@ -1 +1 @@\n-a\n+A\n" +
		"--- /dev/null\n+++ b/new/deep/made.gd\n@@ -0,0 +1 @@\n+made\n" +
		"--- a/old/deep/gone.gd\n+++ /dev/null\n@@ -1 +0,0 @@\n-gone\n" +
		"rename from art/icon.png\nrename to pics/icon.png\n" +
		"rename from art/b.gd\nrename to empty/b.gd\n--- a/art/b.gd\n+++ b/empty/b.gd\n@@ -1 +1 @@\n-b\n+B\n"
	if got := strings.Join(summary, "|"); got != wantSummary || result.Diff != wantDiff {
		t.Errorf("files: %s\ndiff:\n%s", got, result.Diff)
	}
	if result.SHA256.Value != project.Sum([]byte("A\n")) || result.IdempotencyId == "" {
		t.Errorf("result: %+v", result)
	}

	undone := f.mustRevert(result)
	f.wantFiles(mixedBefore)
	wantModes(modes)
	if got := f.latest().Reverts; got != result.TransactionId {
		t.Errorf("the revert is listed as undoing %v", got)
	}
	f.mustRevert(undone)
	f.wantFiles(mixedAfter)
}

func TestRefusalsLeaveNoTrace(t *testing.T) {
	t.Parallel()
	files := tree{"a.gd": "a", "Art/x.png": "x", "locked.gd": "l", "café.gd": "c"}
	f := newFixture(t, files)
	testkit.Must(t, os.Chmod(f.path("locked.gd"), 0o444))
	for name, c := range map[string]struct {
		code    contract.Code
		changes []Change
	}{
		"stale hash":              {contract.CodeConflict, []Change{create("ok.gd", ""), replace("a.gd", "other", "b")}},
		"stale hash, same bytes":  {contract.CodeConflict, []Change{replace("a.gd", "other", "other")}},
		"taken path":              {contract.CodeConflict, []Change{create("a.gd", "a")}},
		"vanished file":           {contract.CodeConflict, []Change{remove("b.gd", "b")}},
		"move onto a file":        {contract.CodeConflict, []Change{move("a.gd", "Art/x.png", "a")}},
		"move onto itself":        {contract.CodeConflict, []Change{move("a.gd", "a.gd", "a")}},
		"file over a folder":      {contract.CodeConflict, []Change{create("Art", "")}},
		"folder over a file":      {contract.CodeConflict, []Change{create("a.gd/b", "")}},
		"case of a file":          {contract.CodeConflict, []Change{create("A.gd", "")}},
		"case of a folder":        {contract.CodeConflict, []Change{create("art/y.png", "")}},
		"case within the plan":    {contract.CodeConflict, []Change{create("n/x", ""), create("N/y", "")}},
		"decomposed accent":       {contract.CodeConflict, []Change{create("cafe\u0301.gd", "")}},
		"file, then its folder":   {contract.CodeInvalidInput, []Change{create("n", ""), create("n/x", "")}},
		"folder, then its file":   {contract.CodeConflict, []Change{create("n/x", ""), create("n", "")}},
		"one path twice":          {contract.CodeInvalidInput, []Change{replace("a.gd", "a", "b"), remove("a.gd", "a")}},
		"replace a read-only":     {contract.CodePermissionDenied, []Change{replace("locked.gd", "l", "m")}},
		"delete a read-only":      {contract.CodePermissionDenied, []Change{remove("locked.gd", "l")}},
		"out of the root":         {contract.CodePermissionDenied, []Change{create("../x", "")}},
		"into git":                {contract.CodePermissionDenied, []Change{move("a.gd", ".git/hooks/x", "a")}},
		"into the state's folder": {contract.CodePermissionDenied, []Change{create(formatFile, "9")}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, dry := range []bool{true, false} {
				_, err := f.journal.Write(t.Context(), Request{DryRun: dry}, planOf(c.changes...))
				testkit.WantFault(t, err, c.code)
			}
		})
	}

	dry, err := f.journal.Write(t.Context(), Request{DryRun: true}, planOf(replace("a.gd", "a", "b")))
	testkit.Must(t, err)
	if !dry.DryRun.Value || dry.TransactionId.Set || !strings.Contains(dry.Diff, "+b") {
		t.Errorf("dry run: %+v", dry)
	}
	_, err = New(f.root, true).Write(t.Context(), request(""), planOf(create("b.gd", "")))
	testkit.WantFault(t, err, contract.CodePermissionDenied)
	_, err = f.revert(&api.WriteResult{TransactionId: api.NonEmpty("tx-1-0000")})
	testkit.WantFault(t, err, contract.CodeNotFound)
	testkit.Must(t, f.journal.Settle(t.Context()))
	if page := f.list(api.JournalListInput{}); len(page.Transactions) > 0 || Exists(f.root) {
		t.Errorf("a journal appeared: %+v", page)
	}
	f.wantFiles(files)
}

func TestPlanThatChangesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t, tree{"a.gd": "a"})
	before, _ := os.Stat(f.path("a.gd"))
	result := f.mustWrite("", replace("a.gd", "a", "a"))
	after, _ := os.Stat(f.path("a.gd"))
	if len(result.Files) > 0 || len(result.Notes) != 1 || result.SHA256.Value != project.Sum([]byte("a")) || !os.SameFile(before, after) {
		t.Errorf("%+v", result)
	}
}

func TestRepeatsAreAppliedOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t, tree{"a.gd": "a"})
	var fresh atomic.Int32
	var racers sync.WaitGroup
	for range 16 {
		racers.Go(func() {
			if result, err := f.write("id", replace("a.gd", "a", "b")); err != nil {
				t.Error(err)
			} else if !result.Replayed.Value {
				fresh.Add(1)
			}
		})
	}
	racers.Wait()
	if fresh.Load() != 1 {
		t.Errorf("%d of the racing calls were applied", fresh.Load())
	}

	id := f.latest().TransactionId
	f.mustWrite("", replace("a.gd", "b", "a"))
	f.restart()
	if again := f.mustWrite("id", replace("a.gd", "a", "b")); !again.Replayed.Value || again.TransactionId.Value != id || again.Diff == "" {
		t.Errorf("after a restart: %+v", again)
	}
	_, err := f.journal.Write(t.Context(), Request{Tool: "test", IdempotencyID: "id", Digest: func() string { return "other" }}, planOf(create("b.gd", "")))
	testkit.WantFault(t, err, contract.CodeConflict, id)
	f.wantFiles(tree{"a.gd": "a"})
}

func TestRevertRefusesChangedFiles(t *testing.T) {
	t.Parallel()
	f := newFixture(t, tree{"a.gd": "a", "b.gd": "b"})
	first := f.mustWrite("", replace("a.gd", "a", "A"), remove("b.gd", "b"))
	second := f.mustWrite("", create("b.gd", "new"))
	_, err := f.revert(first)
	testkit.WantFault(t, err, contract.CodeConflict, "res://b.gd")
	f.mustRevert(second)

	testkit.Must(t, os.WriteFile(f.path(keptName(project.Sum([]byte("a")))), []byte("rot"), 0o600))
	_, err = f.revert(first)
	testkit.WantFault(t, err, contract.CodeNotFound, "res://a.gd")
	f.wantFiles(tree{"a.gd": "A"})

	// Passing through the same content again mends the kept copy.
	f.mustRevert(f.mustWrite("", replace("a.gd", "A", "a")))
	f.mustRevert(first)
	f.wantFiles(tree{"a.gd": "a", "b.gd": "b"})
}

func TestCancellationAndClose(t *testing.T) {
	t.Parallel()
	f := newFixture(t, tree{"a.gd": "a"})
	early, cancel := context.WithCancel(t.Context())
	_, err := f.journal.Write(early, request(""), func(root *project.Root) (Plan, error) {
		cancel()
		return planOf(replace("a.gd", "a", "b"))(root)
	})
	testkit.WantFault(t, err, contract.CodeCancelled)
	f.wantFiles(tree{"a.gd": "a"})

	late, cancel := context.WithCancel(t.Context())
	defer cancel()
	seenByClose := make(chan tree)
	f.onStep(func(at step, _ string) error {
		if at == stepIntent {
			cancel()
			go func() {
				if err := f.journal.Close(); err != nil {
					t.Error(err)
				}
				seenByClose <- f.files()
			}()
		}
		return nil
	})
	_, err = f.journal.Write(late, request(""), planOf(replace("a.gd", "a", "b")))
	testkit.Must(t, err)
	if files := <-seenByClose; files["a.gd"] != "b" || LeftUnclean(f.root) {
		t.Errorf("Close returned with %q", files)
	}
	_, err = f.write("", create("b.gd", ""))
	testkit.WantFault(t, err, contract.CodeCancelled)
}

func TestPanicsHoldNoLock(t *testing.T) {
	t.Parallel()
	f := newFixture(t, mixedBefore)
	survive := func(planner Planner) {
		defer func() {
			if recover() == nil {
				t.Error("the panic was swallowed")
			}
		}()
		_, _ = f.journal.Write(t.Context(), request("id"), planner)
	}
	survive(func(*project.Root) (Plan, error) { panic(errors.ErrUnsupported) })
	f.onStep(func(at step, name string) error {
		if at == stepPublish && name == "art/icon.png" {
			panic(errors.ErrUnsupported)
		}
		return nil
	})
	survive(planOf(mixedChanges()...))
	f.onStep(nil)
	if !f.mustWrite("id", mixedChanges()...).Replayed.Value {
		t.Error("the interrupted write was not rolled forward")
	}
	f.wantFiles(mixedAfter)
}

func TestBigFilesAreNotLoaded(t *testing.T) {
	const size = 32 << 20
	f := newFixture(t, tree{"big.bin": ""})
	testkit.Must(t, os.Truncate(f.path("big.bin"), size))
	hash, err := f.root.Hash("big.bin")
	testkit.Must(t, err)
	f.mustWrite("", create("a.gd", ""))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f.mustWrite("", Change{Path: "moved.bin", From: "big.bin", Expected: hash})
	deleted := f.mustWrite("", Change{Path: "moved.bin", Expected: hash, Delete: true})
	restored := f.mustRevert(deleted)
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > size/8 {
		t.Errorf("allocated %d bytes", spent)
	}
	if deleted.Diff != "Binary files a/moved.bin and /dev/null differ\n" || restored.SHA256.Value != hash {
		t.Errorf("diff %q, restored %v", deleted.Diff, restored.SHA256)
	}
}
