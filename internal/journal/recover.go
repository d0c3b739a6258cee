package journal

import (
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// finding is what the disk says about an unfinished transaction.
type finding struct {
	tx      *transaction
	current map[project.Path]version
	// Each file is as before the write, as after it, or foreign: neither, or not readable.
	before, after, foreign []project.Path
	unreadable             error
	obstacle               error // what kept a proven outcome from being carried out
}

// settle gives each unfinished transaction the outcome that the hashes prove, and returns the one that
// they prove nothing about. Newest first: an older one is unfinished only if the newer was resolving it.
func (h *home) settle() (*finding, error) {
	for len(h.ledger.Unfinished) > 0 {
		tx, err := h.load(slices.Max(h.ledger.Unfinished))
		if err != nil {
			return nil, err
		}
		h.clearStaging()
		found := h.examine(tx)
		var state api.TransactionState
		var body []record
		if tx.Errand.Session == "" {
			state = h.conclude(found)
		} else if state, body, err = h.concludeErrand(found); err != nil {
			return nil, err
		}
		if state != tx.State {
			if err := h.recordOutcome(tx.header, state, body...); err != nil {
				return nil, writeFailure(err)
			}
		}
		if state == api.TransactionStateQuarantined {
			return found, nil
		}
	}
	return nil, nil
}

func (h *home) examine(tx *transaction) *finding {
	found := &finding{tx: tx, current: make(map[project.Path]version, len(tx.Files))}
	for _, s := range tx.Files {
		now, err := observe(h.root, s.Path)
		found.current[s.Path] = now
		switch {
		case err != nil:
			found.unreadable, found.foreign = err, append(found.foreign, s.Path)
		case now.Hash == s.New.Hash && s.New.Hash != s.Old.Hash:
			found.after = append(found.after, s.Path)
		case now.Hash == s.Old.Hash:
			found.before = append(found.before, s.Path)
		default:
			found.foreign = append(found.foreign, s.Path)
		}
	}
	return found
}

func (h *home) conclude(found *finding) api.TransactionState {
	if len(found.foreign) > 0 {
		return api.TransactionStateQuarantined
	}
	goal, state := found.tx.effect, api.TransactionStateCommitted
	if len(found.after) == 0 && len(found.before) > 0 {
		goal, state = goal.reversed(), api.TransactionStateAborted
	}
	if found.obstacle = h.apply(goal.from(found.current)); found.obstacle == nil {
		// The process that died may not have synced what it did.
		found.obstacle = h.syncEffect(goal)
	}
	if found.obstacle != nil {
		return api.TransactionStateQuarantined
	}
	return state
}

// remedy returns what a resolution has to do, or why it cannot.
func (h *home) remedy(found *finding, resolution api.JournalResolveInputResolution) (effect, error) {
	goal := found.tx.effect
	switch {
	case resolution == api.JournalResolveInputResolutionKeep:
		return effect{}, nil
	case found.unreadable != nil:
		return effect{}, found.unreadable
	case resolution == api.JournalResolveInputResolutionRollback:
		goal = goal.reversed()
	case found.tx.Errand.Unplanned:
		return effect{}, fault.Conflict("only the editor knew what %s would save", found.tx.ID)
	}
	rest := goal.from(found.current)
	return rest, h.requireContents(rest)
}

func (h *home) requireContents(e effect) error {
	for _, a := range e.actions() {
		if a.New.exists() && !a.renames() && !h.holds(a.New.Hash) {
			return notKept(a.Path)
		}
	}
	return nil
}

func (h *home) choices(found *finding) []api.JournalResolveInputResolution {
	return slices.DeleteFunc(api.JournalResolveInputResolution("").AllValues(), func(choice api.JournalResolveInputResolution) bool {
		_, err := h.remedy(found, choice)
		return err != nil
	})
}

var meanings = map[api.JournalResolveInputResolution]string{
	api.JournalResolveInputResolutionKeep:     "leaves the files as they are now",
	api.JournalResolveInputResolutionRollback: "restores them to before that write",
	api.JournalResolveInputResolutionComplete: "finishes that write",
}

// refusal is the answer to a write that the quarantine blocks.
func (h *home) refusal(f *finding) error {
	var message, advice strings.Builder
	fmt.Fprintf(&message, "%s (%s) was interrupted, and blocks writes until it is resolved.", f.tx.ID, f.tx.Tool)
	for _, group := range []struct {
		label string
		paths []project.Path
	}{{"Changed by something else since", f.foreign}, {"Written", f.after}, {"Not written", f.before}} {
		if len(group.paths) > 0 {
			fmt.Fprintf(&message, " %s: %s.", group.label, nameFiles(group.paths))
		}
	}
	if f.obstacle != nil {
		fmt.Fprintf(&message, " It could not be settled: %v.", plain(f.obstacle))
	}
	advice.WriteString("Look at the files, then make one of these calls, or run `godot-mcp recover`. Whatever it overwrites is kept.")
	for _, choice := range h.choices(f) {
		fmt.Fprintf(&advice, "\n%s {\"transactionId\":%q,\"resolution\":%q,\"confirm\":true} %s", contract.ToolJournalResolve, f.tx.ID, choice, meanings[choice])
	}
	return fault.New(contract.CodeQuarantined, "%s", message.String()).Next("%s", advice.String())
}

func nameFiles(paths []project.Path) string {
	names := make([]string, len(paths))
	for i, p := range paths {
		names[i] = p.String()
	}
	return fault.Listed(names)
}
