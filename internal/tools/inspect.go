package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/inspect"
)

func (h *Handlers) ProjectReferencesGet(ctx context.Context, in *api.ProjectReferencesGetInput) (*api.ProjectReferencesGetResult, error) {
	return read(ctx, h, inspect.References, in)
}

func (h *Handlers) ProjectSearch(ctx context.Context, in *api.ProjectSearchInput) (*api.ProjectSearchResult, error) {
	return read(ctx, h, inspect.Search, in)
}

func (h *Handlers) ProjectCheck(ctx context.Context, in *api.ProjectCheckInput) (*api.ProjectCheckResult, error) {
	return read(ctx, h, inspect.Check, in)
}
