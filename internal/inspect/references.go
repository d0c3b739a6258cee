package inspect

import (
	"cmp"
	"context"
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
	"godot-mcp/internal/refs"
	"godot-mcp/internal/workspace"
)

// References answers both who uses a file or a folder and what it uses. What is still used need not exist.
func References(_ context.Context, view workspace.View, in *api.ProjectReferencesGetInput) (*api.ProjectReferencesGetResult, error) {
	root, index := view.Root, refs.Of(view.Root)
	p, err := root.Resolve(in.Path)
	if err != nil {
		return nil, err
	}
	if scripts := index.Classes()[in.Path]; len(scripts) > 0 && !exists(root, p) {
		p = scripts[0]
	}
	page, err := newPage(in.Cursor, in.Limit)
	if err != nil {
		return nil, err
	}
	result := &api.ProjectReferencesGetResult{Path: p.String()}
	result.UID = api.NonEmpty(index.UID(p))
	usedBy := index.UsedBy(p)
	if !exists(root, p) {
		if result.Missing.SetTo(true); len(usedBy) == 0 {
			return nil, root.Missing(p)
		}
	}
	shown := func(all []refs.Reference) []api.FileReference {
		list := []api.FileReference{}
		for i := 0; i < len(all) && !page.full; i++ {
			if item := describe(root, index, all[i]); page.takes(&item) {
				list = append(list, item)
			}
		}
		return list
	}
	if in.Direction.Value != api.ProjectReferencesGetInputDirectionUses {
		result.TotalUsedBy, result.UsedBy = api.NewOptInt(len(usedBy)), shown(usedBy)
		for _, r := range index.MayUse(p) {
			result.Notes = append(result.Notes, fmt.Sprintf("%s may build the path from %q.", r.Place(), r.Written))
		}
	}
	if in.Direction.Value != api.ProjectReferencesGetInputDirectionUsedBy {
		uses := index.Uses(p)
		result.TotalUses, result.Uses = api.NewOptInt(len(uses)), shown(uses)
	}
	if result.Notes = few(result.Notes); root.Ignores(p) {
		result.Notes = append(result.Notes, "Godot ignores this path, so what it uses is not known.")
	}
	result.NextCursor = page.next()
	return result, nil
}

func describe(root *project.Root, index *refs.Index, r refs.Reference) api.FileReference {
	item := api.FileReference{From: r.From.String(), Kind: string(r.Kind), To: clip(targetOf(r), longestNote*4)}
	item.Line = knownLine(r.Line)
	if r.Written != targetOf(r) {
		item.Written.SetTo(clip(r.Written, longestNote*4))
	}
	if !r.Built && isMissing(root, index, r) {
		item.Missing.SetTo(true)
	}
	return item
}

func targetOf(r refs.Reference) string {
	if r.To == "" {
		return cmp.Or(r.Written, r.UID)
	}
	return r.To.String()
}

// isMissing takes what an import makes to be there, as Godot imports before it loads.
func isMissing(root *project.Root, index *refs.Index, r refs.Reference) bool {
	return r.To == "" || !exists(root, r.To) && !index.Generated(r.To)
}

func exists(root *project.Root, p project.Path) bool {
	if root.Snapshot().Has(p) {
		return true
	}
	_, err := root.Stat(p)
	return !project.IsMissing(err)
}
