package journal

import "godot-mcp/internal/project"

// Verify gives the error that writing a plan to root would give, and writes nothing.
func Verify(root *project.Root, plan Plan) error {
	_, err := fromPlan(root, plan)
	return err
}
