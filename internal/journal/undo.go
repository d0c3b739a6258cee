package journal

import (
	"context"
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Revert undoes a transaction as a new one.
func (j *Journal) Revert(ctx context.Context, request Request, input *api.JournalRevertInput) (*api.WriteResult, error) {
	return j.runOnHistory(ctx, request, "", func(h *home) (*transaction, error) {
		past, err := h.find(input.TransactionId)
		if err != nil {
			return nil, err
		}
		if !past.tookEffect() {
			return nil, fault.Conflict("%s is %s, so there is nothing of it to undo", past.ID, past.State).
				Next("Choose a committed transaction from %s.", contract.ToolJournalList)
		}
		undo := past.reversed()
		var changed []project.Path
		for i, s := range undo.Files {
			now, err := require(h.root, s.Path, s.Old.Hash)
			if fault.Is(err, contract.CodeConflict) {
				changed = append(changed, s.Path)
			} else if err != nil {
				return nil, err
			}
			if undo.Files[i].Old = now; now.exists() && s.New.exists() {
				undo.Files[i].New.Mode = now.Mode
			}
		}
		if len(changed) > 0 {
			return nil, fault.Conflict("%s cannot be undone, because these have changed since: %s", past.ID, nameFiles(changed)).
				Next("Revert the later writes first, newest first; %s shows them by path.", contract.ToolJournalList)
		}
		if err := h.requireContents(undo); err != nil {
			return nil, err
		}
		return h.derive(header{Reverts: past.ID}, undo)
	})
}

// Resolve lifts a quarantine. It is a transaction itself, so what it overwrites can be had back.
func (j *Journal) Resolve(ctx context.Context, request Request, input *api.JournalResolveInput) (*api.WriteResult, error) {
	return j.runOnHistory(ctx, request, input.TransactionId, func(h *home) (*transaction, error) {
		stuck, err := h.find(input.TransactionId)
		if err != nil {
			return nil, err
		}
		if stuck.State != api.TransactionStateQuarantined {
			return nil, fault.Conflict("%s is %s, not quarantined", stuck.ID, stuck.State).Next("It needs no resolving.")
		}
		// Keeping the files needs no look at them.
		var rest effect
		if input.Resolution != api.JournalResolveInputResolutionKeep {
			rest, err = h.remedy(h.examine(stuck), input.Resolution)
		}
		if err != nil {
			return nil, fault.From(err).Next("Choose another resolution: %q always works.", api.JournalResolveInputResolutionKeep)
		}
		tx, err := h.derive(header{Resolves: stuck.ID, Resolution: input.Resolution}, rest)
		tx.report.Notes = []string{fmt.Sprintf("Resolving %s with %s %s, and lifts the quarantine.", stuck.ID, input.Resolution, meanings[input.Resolution])}
		return tx, err
	})
}

func (j *Journal) runOnHistory(ctx context.Context, request Request, resolves string, prepare preparer) (result *api.WriteResult, err error) {
	if !request.DryRun {
		return j.run(ctx, request, resolves, prepare)
	}
	err = j.inspect(ctx, func(h *home) error {
		result, err = j.preview(request, h, prepare)
		return err
	})
	return result, err
}

func (h *home) derive(head header, e effect) (*transaction, error) {
	tx := &transaction{header: head, effect: e}
	if actions := e.actions(); len(actions) == 1 {
		tx.subject = actions[0].Path
	}
	return tx, tx.admit(h.root)
}

// find returns a transaction by its id. A nil home has none.
func (h *home) find(id string) (*transaction, error) {
	if serial, ok := serialOf(id); ok && h != nil {
		head, err := h.headerOf(serial)
		if err != nil {
			return nil, err
		}
		if head != nil && head.ID == id {
			return h.load(serial)
		}
		if h.ledger.Notice != "" {
			return nil, fault.NotFound("the journal has no transaction %.80q. %.500s", id, h.ledger.Notice).Next("Restore the files from version control.")
		}
	}
	return nil, fault.NotFound("the journal has no transaction %.80q", id).
		Next("%s shows the ones that it has; old ones are pruned.", contract.ToolJournalList)
}
