package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/files"
	"godot-mcp/internal/overview"
)

func (h *Handlers) ProjectInfoGet(ctx context.Context, in *api.ProjectInfoGetInput) (*api.ProjectInfoGetResult, error) {
	return read(ctx, h, overview.Get, in)
}

func (h *Handlers) ProjectFilesList(ctx context.Context, in *api.ProjectFilesListInput) (*api.ProjectFilesListResult, error) {
	return read(ctx, h, files.List, in)
}
