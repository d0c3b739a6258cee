package journal

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

type scenario struct {
	before, after tree
	changes       []Change
	steps         []step
}

func scenarios() map[string]scenario {
	common := []step{stepWrite, stepSyncFile, stepKeep, stepSyncFolder, stepIntent, stepPublish, stepOutcome}
	return map[string]scenario{
		"one file":   {tree{"a.gd": "a"}, tree{"a.gd": "b"}, []Change{replace("a.gd", "a", "b")}, common},
		"many files": {mixedBefore, mixedAfter, mixedChanges(), append(common, stepMkdir, stepRmdir)},
	}
}

// failNth fails a step the nth time that it is reached, and reports whether it was.
func (f *fixture) failNth(failing step, nth int) (tripped *bool) {
	tripped = new(bool)
	f.onStep(func(at step, _ string) error {
		if at == failing {
			if nth--; nth == 0 {
				*tripped = true
				return syscall.EIO
			}
		}
		return nil
	})
	return tripped
}

func TestErrorAtEachStepHarmsNothing(t *testing.T) {
	t.Parallel()
	for name, s := range scenarios() {
		f := newFixture(t, s.before)
		f.mustRevert(f.mustWrite("", create("first", "")))
		for _, failing := range s.steps {
			t.Run(name+"/"+string(failing), func(t *testing.T) {
				for nth := 1; ; nth++ {
					f.journal.pruning.Wait()
					contents, _ := filepath.Glob(f.path(contentsFolder) + "/*")
					for _, content := range contents {
						testkit.Must(t, os.Remove(content))
					}
					id := fmt.Sprint(failing, nth)
					tripped := f.failNth(failing, nth)
					result, err := f.write(id, s.changes...)
					f.onStep(nil)
					if !*tripped {
						if testkit.Must(t, err); nth == 1 {
							t.Error("the step was never reached")
						}
						f.mustRevert(result)
						return
					}
					if failing == stepOutcome {
						testkit.WantFault(t, err, contract.CodeUncertain, id)
					} else {
						testkit.WantFault(t, err, contract.CodeUnavailable, "nothing was changed")
						f.wantFiles(s.before)
					}
					f.checkConsistency()
					retried := f.mustWrite(id, s.changes...)
					if f.wantFiles(s.after); retried.Replayed.Value != (failing == stepOutcome) {
						t.Errorf("the retry: %+v", retried)
					}
					f.mustRevert(retried)
				}
			})
		}
	}
}

// halfWritten is the mixed transaction, dead after a.gd and new/deep/made.gd were published.
func halfWritten(t *testing.T) *fixture {
	f := newFixture(t, mixedBefore)
	return f.dieAt(stepPublish, "art/icon.png", func(context.Context) error {
		_, err := f.write("id", mixedChanges()...)
		return err
	})
}

func TestErrorAtEachStepOfRecovery(t *testing.T) {
	t.Parallel()
	f := halfWritten(t)
	testkit.Must(t, f.journal.own(0))
	for _, failing := range []step{stepWrite, stepSyncFile, stepPublish, stepRmdir, stepSyncFolder} {
		f.failNth(failing, 1)
		_, err := f.write("", create("other.gd", ""))
		testkit.WantFault(t, err, contract.CodeQuarantined, syscall.EIO.Error())
	}
	f.failNth(stepOutcome, 1)
	_, err := f.write("", create("other.gd", ""))
	testkit.WantFault(t, err, contract.CodeUnavailable)
	f.onStep(nil)
	if state := f.latest().State; state != api.TransactionStateCommitted {
		t.Errorf("once the disk works again it is %s", state)
	}
	f.wantFiles(mixedAfter)
}

func TestAnotherProgramWritesInMidTransaction(t *testing.T) {
	t.Parallel()
	for _, victim := range []string{"a.gd", "new/deep/made.gd", "old/deep/gone.gd", "art/icon.png", "pics/icon.png", "art/b.gd"} {
		f := newFixture(t, mixedBefore)
		f.onStep(func(at step, _ string) error {
			if at == stepIntent {
				f.meddle(victim, "theirs")
			}
			return nil
		})
		_, err := f.write("", mixedChanges()...)
		testkit.WantFault(t, err, contract.CodeConflict, victim)
		want := maps.Clone(mixedBefore)
		want[victim] = "theirs"
		if f.wantFiles(want); f.latest().State != api.TransactionStateAborted {
			t.Errorf("%s: %+v", victim, f.latest())
		}
	}
}

func TestRollbackThatFailsIsUncertain(t *testing.T) {
	t.Parallel()
	f := newFixture(t, mixedBefore)
	f.mustRevert(f.mustWrite("", create("first", "")))
	full := false
	f.onStep(func(at step, name string) error {
		if full = full || at == stepPublish && name == "art/icon.png"; full && at != stepOutcome {
			return errNoRoom
		}
		return nil
	})
	_, err := f.write("id", mixedChanges()...)
	testkit.WantFault(t, err, contract.CodeUncertain, `"id"`)
	f.onStep(nil)
	if !f.mustWrite("id", mixedChanges()...).Replayed.Value {
		t.Error("the repeat was applied afresh")
	}
	f.wantFiles(mixedAfter)

	f.onStep(func(step, string) error { return errNoRoom })
	_, err = f.journal.Write(t.Context(), request(""), func(*project.Root) (Plan, error) { return Plan{Changes: []Change{create("x", "")}}, nil })
	testkit.WantFault(t, err, contract.CodeUnavailable, "disk is full")
}

// A power cut may follow a death, so what the dead process left unsynced must not be taken as durable.
func TestRecoverySyncsWhatItFinds(t *testing.T) {
	t.Parallel()
	f := newFixture(t, tree{"scripts/a.gd": "a"})
	dead := f.dieAt(stepSyncFolder, "scripts", func(context.Context) error {
		_, err := f.write("", replace("scripts/a.gd", "a", "b"))
		return err
	})
	synced := false
	dead.onStep(func(at step, name string) error {
		if synced = synced || at == stepSyncFolder && name == "scripts"; at == stepOutcome && !synced {
			t.Error("the outcome is recorded before the rename is durable")
		}
		return nil
	})
	testkit.Must(t, dead.journal.Settle(t.Context()))
	if state := dead.latest().State; state != api.TransactionStateCommitted || LeftUnclean(dead.root) {
		t.Errorf("it is %s", state)
	}
}
