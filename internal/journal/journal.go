// Package journal is the only writer of a project. It turns plans into transactions, settles the ones
// that a death interrupted, and keeps the history.
package journal

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Long enough for another process to finish Settle or a single `godot-mcp call`.
const lockPatience = 500 * time.Millisecond

// spaceCheck is how often a slow opening of the journal looks whether the disk has filled.
const spaceCheck = time.Second

// Request identifies a call.
type Request struct {
	Tool          string
	IdempotencyID string // minted if empty
	// Digest gives the hash of the arguments, which tells a repeat from another call with the same id.
	Digest func() string
	DryRun bool
}

// Journal writes to one project, one transaction at a time. It is safe for concurrent use.
type Journal struct {
	root     *project.Root
	readOnly bool
	budget   budget
	patience time.Duration
	trip     failpoint
	editor   Editor
	pruning  sync.WaitGroup

	turn   chan struct{} // holding its one token guards the fields below
	home   *home         // nil until this process owns the journal
	closed bool
	// opening is an attempt to open the journal that has yet to end. It may hold the lock.
	opening chan opened
}

type opened struct {
	home *home
	err  error
}

// preparer turns a call into a checked transaction. Its home is nil where no journal exists.
type preparer func(*home) (*transaction, error)

// New returns the journal of a project, and touches nothing.
func New(root *project.Root, readOnly bool) *Journal {
	return &Journal{root: root, readOnly: readOnly, budget: defaultBudget, patience: lockPatience, editor: noEditor{}, turn: make(chan struct{}, 1)}
}

// Close waits for a transaction that has begun, then gives up the journal.
func (j *Journal) Close() error {
	j.turn <- struct{}{}
	j.closed = true
	j.leave()
	j.pruning.Wait()
	j.turn <- struct{}{}
	defer j.leave()
	if opening := j.opening; opening != nil {
		j.opening = nil
		go func() {
			if late := <-opening; late.home != nil {
				_ = late.home.close() // The next start recovers it.
			}
		}()
	}
	return j.disown()
}

// Write waits its turn, then returns the recorded result of a repeated call, or plans and commits.
// Once the transaction has begun, ctx no longer matters.
func (j *Journal) Write(ctx context.Context, request Request, planner Planner) (*api.WriteResult, error) {
	return j.Delegate(ctx, request, func(root *project.Root) (Plan, *Errand, error) {
		plan, err := planner(root)
		return plan, nil, err
	})
}

// Settle finishes or quarantines what an earlier process left unfinished. It keeps no lock.
func (j *Journal) Settle(ctx context.Context) error {
	if j.readOnly || !LeftUnclean(j.root) {
		return nil
	}
	if err := j.enter(ctx); err != nil {
		return err
	}
	defer j.leave()
	if j.home != nil {
		return nil
	}
	if err := j.own(0); IsBusy(err) {
		return nil
	} else if err != nil {
		return err
	}
	_, err := j.home.settle()
	if closing := j.disown(); err == nil {
		return closing
	}
	return err
}

// run makes one write. Only the call that resolves a quarantine, by its id, gets past it.
func (j *Journal) run(ctx context.Context, request Request, resolves string, prepare preparer) (*api.WriteResult, error) {
	if j.readOnly {
		return nil, errReadOnly
	}
	if err := j.enter(ctx); err != nil {
		return nil, err
	}
	defer j.leave()

	// A call that is refused must not leave a first .godot-mcp/ behind.
	var tx *transaction
	var err error
	if j.home == nil && !Exists(j.root) {
		if tx, err = prepare(nil); err != nil && !Exists(j.root) {
			return nil, err
		}
	}
	if err := j.own(j.patience); err != nil {
		return nil, err
	}
	if len(j.home.ledger.Unfinished) > 0 {
		j.editor.Await(ctx)
	}
	blocker, err := j.home.settle()
	if err != nil {
		return nil, err
	}
	request = request.withID()
	if result, err := j.home.replay(ctx, request); result != nil || err != nil {
		return result, err
	}
	if blocker != nil && blocker.tx.ID != resolves {
		return nil, j.home.refusal(blocker)
	}
	if tx == nil {
		if tx, err = prepare(j.home); err != nil {
			return nil, err
		}
	}
	result, err := j.home.perform(ctx, request, tx)
	if err == nil {
		j.pruneIfDue()
	}
	return result, err
}

func (j *Journal) preview(request Request, h *home, prepare preparer) (*api.WriteResult, error) {
	tx, err := prepare(h)
	if err != nil {
		return nil, err
	}
	tx.IdempotencyID = request.withID().IdempotencyID
	tx.report.DryRun = api.NewOptBool(true)
	return tx.result(j.root, h)
}

// inspect shows the history to a reader without taking the lock: the journal itself if this process
// owns it, else a copy, or nil if there is none.
func (j *Journal) inspect(ctx context.Context, read func(*home) error) error {
	if err := j.enter(ctx); err != nil {
		return err
	}
	defer j.leave()
	if j.home != nil && j.home.usable() {
		return read(j.home)
	}
	if !Exists(j.root) {
		return read(nil)
	}
	return withSnapshot(j.root, read)
}

func (j *Journal) enter(ctx context.Context) error {
	select {
	case j.turn <- struct{}{}:
	case <-ctx.Done():
		return fault.From(ctx.Err())
	}
	switch {
	case ctx.Err() != nil:
		j.leave()
		return fault.From(ctx.Err())
	case j.closed:
		j.leave()
		return fault.New(contract.CodeCancelled, "the server is stopping, and nothing was changed").Next("Repeat the call once it runs again.")
	}
	return nil
}

func (j *Journal) leave() { <-j.turn }

// own opens the journal, afresh if it was deleted or has failed since the last call.
func (j *Journal) own(patience time.Duration) error {
	// How an earlier attempt failed says nothing of the present.
	if j.opening != nil {
		if err := j.awaitOpening(); j.opening != nil {
			return err
		}
	}
	if j.home != nil && j.home.usable() {
		return nil
	}
	damaged := j.home != nil && j.home.damaged
	_ = j.disown() // opening it again shows whether anything is still wrong
	opening, trip := make(chan opened, 1), j.trip
	j.opening = opening
	go func() {
		h, err := openHome(j.root, trip, patience, damaged)
		opening <- opened{h, err}
	}()
	return j.awaitOpening()
}

// awaitOpening gives up while the disk is full, where Badger retries for ever. The attempt goes on,
// since a second one would write to the same files.
func (j *Journal) awaitOpening() error {
	for {
		select {
		case done := <-j.opening:
			if j.home, j.opening = done.home, nil; done.err == nil {
				j.home.editor = j.editor
			}
			return done.err
		case <-time.After(spaceCheck):
			if err := requireSpace(j.root, 0); err != nil {
				return writeFailure(err)
			}
		}
	}
}

func (j *Journal) disown() error {
	h := j.home
	if h == nil {
		return nil
	}
	j.home = nil
	return h.close()
}

func (r Request) withID() Request {
	if r.IdempotencyID == "" {
		r.IdempotencyID = rand.Text()
	}
	return r
}
