package resource

import (
	"fmt"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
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
