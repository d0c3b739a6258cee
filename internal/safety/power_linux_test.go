package safety_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// script is the writes of one recording. A server is killed in the middle of each that ends in "!",
// and the next one recovers it.
type script []string

// history is a recording with the writes that were made in it.
type history struct {
	*recording
	project *mcptest.Project
	writes  []*write
}

func (sc script) play(t *testing.T) history {
	m, p := newModel(t, *seed)
	r := record(t, p.Dir)
	var renamesLeft atomic.Int64
	observe := func(e event, kill func()) func() {
		if e.publishes() && renamesLeft.Add(-1) == 0 {
			kill()
		}
		return r.observe(e, kill)
	}
	start := func() *server {
		s := launch(t, p, observe)
		testkit.Must(t, s.ask(contract.ToolJournalList, args{}, new(any)))
		return s
	}
	s := start()
	for _, kind := range sc {
		kind, fatal := strings.CutSuffix(kind, "!")
		w, err := m.next(s, kind)
		testkit.Must(t, err)
		if fatal {
			renamesLeft.Store(2)
			if _, err := w.send(s, false); !errors.Is(err, errDied) {
				t.Fatalf("%s outlived its second rename: %v", kind, err)
			}
			s.stop()
			s = start()
		}
		r.sending()
		w.transaction, err = w.send(s, fatal)
		testkit.Must(t, err)
	}
	s.stop()
	return history{r, p, m.writes}
}

// survives starts a server on an image. Every answered write must be there, the one under way whole
// or not at all, its repeat applied once, and the last two still revertible.
func (h history) survives(t *testing.T, im image) error {
	p := at(t, h.project, t.TempDir())
	defer os.RemoveAll(p.Dir)
	im.layOut(t, p.Dir)
	s := launch(t, p, nil)
	defer s.kill()

	writes := slices.Clone(h.writes[:min(im.answered+1, len(h.writes))])
	last := *writes[len(writes)-1]
	happened, err := last.recovered(s)
	if err != nil {
		return err
	}
	if im.answered == len(h.writes) && !happened {
		return fmt.Errorf("%s was answered, and is lost", last.id())
	}
	if last.transaction, err = last.send(s, happened); err != nil {
		return err
	}
	writes[len(writes)-1] = &last
	if err := inHistory(s, writes); err != nil {
		return err
	}
	writes = slices.DeleteFunc(writes, func(w *write) bool { return !w.isTransaction() })
	for _, w := range slices.Backward(writes[max(0, len(writes)-2):]) {
		undo := write{"revert of " + w.kind, contract.ToolJournalRevert, args{"transactionId": w.transaction, "idempotencyId": "undo-" + w.id()}, w.after, w.before, ""}
		if _, err := undo.send(s, false); err != nil {
			return err
		}
	}
	return nil
}

func always() bool { return true }
func never() bool  { return false }

func lucks() []luck {
	random := rand.New(rand.NewPCG(*seed, 2))
	toss := func() bool { return random.IntN(2) == 0 }
	return []luck{{"nothing", never, never}, {"names", always, never}, {"all", always, always}, {"some", toss, toss}}
}

func noSync(event) bool { return false }

func inOrder(images []image) []image {
	return slices.SortedFunc(slices.Values(images), func(a, b image) int { return cmp.Or(a.answered-b.answered, strings.Compare(a.when, b.when)) })
}

func TestPowerCuts(t *testing.T) {
	t.Parallel()
	scripts := map[string]script{"mixed": {"many files", "move!"}}
	if *everyCase {
		scripts = map[string]script{
			"files":    {"create", "patch", "delete", "revert", "revert"},
			"scenes":   {"new scene", "scene edit", "revert"},
			"assets":   {"asset", "chunk", "chunk", "chunk", "chunk", "revert"},
			"moves":    {"move", "revert", "folder move", "revert"},
			"many":     {"create", "many files", "revert", "revert", "folder delete", "revert"},
			"recovery": {"many files!", "move!", "revert!", "folder delete!", "revert!", "folder move!"},
		}
	}
	for name, sc := range scripts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := sc.play(t)
			images := inOrder(slices.Collect(maps.Values(h.images(lucks(), noSync))))
			t.Logf("%d system calls, after which a cut can leave %d different disks", len(h.moments), len(images))
			for _, im := range sample(images) {
				if err := h.survives(t, im); err != nil {
					t.Errorf("cut after %s: %v", im.when, err)
				}
			}
		})
	}
}

// Each sync of a write is needed, and the simulation can tell.
func TestPowerCutsWithoutASync(t *testing.T) {
	t.Parallel()
	h := script{"patch"}.play(t)
	certain := lucks()[:2]
	sound := h.images(certain, noSync)
	for name, pattern := range map[string]string{
		"new files":            "/" + staging + "/*",
		"kept contents":        "/" + state + "contents",
		"the project's folder": "/ledger",
		"the database":         "/" + database + "/*",
		"the state folder":     "/" + project.StateFolder,
		"the top folder":       "",
	} {
		images := h.images(certain, func(e event) bool {
			matches, _ := path.Match(pattern, e.path)
			return matches && e.act == actSync
		})
		maps.DeleteFunc(images, func(digest [32]byte, _ image) bool { return sound[digest].files != nil })
		var harm error
		for _, im := range slices.Backward(inOrder(slices.Collect(maps.Values(images)))) {
			if harm = h.survives(t, im); harm != nil {
				break
			}
		}
		if t.Logf("without the sync of %s: %.150v", name, harm); harm == nil {
			t.Errorf("no cut does harm without the sync of %s", name)
		}
	}
}
