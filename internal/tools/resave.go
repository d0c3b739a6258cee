package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/resource"
)

func (h *Handlers) ResourceUpdate(ctx context.Context, in *api.ResourceUpdateInput) (*api.WriteResult, error) {
	return write(ctx, h, resource.Update, in)
}

func (h *Handlers) ProjectUIDUpdate(ctx context.Context, in *api.ProjectUidUpdateInput) (*api.WriteResult, error) {
	return write(ctx, h, resource.UpdateUID, in)
}
