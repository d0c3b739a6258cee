package files

import (
	"context"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/refs"
	"godot-mcp/internal/workspace"
)

// Delete plans the removal of a file with its sidecars, or of a folder, and names what still refers to it.
func Delete(ctx context.Context, view workspace.View, in *api.FileDeleteInput) (journal.Plan, error) {
	root := view.Root
	source, err := take(ctx, root, in.Path, in.ExpectedSha256)
	if err != nil {
		return journal.Plan{}, err
	}
	if sidecars := source.path.Sidecars(); !source.isFolder {
		if err := source.addCompanions(root, sidecars[:]); err != nil {
			return journal.Plan{}, err
		}
	}
	var plan journal.Plan
	for _, file := range source.files {
		plan.Changes = append(plan.Changes, journal.Change{Path: file.Path, Expected: file.SHA256, Delete: true})
	}
	index := refs.Of(root)
	plan.Report.Notes = slices.Concat(
		referenceNotes("%s still refers to %s.", index.UsedBy(source.path), nil),
		referenceNotes("%s may build the path from %q.", index.MayUse(source.path), nil),
		source.leftNotes(root),
	)
	return plan, nil
}
