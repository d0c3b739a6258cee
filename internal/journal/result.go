package journal

import (
	"cmp"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/project"
)

const (
	// What is left over is for the fields that are set after the lists are cut.
	resultRoom  = contract.MaxResultChars - 2000
	longestNote = 2000
)

// result describes a transaction before it is made, so that the description can be part of its intent.
func (tx *transaction) result(root *project.Root, h *home) (*api.WriteResult, error) {
	result := tx.report
	result.TransactionId, result.IdempotencyId = api.NonEmpty(tx.ID), tx.IdempotencyID
	actions := tx.actions()
	if tx.Errand.Unplanned {
		actions = nil
	}
	result.Files = fileChanges(actions)
	refused := slices.ContainsFunc(result.Verdicts, func(v api.Verdict) bool { return !v.Persists })
	if len(actions) == 0 && tx.Resolves == "" && tx.errand == nil && !refused {
		result.Notes = slices.Concat([]string{"Nothing changes: the files are already as asked."}, result.Notes)
	}
	if i := slices.IndexFunc(tx.Files, func(s slot) bool { return s.Path == tx.subject }); i >= 0 {
		result.SHA256 = api.NonEmpty(tx.Files[i].New.Hash)
	} else if hash, err := root.Hash(tx.subject); err == nil {
		result.SHA256 = api.NonEmpty(hash)
	}
	var err error
	if result.Diff, err = describe(root, h, actions); err != nil {
		return nil, err
	}
	fit(&result)
	return &result, nil
}

func fileChanges(actions []action) []api.FileChange {
	changes := make([]api.FileChange, len(actions))
	for i, a := range actions {
		change := api.FileChange{Path: a.Path.String(), Change: api.FileChangeChangeModified, SHA256: api.NonEmpty(a.New.Hash)}
		switch {
		case a.source != nil:
			change.Change, change.From = api.FileChangeChangeMoved, api.NonEmpty(a.source.Path.String())
		case !a.New.exists():
			change.Change = api.FileChangeChangeDeleted
		case !a.Old.exists():
			change.Change = api.FileChangeChangeCreated
		}
		changes[i] = change
	}
	return changes
}

// fit cuts the lists until the result is within the limit. Each has a share, and passes on what it
// does not need.
func fit(result *api.WriteResult) {
	notes, files, verdicts := shortNotes(result.Notes), result.Files, result.Verdicts
	result.Notes, result.Files, result.Verdicts = nil, nil, nil
	room := resultRoom - paging.Size(result)

	var used int
	result.Notes, used = fitting(notes, room/3, func(note *string) int { return quotedSize(*note) })
	room -= used
	filesRoom := room
	if len(verdicts) > 0 {
		filesRoom /= 2
	}
	result.Files, used = fitting(files, filesRoom, sizeOfChange)
	result.Verdicts = fittingVerdicts(verdicts, room-used)

	result.OmittedNotes = omitted(result.OmittedNotes, len(notes)-len(result.Notes))
	result.OmittedFiles = omitted(result.OmittedFiles, len(files)-len(result.Files))
	result.OmittedVerdicts = omitted(result.OmittedVerdicts, len(verdicts)-len(result.Verdicts))
}

// fittingVerdicts keeps refusals first, then verdicts that say something, then plain successes.
func fittingVerdicts(verdicts []api.Verdict, room int) []api.Verdict {
	rank := func(v api.Verdict) int {
		switch {
		case !v.Persists:
			return 0
		case v.Reason.Set || v.Remedy.Set || v.Stored.Set || len(v.Notes) > 0:
			return 1
		}
		return 2
	}
	ranked := slices.Clone(verdicts)
	slices.SortStableFunc(ranked, func(a, b api.Verdict) int { return cmp.Compare(rank(a), rank(b)) })
	kept, _ := fitting(ranked, room, func(v *api.Verdict) int {
		if v.Notes = shortNotes(v.Notes); v.Stored.Set && paging.Size(v) > room/2 {
			v.Stored, v.Notes = api.OptProperties{}, append(v.Notes, "What was stored is too long to show here.")
		}
		return paging.Size(v)
	})
	slices.SortStableFunc(kept, func(a, b api.Verdict) int { return cmp.Compare(a.Index, b.Index) })
	return kept
}

// fitting returns the first items that fit in room, and the room that they take.
func fitting[T any](items []T, room int, size func(*T) int) (kept []T, used int) {
	for i := range items {
		next := used + size(&items[i]) + len(",")
		if next > room {
			return items[:i], used
		}
		used = next
	}
	return items, used
}

func shortNotes(notes []string) []string {
	short := slices.Clone(notes)
	for i, note := range short {
		if len(note) > longestNote {
			short[i] = strings.ToValidUTF8(note[:longestNote], "") + "..."
		}
	}
	return short
}

func sizeOfChange(change *api.FileChange) int { return paging.Size(change) }

func quotedSize(text string) int { return paging.Chars(text) + len(`""`) }

func omitted(already api.OptInt, more int) api.OptInt {
	if more == 0 {
		return already
	}
	return api.NewOptInt(already.Value + more)
}
