package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// step names a point at which a transaction can fail.
type step string

const (
	stepWrite      step = "write"
	stepSyncFile   step = "sync-file"
	stepKeep       step = "keep"
	stepSyncFolder step = "sync-folder"
	stepIntent     step = "intent"
	stepMkdir      step = "mkdir"
	stepPublish    step = "publish"
	stepRmdir      step = "rmdir"
	stepOutcome    step = "outcome"
)

// failpoint lets a test watch or fail each step, just before it acts on the named file.
type failpoint func(at step, name string) error

func (h *home) reach(at step, name string) error {
	if h.trip == nil {
		return nil
	}
	return h.trip(at, name)
}

// perform makes a checked transaction happen, here or in the editor.
func (h *home) perform(ctx context.Context, request Request, tx *transaction) (*api.WriteResult, error) {
	tx.Serial = h.ledger.Last + 1
	// The random part keeps an id from a deleted journal from naming a transaction of its successor.
	tx.ID = fmt.Sprintf(idFormat, tx.Serial, rand.N(1<<16))
	tx.IdempotencyID, tx.Digest, tx.Tool, tx.Time = request.IdempotencyID, request.Digest(), request.Tool, time.Now().UTC()
	if h.ledger.Notice != "" {
		tx.report.Notes = slices.Concat([]string{h.ledger.Notice}, tx.report.Notes)
	}
	if tx.errand != nil {
		return h.delegate(ctx, tx)
	}
	changes := fileChanges(tx.actions())
	if err := h.editor.Guard(ctx, changes); err != nil {
		return nil, err
	}
	result, err := h.commit(ctx, tx)
	if err == nil {
		h.editor.TakeUp(context.WithoutCancel(ctx), changes)
	}
	return result, err
}

// commit writes all that needs space before the intent, so that only renames lie between the intent
// and the outcome.
func (h *home) commit(ctx context.Context, tx *transaction) (*api.WriteResult, error) {
	result, err := tx.result(h.root, h)
	if err != nil {
		return nil, err
	}
	staged, err := h.stage(tx.effect)
	if err == nil {
		err = ctx.Err()
	}
	var keeping errgroup.Group
	if err == nil {
		keeping.Go(func() error { return h.syncKept(staged) })
		err = h.recordIntent(tx, result)
	}
	switch unkept := keeping.Wait(); {
	case err != nil:
		h.clearStaging()
		return nil, writeFailure(err)
	case unkept != nil:
		return nil, h.rollBack(tx, nil, unkept)
	}

	if published, err := h.publish(tx.effect, staged); err != nil {
		return nil, h.rollBack(tx, published, err)
	}
	if err := h.recordOutcome(tx.header, api.TransactionStateCommitted); err != nil {
		return nil, uncertain(tx, "the files were written, but the journal could not record it: %w", err)
	}
	return result, nil
}

// rollBack takes back the files that a failed transaction has published, and returns the call's error.
func (h *home) rollBack(tx *transaction, published map[project.Path]bool, cause error) error {
	h.clearStaging()
	undo := tx.reversed()
	undo.Files = slices.DeleteFunc(undo.Files, func(s slot) bool {
		if !published[s.Path] {
			return true
		}
		// What another program has saved over it since stays.
		_, err := require(h.root, s.Path, s.Old.Hash)
		return fault.Is(err, contract.CodeConflict)
	})
	if err := h.apply(undo); err != nil {
		return uncertain(tx, "the write failed (%w), and so did taking it back (%w)", plain(cause), plain(err))
	}
	// If this fails too, the next call proves the same outcome from the hashes.
	_ = h.recordOutcome(tx.header, api.TransactionStateAborted)
	return writeFailure(cause)
}

// replay returns the result of an earlier call with the same id, or nil if this one is to be made.
func (h *home) replay(ctx context.Context, request Request) (*api.WriteResult, error) {
	earlier, err := h.byIdempotencyID(request.IdempotencyID)
	if earlier == nil || err != nil {
		return nil, err
	}
	resolved := earlier.State == api.TransactionStateResolved
	lost := earlier.Errand.Lost
	switch {
	case lost && !earlier.tookEffect() && earlier.Tool == request.Tool && earlier.Digest == request.Digest():
		return h.replayLost(ctx, earlier)
	case !lost && earlier.State == api.TransactionStateAborted, !lost && resolved && earlier.Resolution == api.JournalResolveInputResolutionRollback:
		return nil, nil
	case earlier.Tool != request.Tool || earlier.Digest != request.Digest():
		return nil, fault.Conflict("idempotencyId %q belongs to %s, a %s call with other arguments", request.IdempotencyID, earlier.ID, earlier.Tool).
			Next("Use a new idempotencyId, or leave it out.")
	case earlier.tookEffect():
		result, err := h.resultOf(earlier.Serial)
		if err == nil {
			result.Replayed = api.NewOptBool(true)
		}
		return result, err
	case resolved:
		return nil, fault.Conflict("this call was interrupted as %s, and its files were then kept as they were found", earlier.ID).
			Next("Read the files again, and use a new idempotencyId.")
	}
	return nil, nil // it is the quarantined one, and the quarantine answers
}

func uncertain(tx *transaction, format string, args ...any) error {
	return fault.New(contract.CodeUncertain, format, args...).
		Next("Repeat the call with idempotencyId %q: it settles %s first, and never applies it twice.", tx.IdempotencyID, tx.ID)
}

// writeFailure explains a failure that left the project as it was.
func writeFailure(err error) error {
	if _, known := errors.AsType[*fault.Error](err); known || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return fault.From(err)
	}
	switch {
	case isDiskFull(err):
		return fault.Unavailable("project: the disk is full, and nothing was changed: %w", err).Next("Free some space, then repeat the call.")
	case errors.Is(err, fs.ErrPermission), isReadOnlyDisk(err):
		return fault.Denied("the system refused the write, and nothing was changed: %w", err).
			Next("Make the file's folder and %s/ writable for this user, then repeat the call.", project.StateFolder)
	}
	return fault.Unavailable("project: the write failed, and nothing was changed: %w", err).Next("Remove the cause, then repeat the call.")
}

// plain drops the code and advice of an error that is quoted in another.
func plain(err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return errors.New(known.Message)
	}
	return err
}
