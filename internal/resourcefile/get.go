// Package resourcefile has the tools for a resource that is a file of its own.
package resourcefile

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/animation"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/workspace"
)

// Get reads a page of a resource.
func Get(ctx context.Context, view workspace.View, in *api.ResourceGetInput) (*api.ResourceGetResult, error) {
	library, err := resource.NewLibrary(ctx, view)
	if err != nil {
		return nil, err
	}
	p, err := view.Root.Resolve(in.Path)
	if err != nil {
		return nil, err
	}
	file, err := library.OpenToShow(p)
	if err != nil {
		return nil, err
	}
	defer file.Shelve()
	main, err := file.MainResource()
	if err != nil {
		return nil, err
	}
	sum, err := file.SHA256()
	if err != nil {
		return nil, err
	}
	page, err := resource.NewPage(sum, in.Cursor)
	if err != nil {
		return nil, err
	}
	page.Alone = true
	result := &api.ResourceGetResult{Path: p.String(), SHA256: sum, Type: main.ClassName, UID: api.NonEmpty(view.Root.UIDOf(p)), Script: api.NonEmpty(main.ScriptPath())}
	if source := main.Script(); source != nil {
		result.ClassName = api.NonEmpty(source.ClassName)
	}
	if page.Wants() {
		result.Properties, result.Summarized = page.Properties(main, main.Layers(), 0)
	}
	if result.Animations, err = animation.Read(main, page); err != nil {
		return nil, err
	}
	page.Alone = false
	result.SubResources = page.SubResources(file, file.SubsUsedBy(main.Section))
	result.NextCursor = page.Next()
	return result, nil
}
