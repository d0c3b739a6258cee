package resource

import (
	"context"
	"errors"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
)

// Batch applies operations in order, all or nothing.
type Batch struct {
	DryRun   bool
	verdicts []*Verdict
	refused  bool
}

// Apply runs the next operation. A dry run goes on past a refusal, to give every verdict.
func (b *Batch) Apply(ctx context.Context, op string, apply func(*Verdict) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	v := &Verdict{api.Verdict{Index: len(b.verdicts), Op: op, Persists: true}}
	b.verdicts = append(b.verdicts, v)
	err := apply(v)
	if err == nil {
		return nil
	}
	problem := fault.From(err)
	refusal, isRefusal := errors.AsType[*Refusal](problem)
	// What follows a refused operation may fail only for lack of it.
	if !b.DryRun || !isRefusal && !b.refused || ctx.Err() != nil {
		return fault.At(err, "operations[%d] (%s)", v.Index, op)
	}
	b.refused, v.Persists = true, false
	v.Reason.SetTo(string(problem.Code))
	message := problem.Message
	if isRefusal {
		v.Reason.SetTo(string(refusal.Reason))
		message = refusal.Problem
	}
	v.Remedy.SetTo(problem.Advised().Advice)
	v.Notef("%s", message)
	return nil
}

// Plan finishes the file's edit, and reports the verdicts with it.
func (b *Batch) Plan(f *File) (journal.Plan, error) {
	plan := f.Plan()
	for _, change := range plan.Changes {
		if err := CheckSize(change.Path, len(change.Data)); err != nil {
			return journal.Plan{}, err
		}
	}
	plan.Report.Backend.SetTo(api.WriteResultBackendHeadless)
	for _, v := range b.verdicts {
		plan.Report.Verdicts = append(plan.Report.Verdicts, v.Verdict)
	}
	if b.refused {
		plan.Changes = nil
		plan.Report.Notes = []string{"The batch would be refused, so there is no diff."}
	}
	return plan, nil
}
