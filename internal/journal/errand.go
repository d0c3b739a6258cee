package journal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Errand is a change that an editor makes in the journal's place. It is sent at most once.
type Errand struct {
	// Session names the editor.
	Session string
	// Saves is the hash of the plan's subject if the editor is to save over it, and else empty. The
	// plan's one change, if it has any, is what that save is expected to write.
	Saves string
	// Send has the editor do it. Any error but ErrUnanswered means that nothing changed.
	Send func(ctx context.Context, token string) (*api.EditorReceipt, error)
	// Review, if there is one, returns notes on what was saved.
	Review func(saved []byte) []string
}

// errandRecord is what a transaction's header keeps of its errand.
type errandRecord struct {
	Session string `json:"session"`
	// Lost is whether the answer failed to come. Such a call is never sent again.
	Lost bool `json:"lost,omitempty"`
	// Unplanned is whether nobody knew what the save would write.
	Unplanned bool `json:"unplanned,omitempty"`
}

// Delegate is Write for a planner that may leave the work to an editor.
func (j *Journal) Delegate(ctx context.Context, request Request, planner func(*project.Root) (Plan, *Errand, error)) (*api.WriteResult, error) {
	prepare := func(*home) (*transaction, error) {
		plan, errand, err := planner(j.root.ForCall())
		if err != nil {
			return nil, err
		}
		tx, err := fromPlan(j.root, plan)
		if err != nil || errand == nil {
			return tx, err
		}
		return tx, tx.entrust(j.root, errand)
	}
	if request.DryRun {
		return j.preview(request, nil, prepare)
	}
	return j.run(ctx, request, "", prepare)
}

func (tx *transaction) entrust(root *project.Root, errand *Errand) error {
	tx.errand, tx.Errand = errand, errandRecord{Session: errand.Session}
	if errand.Saves == "" || len(tx.Files) > 0 {
		return nil
	}
	now, err := require(root, tx.subject, errand.Saves)
	if err != nil {
		return err
	}
	tx.Files, tx.Errand.Unplanned = []slot{{Path: tx.subject, Old: now, New: now}}, true
	return tx.admit(root)
}

// delegate records the intent, sends the errand, and records what came of it.
func (h *home) delegate(ctx context.Context, tx *transaction) (*api.WriteResult, error) {
	result, err := tx.result(h.root, h)
	if err != nil {
		return nil, err
	}
	if err := h.prepareErrand(tx, result); err != nil {
		h.clearStaging()
		return nil, writeFailure(err)
	}
	receipt, err := tx.errand.Send(ctx, tx.ID)
	if errors.Is(err, ErrUnanswered) {
		return nil, unresolved(&tx.header, err) // the next call settles it, as it would after a death
	}
	if err != nil {
		_ = h.recordOutcome(tx.header, api.TransactionStateAborted) // if this fails, the lack of a receipt proves the same
		return nil, err
	}
	if err := h.recordOutcome(tx.header, api.TransactionStateCommitted, h.accept(tx, result, receipt)...); err != nil {
		return nil, uncertain(tx, "the editor made the change, but the journal could not record it: %w", err)
	}
	return result, nil
}

// prepareErrand makes the intent durable, with what a rollback or a completion would need.
func (h *home) prepareErrand(tx *transaction, result *api.WriteResult) error {
	var keeping errgroup.Group
	for _, s := range tx.Files {
		before, planned := h.nextStagingName(), h.nextStagingName()
		keeping.Go(func() error {
			return h.keep(s.Old.Hash, before, func(to string) error { return h.copyFromProject(to, s) })
		})
		if s.data != nil {
			keeping.Go(func() error { return h.keepData(planned, s.data) })
		}
	}
	if err := keeping.Wait(); err != nil {
		return err
	}
	if len(tx.Files) > 0 {
		keeping.Go(func() error { return h.syncFolder(contentsFolder) })
	}
	return errors.Join(h.recordIntent(tx, result), keeping.Wait())
}

func (h *home) keepData(temporary string, data []byte) error {
	return h.keep(project.Sum(data), temporary, func(to string) error { return h.writeFile(to, privateFile, writing(data)) })
}

// accept rewrites a transaction and its result to say what the editor really saved, and returns their
// records. The change has happened, so nothing here can fail it.
func (h *home) accept(tx *transaction, result *api.WriteResult, receipt *api.EditorReceipt) []record {
	result.Editor.SetTo(*receipt)
	if len(tx.Files) > 0 {
		s := &tx.Files[0]
		s.New.Hash, result.SHA256, result.Diff = receipt.SHA256.Value, receipt.SHA256, ""
		if file, err := h.root.Read(s.Path); err != nil || file.SHA256() != s.New.Hash {
			result.Notes = append(result.Notes, fmt.Sprintf("%s has changed again since the editor saved it.", s.Path))
		} else if s.New.Hash != s.Old.Hash {
			defer h.secure(file)()
			result.Diff = h.describeSave(*s, file.Data)
			if tx.errand != nil && tx.errand.Review != nil {
				result.Notes = append(result.Notes, tx.errand.Review(file.Data)...)
			}
		}
		if s.New.Hash == s.Old.Hash {
			tx.Files = nil
		}
	}
	result.Files = fileChanges(tx.actions())
	fit(result)
	records, _ := bodyOf(tx, result)
	return records
}

// secure starts to sync what the editor saved, which Godot does not, and to keep it for the revert of a revert.
func (h *home) secure(saved project.File) (wait func()) {
	var work sync.WaitGroup
	temporary := h.nextStagingName()
	work.Go(func() { _ = h.keepData(temporary, saved.Data) })
	work.Go(func() { _ = h.syncFolder(string(saved.Path.Dir())) })
	work.Go(func() {
		if file, err := h.disk.OpenFile(string(saved.Path), os.O_RDWR, 0); err == nil {
			_ = file.Sync()
			_ = file.Close()
		}
	})
	return work.Wait
}

func (h *home) describeSave(s slot, saved []byte) string {
	before, err := h.openKept(s.Old.Hash)
	if err != nil {
		return ""
	}
	defer before.Close()
	if textOf(saved).isBinary() {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- a/%s\n+++ b/%[1]s\n", string(s.Path))
	whole, err := writeHunks(&out, textIn(before), textOf(saved))
	return shortened(out.String(), whole && err == nil)
}

// concludeErrand settles an errand whose answer never came: by the editor's receipt, or once the editor
// has gone, by the file.
func (h *home) concludeErrand(found *finding) (api.TransactionState, []record, error) {
	tx := found.tx
	tx.Errand.Lost = true
	receipt, err := h.editor.Receipt(tx.Errand.Session, tx.ID)
	gone, untouched := errors.Is(err, ErrEditorGone), len(found.before) == len(tx.Files)
	switch {
	case receipt != nil:
		result, err := h.resultOf(tx.Serial)
		if err != nil {
			return "", nil, err
		}
		return api.TransactionStateCommitted, h.accept(tx, result, receipt), nil
	case err != nil && len(tx.Files) == 0:
		return api.TransactionStateUnresolved, nil, nil
	case err != nil && !gone:
		found.obstacle = fmt.Errorf("the editor may yet save, and settles this by itself once it has reconnected (%w)", plain(err))
	case !gone, untouched:
		return api.TransactionStateAborted, nil, nil
	case len(found.after) > 0:
		return api.TransactionStateCommitted, nil, nil
	}
	return api.TransactionStateQuarantined, nil, nil
}

// replayLost answers the repeat of a call whose answer was lost, and that is not known to be committed.
func (h *home) replayLost(ctx context.Context, earlier *header) (*api.WriteResult, error) {
	switch earlier.State {
	case api.TransactionStateAborted, api.TransactionStateResolved:
		return nil, fault.Conflict("this call was interrupted as %s, which is now %s, and it is never sent to the editor twice", earlier.ID, earlier.State).
			Next("Read the scene again, and use a new idempotencyId.")
	case api.TransactionStateUnresolved:
		h.editor.Await(ctx)
		if receipt, _ := h.editor.Receipt(earlier.Errand.Session, earlier.ID); receipt != nil {
			return h.commitLate(earlier, receipt)
		}
	}
	return nil, unresolved(earlier, ErrUnanswered)
}

// commitLate records an errand that touched no file, and leaves the ledger's quarantine as it is.
func (h *home) commitLate(head *header, receipt *api.EditorReceipt) (*api.WriteResult, error) {
	result, err := h.resultOf(head.Serial)
	if err != nil {
		return nil, err
	}
	head.State = api.TransactionStateCommitted
	records := append(h.accept(&transaction{header: *head}, result, receipt), record{keyOf(kindHeader, head.Serial), encode(head)})
	result.Replayed.SetTo(true)
	return result, h.put(h.ledger, records)
}

func unresolved(head *header, cause error) error {
	return fault.New(contract.CodeUncertain, "%s is unresolved: %w", head.ID, cause).
		Next("Repeat the call with idempotencyId %q. It is never sent twice, and answers once the editor has told what came of it. "+
			"If the editor has gone, look at the scene, and see %s.", head.IdempotencyID, contract.ToolJournalList)
}
