package journal

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/project"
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
						check(t, os.Remove(content))
					}
					id := fmt.Sprint(failing, nth)
					tripped := f.failNth(failing, nth)
					result, err := f.write(id, s.changes...)
					f.onStep(nil)
					if !*tripped {
						if check(t, err); nth == 1 {
							t.Error("the step was never reached")
						}
						f.mustRevert(result)
						return
					}
					if failing == stepOutcome {
						wantFault(t, err, contract.CodeUncertain, id)
					} else {
						wantFault(t, err, contract.CodeUnavailable, "nothing was changed")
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

// medium models a disk that keeps only what was synced. It learns of each sync from the failpoint.
type medium struct {
	f       *fixture
	folders map[string]map[string]fs.FileInfo // the entries of each folder at its last sync
	synced  []syncedFile
}

type syncedFile struct {
	info    fs.FileInfo
	content []byte
}

func newMedium(f *fixture) *medium {
	m := &medium{f: f, folders: map[string]map[string]fs.FileInfo{}}
	check(f, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == databaseFolder:
			return fs.SkipDir
		case entry.IsDir():
			m.note(stepSyncFolder, name)
		default:
			m.note(stepSyncFile, name)
		}
		return err
	}))
	return m
}

func (m *medium) entries(folder string) map[string]fs.FileInfo {
	infos := map[string]fs.FileInfo{}
	entries, _ := os.ReadDir(m.f.path(folder))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos[entry.Name()] = info
		}
	}
	return infos
}

func (m *medium) note(at step, name string) {
	if at == stepSyncFolder {
		m.folders[name] = m.entries(name)
	}
	if at == stepSyncFile {
		// It stays open, so that no later file takes its identity.
		file, err := os.Open(m.f.path(name))
		check(m.f, err)
		m.f.Cleanup(func() { file.Close() })
		info, _ := file.Stat()
		content, _ := io.ReadAll(file)
		m.synced = append(m.synced, syncedFile{info, content})
	}
}

// afterCut returns all but the database. Names are those of each folder's last sync, or the latest,
// as on a file system that orders names but not contents.
func (m *medium) afterCut(latestNames bool, folder string, into tree) tree {
	entries := m.folders[folder]
	if latestNames {
		entries = m.entries(folder)
	}
	into[folder+"/"] = ""
	for base, info := range entries {
		name := path.Join(folder, base)
		if name == databaseFolder || name == stagingFolder {
			continue
		}
		if info.IsDir() {
			m.afterCut(latestNames, name, into)
			continue
		}
		into[name] = ""
		if i := slices.IndexFunc(m.synced, func(s syncedFile) bool { return os.SameFile(s.info, info) }); i >= 0 {
			into[name] = string(m.synced[i].content)
		}
	}
	return into
}

// cuts runs an operation, and returns each different disk that a death or a power cut leaves at one of
// its steps or after it. With everything synced in time, the latest names are what a kill leaves too.
func (f *fixture) cuts(operation func()) (during map[string]string, after []string) {
	m, seen, records := newMedium(f), map[string]bool{}, 0
	during = map[string]string{}
	image := func(files tree) string {
		dir := f.TempDir()
		plant(f, dir, files)
		copyProject(f, f.root.Disk(), dir, databaseFolder)
		return dir
	}
	var previous step
	f.onStep(func(at step, name string) error {
		for _, latestNames := range []bool{false, true} {
			// A rename between two folders is atomic, so their syncs count as one.
			if !latestNames && at == stepSyncFolder && previous == stepSyncFolder {
				continue
			}
			if files := m.afterCut(latestNames, ".", tree{}); !seen[fmt.Sprint(records, files)] {
				seen[fmt.Sprint(records, files)] = true
				during[fmt.Sprintf("%d before %s %.20s", len(during), at, name)] = image(files)
			}
		}
		if previous = at; at == stepIntent || at == stepOutcome {
			records++
		}
		m.note(at, name)
		return nil
	})
	operation()
	f.onStep(nil)
	return during, []string{image(m.afterCut(false, ".", tree{})), image(m.afterCut(true, ".", tree{}))}
}

// wantWhole starts on an image, and expects the write wholly made or wholly not, and still revertible.
func wantWhole(t *testing.T, image string, s scenario, acknowledged bool) {
	t.Parallel()
	f := openFixture(t, image)
	check(t, f.journal.own(0))
	if blocker, err := f.journal.home.settle(); blocker != nil || err != nil {
		t.Fatal(err, blocker.refusal())
	}
	happened := maps.Equal(f.files(), s.after)
	if acknowledged || happened {
		f.wantFiles(s.after)
	} else {
		f.wantFiles(s.before)
	}
	result := f.mustWrite("id", s.changes...)
	if f.wantFiles(s.after); result.Replayed.Value != happened {
		t.Errorf("the write happened: %v, but its repeat gives %+v", happened, result)
	}
	f.mustRevert(result)
	f.wantFiles(s.before)
}

func TestDeathOrPowerCutAtEachStep(t *testing.T) {
	t.Parallel()
	for name, s := range scenarios() {
		f := newFixture(t, s.before)
		f.mustRevert(f.mustWrite("", create("first", "")))
		during, after := f.cuts(func() { f.mustWrite("id", s.changes...) })
		for at, image := range during {
			t.Run(name+"/"+at, func(t *testing.T) { wantWhole(t, image, s, false) })
		}
		for _, image := range after {
			t.Run(name+"/acknowledged", func(t *testing.T) { wantWhole(t, image, s, true) })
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

func TestDeathOrPowerCutAtEachStepOfRecovery(t *testing.T) {
	t.Parallel()
	f := halfWritten(t)
	// Badger moves a log that it has replayed into a table in the background, where a copy could miss it.
	check(t, f.journal.own(0))
	f.restart()
	check(t, f.journal.own(0))
	during, after := f.cuts(func() { f.latest() })
	if len(during) < 2 {
		t.Fatal("there was nothing to recover")
	}
	during["the end"] = after[0]
	for at, image := range during {
		t.Run(at, func(t *testing.T) { wantWhole(t, image, scenarios()["many files"], true) })
	}
}

func TestErrorAtEachStepOfRecovery(t *testing.T) {
	t.Parallel()
	f := halfWritten(t)
	check(t, f.journal.own(0))
	for _, failing := range []step{stepWrite, stepSyncFile, stepPublish, stepRmdir, stepSyncFolder} {
		f.failNth(failing, 1)
		_, err := f.write("", create("other.gd", ""))
		wantFault(t, err, contract.CodeQuarantined, syscall.EIO.Error())
	}
	f.failNth(stepOutcome, 1)
	_, err := f.write("", create("other.gd", ""))
	wantFault(t, err, contract.CodeUnavailable)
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
		wantFault(t, err, contract.CodeConflict, victim)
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
	wantFault(t, err, contract.CodeUncertain, `"id"`)
	f.onStep(nil)
	if !f.mustWrite("id", mixedChanges()...).Replayed.Value {
		t.Error("the repeat was applied afresh")
	}
	f.wantFiles(mixedAfter)

	f.onStep(func(step, string) error { return errNoRoom })
	_, err = f.journal.Write(t.Context(), request(""), func(*project.Root) (Plan, error) { return Plan{Changes: []Change{create("x", "")}}, nil })
	wantFault(t, err, contract.CodeUnavailable, "disk is full")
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
	check(t, dead.journal.Settle(t.Context()))
	if state := dead.latest().State; state != api.TransactionStateCommitted || leftUnclean(dead.root) {
		t.Errorf("it is %s", state)
	}
}
