package inspect

import (
	"context"
	"iter"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/files"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// finder searches a project in two passes, so that memory does not grow with the matches: it counts
// them in every file, then lists those of the few files that are on the page.
type finder interface {
	count(ctx context.Context, paths []project.Path) (counts []int, notes []string, err error)
	matches(p project.Path) iter.Seq[api.SearchMatch]
}

// Search finds lines or nodes.
func Search(ctx context.Context, view workspace.View, in *api.ProjectSearchInput) (*api.ProjectSearchResult, error) {
	if in.Text.Set == (in.Type.Set || in.Group.Set || in.Script.Set || in.Name.Set) {
		return nil, fault.Invalid("give either text, or any of type, group, script and name").
			Next(`For example {"text": "take_damage"} or {"type": "Area2D", "group": "enemies"}.`)
	}
	page, err := newPage(in.Cursor, in.Limit)
	if err != nil {
		return nil, err
	}
	var f finder
	if in.Text.Set {
		f, err = newTextFinder(view.Root, in)
	} else {
		f, err = newNodeFinder(ctx, view, in)
	}
	if err != nil {
		return nil, err
	}
	paths, err := files.Select(ctx, view.Root, in.Path.Or(project.Top.String()), in.Glob.Value)
	if err != nil {
		return nil, err
	}
	counts, notes, err := f.count(ctx, paths)
	if err != nil {
		return nil, err
	}
	result := &api.ProjectSearchResult{Matches: []api.SearchMatch{}, Notes: few(notes)}
	for i, count := range counts {
		if count == 0 {
			continue
		}
		if result.Total, result.Files = result.Total+count, result.Files+1; page.skips(count) {
			continue
		}
		for match := range f.matches(paths[i]) {
			if page.takes(&match) {
				result.Matches = append(result.Matches, match)
			} else if page.full {
				break
			}
		}
	}
	result.NextCursor = page.next()
	return result, nil
}
