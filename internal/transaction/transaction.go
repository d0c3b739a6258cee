// Package transaction runs several tools' plans on an overlay of the project, and merges them into one.
package transaction

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
)

// NoHash stands in for a hash that a step leaves to its transaction. No file has it.
var NoHash = strings.Repeat("0", 64)

// Step is a call of another tool that has passed the checks of a direct call.
type Step struct {
	// Hash is the expectedSha256 that the call gave, if any.
	Hash string
	// HashIsOptional is for a tool that without one takes its file to be new.
	HashIsOptional bool
	// Plan makes the tool's plan. A hash takes the place of the call's own.
	Plan func(root *project.Root, hash string) (journal.Plan, error)
}

// Checker turns a call into a Step, or refuses it.
type Checker func(ctx context.Context, call api.TransactionStep) (Step, error)

// Plan checks every step before it plans any.
func Plan(ctx context.Context, root *project.Root, in *api.TransactionApplyInput, check Checker) (journal.Plan, error) {
	steps := make([]Step, len(in.Steps))
	place := func(i int) string { return fmt.Sprintf("steps[%d] %.80s", i, in.Steps[i].Tool) }
	for i, call := range in.Steps {
		var err error
		if steps[i], err = check(ctx, call); err != nil {
			return journal.Plan{}, fault.At(err, "%s", place(i))
		}
	}
	d, held := newDraft(root), weights{}
	var notes []string
	said := map[string]bool{}
	for i, step := range steps {
		if err := ctx.Err(); err != nil {
			return journal.Plan{}, err
		}
		progress.Reportf(ctx, "planning step %d of %d", i+1, len(steps))
		plan, err := d.plan(ctx, step)
		if err == nil {
			err = cmp.Or(held.add(plan.Changes), d.add(plan.Changes))
		}
		if err != nil {
			return journal.Plan{}, fault.At(err, "%s", place(i))
		}
		for _, note := range notesOf(&plan.Report) {
			if !said[note] {
				said[note], notes = true, append(notes, place(i)+": "+note)
			}
		}
	}
	changes, err := d.merged()
	return journal.Plan{Changes: changes, Report: api.WriteResult{Notes: notes}}, err
}

// weights has the size of each file that a transaction has written so far. All are in memory at once.
type weights map[project.Path]int

func (w weights) add(changes []journal.Change) error {
	for _, change := range changes {
		w[change.Path] = len(change.Data)
	}
	total := 0
	for _, size := range w {
		total += size
	}
	if total > contract.MaxTransactionBytes {
		return fault.Invalid("the transaction writes more than the limit of %d MiB", contract.MaxTransactionBytes>>20).Next("Split it into several.")
	}
	return nil
}

// plan fills in a hash that the caller could not know. The conflict tells which file the tool's hash
// is about, so no tool needs to be known here.
func (d *draft) plan(ctx context.Context, step Step) (journal.Plan, error) {
	root := d.overlay.Root()
	try := func(hash string) (journal.Plan, error) {
		plan, err := step.Plan(root, hash)
		if err == nil {
			err = journal.Verify(root, plan)
		}
		return plan, err
	}
	plan, err := try("")
	if err != nil && step.Hash == "" && step.HashIsOptional {
		_, probe := try(NoHash)
		if stale, isStale := errors.AsType[project.Stale](probe); isStale && d.wroteAll(root, stale.Path) {
			return try(stale.SHA256)
		}
	}
	stale, isStale := errors.AsType[project.Stale](err)
	switch {
	case !isStale:
	case step.Hash == "" && d.wroteAll(root, stale.Path), step.Hash != "" && step.Hash == d.hashAtStart(ctx, stale.Path):
		return try(stale.SHA256)
	case step.Hash == "":
		return plan, fault.Invalid("expectedSha256 is missing, and no earlier step wrote %s", stale.Path).Next("Give its sha256 from before the transaction.")
	case d.touched(stale.Path):
		return plan, fault.Conflict("expectedSha256 is that of %s neither before the transaction nor after the earlier steps", stale.Path).
			Next("Read it again, and plan the steps against what it holds now.")
	}
	return plan, err
}

// notesOf adds to a report's notes each verdict that is more than a plain success.
func notesOf(report *api.WriteResult) []string {
	notes := slices.Clone(report.Notes)
	for _, v := range report.Verdicts {
		remarks := slices.Clone(v.Notes)
		if !v.Persists {
			remarks = append(remarks, fmt.Sprintf("refused (%s). %s", v.Reason.Value, v.Remedy.Value))
		}
		for _, name := range slices.Sorted(maps.Keys(v.Stored.Value)) {
			remarks = append(remarks, fmt.Sprintf("stored %s = %s", name, v.Stored.Value[name]))
		}
		if len(remarks) > 0 {
			notes = append(notes, fmt.Sprintf("operations[%d] %s: %s", v.Index, strings.TrimSpace(v.Op+" "+v.Node.Value), strings.Join(remarks, "; ")))
		}
	}
	return notes
}
