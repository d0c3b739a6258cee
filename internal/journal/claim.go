package journal

import (
	"context"

	"godot-mcp/internal/fault"
)

var errReadOnly = fault.Denied("the read profile changes nothing").Next("Start godot-mcp with --profile editor.")

// Claim takes the journal for this process, without waiting for another to give it up.
func (j *Journal) Claim(ctx context.Context) error {
	if j.readOnly {
		return errReadOnly
	}
	if err := j.enter(ctx); err != nil {
		return err
	}
	defer j.leave()
	return j.own(0)
}
