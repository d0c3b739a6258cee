package journal

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// tree is a project's files by path. An empty folder ends in a slash.
type tree map[string]string

type fixture struct {
	testing.TB
	dir     string
	root    *project.Root
	journal *Journal
	// meddled holds the files that the test changed behind the journal's back.
	meddled sync.Map
}

func newFixture(t testing.TB, files tree) *fixture {
	dir := filepath.Join(t.TempDir(), "my gäme")
	testkit.Must(t, os.Mkdir(dir, 0o755))
	testkit.Plant(t, dir, files)
	return openFixture(t, dir)
}

func openFixture(t testing.TB, dir string) *fixture {
	root, err := project.Open(dir)
	testkit.Must(t, err)
	f := &fixture{TB: t, dir: dir, root: root, journal: New(root, false)}
	t.Cleanup(func() {
		if f.journal != nil {
			f.checkConsistency()
			testkit.Must(t, f.journal.Close())
		}
		testkit.Must(t, root.Close())
	})
	return f
}

func (f *fixture) restart() {
	testkit.Must(f, f.journal.Close())
	f.journal = New(f.root, false)
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

// meddle changes a file as another program would.
func (f *fixture) meddle(name, content string) {
	f.meddled.Store(project.Path(name), true)
	testkit.Plant(f, f.dir, tree{name: content})
}

// onStep replaces the failpoint. Calls to it never overlap.
func (f *fixture) onStep(trip failpoint) {
	var mu sync.Mutex
	f.journal.pruning.Wait()
	f.journal.trip = nil
	if trip != nil {
		f.journal.trip = func(at step, name string) error {
			mu.Lock()
			defer mu.Unlock()
			return trip(at, name)
		}
	}
	if f.journal.home != nil {
		f.journal.home.trip = f.journal.trip
	}
}

func create(name, content string) Change {
	return Change{Path: project.Path(name), Data: []byte(content)}
}

func replace(name, old, content string) Change {
	return Change{Path: project.Path(name), Expected: project.Sum([]byte(old)), Data: []byte(content)}
}

func remove(name, old string) Change {
	return Change{Path: project.Path(name), Expected: project.Sum([]byte(old)), Delete: true}
}

func move(from, to, content string) Change {
	return Change{Path: project.Path(to), From: project.Path(from), Expected: project.Sum([]byte(content))}
}

func planOf(changes ...Change) Planner {
	return func(*project.Root) (Plan, error) { return Plan{Subject: changes[0].Path, Changes: changes}, nil }
}

func request(id string) Request {
	return Request{Tool: "test", IdempotencyID: id, Digest: func() string { return "same" }}
}

func (f *fixture) write(id string, changes ...Change) (*api.WriteResult, error) {
	return f.journal.Write(f.Context(), request(id), planOf(changes...))
}

func (f *fixture) mustWrite(id string, changes ...Change) *api.WriteResult {
	f.Helper()
	result, err := f.write(id, changes...)
	testkit.Must(f, err)
	return result
}

func (f *fixture) revert(of *api.WriteResult) (*api.WriteResult, error) {
	return f.journal.Revert(f.Context(), request(""), &api.JournalRevertInput{TransactionId: of.TransactionId.Value})
}

func (f *fixture) mustRevert(of *api.WriteResult) *api.WriteResult {
	f.Helper()
	result, err := f.revert(of)
	testkit.Must(f, err)
	return result
}

func (f *fixture) list(input api.JournalListInput) *api.JournalListResult {
	f.Helper()
	page, err := f.journal.List(f.Context(), &input)
	testkit.Must(f, err)
	return page
}

func (f *fixture) latest() api.Transaction {
	f.Helper()
	return f.list(api.JournalListInput{Limit: api.NewOptInt(1)}).Transactions[0]
}

func (f *fixture) files() tree {
	files := tree{}
	testkit.Must(f, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == project.StateFolder && entry.IsDir():
			return fs.SkipDir
		case entry.Type().IsRegular():
			content, err := os.ReadFile(f.path(name))
			files[name] = string(content)
			return err
		case entry.IsDir() && name != ".":
			if inside, _ := os.ReadDir(f.path(name)); len(inside) == 0 {
				files[name+"/"] = ""
			}
		}
		return err
	}))
	return files
}

func (f *fixture) wantFiles(want tree) {
	f.Helper()
	if got := f.files(); !maps.Equal(got, want) {
		f.Fatalf("the project holds\n%q\nwant\n%q", got, want)
	}
}

// checkConsistency holds the journal against itself and against the disk.
func (f *fixture) checkConsistency() {
	f.journal.pruning.Wait()
	h := f.journal.home
	if h == nil || !h.usable() {
		return
	}
	var unfinished []uint64
	explained := map[project.Path]bool{}
	err := h.eachEffect(math.MaxUint64, func(serial uint64, _ []byte) (bool, error) {
		tx, err := h.load(serial)
		if err != nil {
			return false, err
		}
		if serial <= h.ledger.Dropped || serial > h.ledger.Last {
			return false, fmt.Errorf("%s is outside the ledger %+v", tx.ID, h.ledger)
		}
		if _, err := h.resultOf(serial); err != nil {
			return false, err
		}
		if holder, err := h.byIdempotencyID(tx.IdempotencyID); holder == nil || tx.tookEffect() && holder.Serial != serial {
			return false, fmt.Errorf("%s has lost its idempotency id: %w", tx.ID, err)
		}
		if tx.State == api.TransactionStatePending || tx.State == api.TransactionStateQuarantined {
			unfinished = slices.Insert(unfinished, 0, serial)
		}
		for _, s := range tx.Files {
			want, known := map[api.TransactionState]version{api.TransactionStateCommitted: s.New, api.TransactionStateAborted: s.Old}[tx.State]
			if _, meddled := f.meddled.Load(s.Path); known && !meddled && !explained[s.Path] {
				if _, err := require(f.root, s.Path, want.Hash); err != nil {
					return false, fmt.Errorf("%s is %s, but: %w", tx.ID, tx.State, err)
				}
			}
			explained[s.Path] = true
		}
		return true, nil
	})
	testkit.Must(f, err)
	if !slices.Equal(unfinished, h.ledger.Unfinished) {
		f.Errorf("%v are unfinished, but the ledger says %v", unfinished, h.ledger.Unfinished)
	}
	if staged, _ := os.ReadDir(f.path(stagingFolder)); len(staged) > 0 {
		f.Errorf("%v are left in staging", staged)
	}
	contents, _ := os.ReadDir(f.path(contentsFolder))
	for _, content := range contents {
		if !h.holds(content.Name()) {
			f.Errorf("kept content %s does not match its name", content.Name())
		}
	}
}

// dieAt makes the write, and returns the project as a death just before a step would have left it.
func (f *fixture) dieAt(at step, name string, write func(context.Context) error) *fixture {
	image := filepath.Join(f.TempDir(), "image")
	f.onStep(func(now step, on string) error {
		if _, err := os.Stat(image); err != nil && now == at && (name == "" || on == name) {
			copyProject(f, f.root, image, ".")
		}
		return nil
	})
	testkit.Must(f, write(f.Context()))
	f.onStep(nil)
	dead := openFixture(f.TB, image)
	// Badger moves a log that it has replayed into a table in the background, where another copy could miss it.
	testkit.Must(f, dead.journal.own(0))
	dead.restart()
	f.meddled.Range(func(key, value any) bool { dead.meddled.Store(key, value); return true })
	return dead
}

// copyProject passes over what vanishes, since other steps may be running.
func copyProject(t testing.TB, root *project.Root, to, folder string) {
	_ = fs.WalkDir(root.Disk().FS(), folder, func(name string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			testkit.Must(t, os.MkdirAll(filepath.Join(to, name), 0o755))
		} else if err := copyOut(root, name, filepath.Join(to, name)); project.IsMissing(err) {
			testkit.Must(t, os.Remove(filepath.Join(to, name)))
		} else {
			testkit.Must(t, err)
		}
		return nil
	})
}
