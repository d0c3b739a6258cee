package safety_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var kills = flag.Int("kills", 10, "how many servers TestKills kills at least")

// ordeal is a project that servers write to until they are killed.
type ordeal struct {
	*model
	t       *testing.T
	project *mcptest.Project
	fate    *rand.Rand
	// pace is how long the last server took to answer its first call, and scales the kills by the clock.
	pace time.Duration
	// open is the write that was sent and not answered, and happened whether a server has shown it as made.
	open     *write
	happened bool
	counts   map[string]int
}

func TestKills(t *testing.T) {
	t.Parallel()
	const killsEach = 250
	var ordeals []*ordeal
	t.Run("project", func(t *testing.T) {
		for first := 0; first < *kills; first += killsEach {
			ownSeed := *seed + uint64(first)
			o := &ordeal{fate: rand.New(rand.NewPCG(ownSeed, 1)), pace: 20 * time.Millisecond, counts: map[string]int{}}
			ordeals = append(ordeals, o)
			t.Run(fmt.Sprint(ownSeed), func(t *testing.T) {
				t.Parallel()
				o.endure(t, ownSeed, min(killsEach, *kills-first))
			})
		}
	})
	counts := map[string]int{}
	for _, o := range ordeals {
		for what, count := range o.counts {
			counts[what] += count
		}
	}
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%5d %s", counts[what], what)
	}
}

func (o *ordeal) endure(t *testing.T, seed uint64, kills int) {
	o.t = t
	o.model, o.project = newModel(t, seed)
	// Where a kill falls depends on the machine's speed, so they go on until enough have mattered.
	const spare = 500
	for done := 0; done < kills || o.counts[inTransaction] < max(1, kills/10) || o.counts[inRecovery] < kills/25; done++ {
		if done == kills+spare {
			t.Fatalf("too few kills fell where they matter: %v", o.counts)
		}
		o.live()
	}
	s := launch(t, o.project, nil)
	testkit.Must(t, o.resume(s, new(bool)))
	testkit.Must(t, inHistory(s, o.writes))
	o.counts["writes"] = len(o.writes)
}

const (
	inTransaction = "kills between two files of a transaction"
	inRecovery    = "kills in a recovery that had changed files"
)

// live runs one server to its death.
func (o *ordeal) live() {
	found := treeOf(o.t, o.project.Dir)
	torn := o.isTorn(found)
	s, killed := o.doomed(torn)
	recovered := false
	err := o.resume(s, &recovered)
	for names := slices.Sorted(maps.Keys(kinds)); err == nil; {
		if o.open, err = o.next(s, o.pick(names)); o.open != nil {
			err = o.finish(s)
		}
	}
	if !errors.Is(err, errDied) || !killed.Load() {
		o.t.Fatal(err)
	}
	s.stop()

	switch left := treeOf(o.t, o.project.Dir); {
	case torn && !recovered && !maps.Equal(left, found):
		o.counts[inRecovery]++
	case torn && !recovered:
		o.counts["kills in a start that found a write half made, before it changed a file"]++
	case !recovered:
		o.counts["kills in a start that found the files whole"]++
	case o.isTorn(left):
		o.counts[inTransaction]++
	case o.open != nil && !maps.Equal(left, o.open.before):
		o.counts["kills after a write's last file, before its answer"]++
	default:
		o.counts["kills before a write's first file"]++
	}
}

func (o *ordeal) isTorn(files tree) bool {
	return o.open != nil && !maps.Equal(files, o.open.before) && !maps.Equal(files, o.open.after)
}

// doomed starts a server that is killed at a random time, system call or rename. A clock alone would
// seldom hit the renames, which take a small part of a write's time.
func (o *ordeal) doomed(torn bool) (s *server, killed *atomic.Bool) {
	killed = new(atomic.Bool)
	span, calls, renames := min(4*o.pace, 200*time.Millisecond), 300, 24
	if torn && o.fate.IntN(2) == 0 {
		span, calls, renames = min(o.pace, 100*time.Millisecond), 80, 6
	}
	var observe observer
	switch o.fate.IntN(3) {
	case 0:
		observe = killAt(1+o.fate.IntN(calls), func(event) bool { return true })
	case 1:
		observe = killAt(1+o.fate.IntN(renames), event.publishes)
	default:
		s = launch(o.t, o.project, nil)
		time.AfterFunc(time.Duration(o.fate.Int64N(int64(span))), func() {
			killed.Store(true)
			_ = s.command.Process.Kill()
		})
		return s, killed
	}
	return launch(o.t, o.project, func(e event, kill func()) func() {
		return observe(e, func() {
			killed.Store(true)
			kill()
		})
	}), killed
}

// resume checks what a new server makes of the project, and repeats the write that got no answer.
func (o *ordeal) resume(s *server, recovered *bool) error {
	last := o.open
	if last == nil {
		last = &write{before: o.files, after: o.files, arguments: args{"idempotencyId": "the next write"}}
	}
	began := time.Now()
	happened, err := last.recovered(s)
	if err == nil {
		o.pace = time.Since(began)
	}
	switch *recovered = err == nil; {
	case err != nil, o.open == nil:
		return err
	case o.happened && !happened:
		return errors.New(last.id() + " was shown as made, and is now undone")
	}
	o.happened = happened
	if err = o.finish(s); err == nil && happened {
		o.counts["repeats answered from the record"]++
	} else if err == nil {
		o.counts["repeats applied afresh"]++
	}
	return err
}

func (o *ordeal) finish(s *server) (err error) {
	if o.open.transaction, err = o.open.send(s, o.happened); err == nil {
		o.open, o.happened = nil, false
	}
	return err
}
