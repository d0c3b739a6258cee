package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/variant"
)

const mostNotes = 12

// Verdict collects what one operation has to say.
type Verdict struct{ api.Verdict }

// Notef adds a remark.
func (v *Verdict) Notef(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	switch {
	case slices.Contains(v.Notes, note):
	case len(v.Notes) < mostNotes:
		v.Notes = append(v.Notes, note)
	case len(v.Notes) == mostNotes:
		v.Notes = append(v.Notes, "further notes are left out")
	}
}

// stored reports a value that is not simply the one that was given.
func (v *Verdict) stored(f *File, name string, value variant.Value) {
	tagged := variant.JSON(f.Portable(value))
	if len(tagged) > longestShown {
		return
	}
	if !v.Stored.Set {
		v.Stored.SetTo(api.Properties{})
	}
	v.Stored.Value[name] = tagged
}

// Refusal is a change that would not be in the saved file.
type Refusal struct {
	Reason          contract.Reason
	Problem, Remedy string
}

func (r *Refusal) Error() string { return string(r.Reason) + ": " + r.Problem }

// Refuse returns an error that a dry run turns into a verdict.
func Refuse(reason contract.Reason, problem, remedy string) error {
	return fault.Invalid("%w", &Refusal{reason, problem, remedy}).Next("%s", remedy)
}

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
	v.Remedy.SetTo(problem.Advice)
	v.Notef("%s", message)
	return nil
}

// Plan finishes the file's edit, and reports the verdicts with it.
func (b *Batch) Plan(f *File) journal.Plan {
	plan := f.Plan()
	plan.Report.Backend.SetTo(api.WriteResultBackendHeadless)
	for _, v := range b.verdicts {
		plan.Report.Verdicts = append(plan.Report.Verdicts, v.Verdict)
	}
	if b.refused {
		plan.Changes = nil
		plan.Report.Notes = []string{"The batch would be refused, so there is no diff."}
	}
	return plan
}

// Listed joins names for a message, and cuts a long list short.
func Listed(names []string) string {
	const most = 20
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
