package journal

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/testkit"
)

// quarantined returns a half-written project whose a.gd was then edited, and the calls that it offers.
func quarantined(t *testing.T) (*fixture, map[api.JournalResolveInputResolution]*api.JournalResolveInput) {
	f := halfWritten(t)
	f.meddle("a.gd", "theirs\n")
	return f, f.offers("res://a.gd", "res://new/deep/made.gd")
}

func (f *fixture) offers(named ...string) map[api.JournalResolveInputResolution]*api.JournalResolveInput {
	f.Helper()
	_, err := f.write("", create("other.gd", ""))
	testkit.WantFault(f, err, contract.CodeQuarantined, named...)
	calls := map[api.JournalResolveInputResolution]*api.JournalResolveInput{}
	for _, match := range regexp.MustCompile(contract.ToolJournalResolve+` (\{.*\})`).FindAllStringSubmatch(err.Error(), -1) {
		input := &api.JournalResolveInput{}
		testkit.Must(f, json.Unmarshal([]byte(match[1]), input))
		calls[input.Resolution] = input
	}
	return calls
}

func TestEachOfferedCallLiftsTheQuarantine(t *testing.T) {
	t.Parallel()
	for resolution, want := range map[api.JournalResolveInputResolution]tree{"keep": nil, "rollback": mixedBefore, "complete": mixedAfter} {
		t.Run(string(resolution), func(t *testing.T) {
			t.Parallel()
			f, calls := quarantined(t)
			found := f.files()
			_, err := f.write("id", mixedChanges()...)
			testkit.WantFault(t, err, contract.CodeQuarantined)
			_, err = f.journal.Resolve(t.Context(), Request{DryRun: true}, calls[resolution])
			testkit.Must(t, err)
			f.wantFiles(found)

			result, err := f.journal.Resolve(t.Context(), request("fix"), calls[resolution])
			testkit.Must(t, err)
			if want == nil {
				want = found
			}
			f.wantFiles(want)
			if again, err := f.journal.Resolve(t.Context(), request("fix"), calls[resolution]); err != nil || !again.Replayed.Value {
				t.Errorf("its repeat: %+v, %v", again, err)
			}
			_, err = f.journal.Resolve(t.Context(), request(""), calls[resolution])
			testkit.WantFault(t, err, contract.CodeConflict, "resolved")

			switch repeat, err := f.write("id", mixedChanges()...); resolution {
			case api.JournalResolveInputResolutionKeep:
				testkit.WantFault(t, err, contract.CodeConflict)
			case api.JournalResolveInputResolutionRollback:
				testkit.Must(t, err)
				f.mustRevert(repeat)
			case api.JournalResolveInputResolutionComplete:
				if err != nil || !repeat.Replayed.Value {
					t.Errorf("the interrupted call's repeat: %+v, %v", repeat, err)
				}
			}
			f.mustRevert(result)
			if got := f.files(); got["a.gd"] != "theirs\n" || got["new/deep/made.gd"] != "made\n" || got["art/b.gd"] != "b\n" {
				t.Errorf("what was overwritten is not back: %q", got)
			}
		})
	}
}

func TestQuarantineSettlesItselfOnProof(t *testing.T) {
	t.Parallel()
	f, _ := quarantined(t)
	f.restart()
	testkit.Must(t, f.journal.Settle(t.Context()))
	if f.latest().State != api.TransactionStateQuarantined || f.journal.home != nil {
		t.Errorf("after a restart: %+v", f.latest())
	}
	f.meddle("a.gd", "a\n")
	f.mustWrite("", create("other.gd", ""))
	want := maps.Clone(mixedAfter)
	want["other.gd"] = ""
	f.wantFiles(want)
}

func TestOnlyPossibleResolutionsAreOffered(t *testing.T) {
	t.Parallel()
	f := halfWritten(t)
	testkit.Must(t, os.Remove(f.path("art/icon.png")))
	calls := f.offers("res://pics/icon.png")
	keep := calls[api.JournalResolveInputResolutionKeep]
	if len(calls) != 1 || keep == nil {
		t.Fatalf("with a moved file's only copy gone: %v", calls)
	}
	_, err := f.journal.Resolve(t.Context(), request(""), &api.JournalResolveInput{TransactionId: keep.TransactionId, Resolution: "complete"})
	testkit.WantFault(t, err, contract.CodeNotFound, "keep")
	_, err = f.journal.Resolve(t.Context(), request(""), keep)
	testkit.Must(t, err)
	f.mustWrite("", create("other.gd", ""))
}

func TestDeathDuringResolve(t *testing.T) {
	t.Parallel()
	f, calls := quarantined(t)
	dead := f.dieAt(stepPublish, "new/deep/made.gd", func(ctx context.Context) error {
		_, err := f.journal.Resolve(ctx, request(""), calls[api.JournalResolveInputResolutionRollback])
		return err
	})
	twice := dead.dieAt(stepSyncFolder, "", dead.journal.Settle)
	dead.wantFiles(mixedBefore)

	// An edit after that second death quarantines the resolve itself. Resolving it closes both.
	twice.meddle("a.gd", "again\n")
	_, err := twice.journal.Resolve(t.Context(), request(""), twice.offers()[api.JournalResolveInputResolutionComplete])
	testkit.Must(t, err)
	twice.wantFiles(mixedBefore)
	var states []string
	for _, tx := range twice.list(api.JournalListInput{}).Transactions {
		states = append(states, string(tx.State))
	}
	if got := strings.Join(states, " "); got != "committed resolved resolved" {
		t.Error(got)
	}
}
