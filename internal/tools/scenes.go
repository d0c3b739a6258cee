package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/resourcefile"
	"godot-mcp/internal/scene"
)

func (h *Handlers) SceneTreeGet(ctx context.Context, in *api.SceneTreeGetInput) (*api.SceneTreeGetResult, error) {
	return read(ctx, h, scene.Tree, in)
}

func (h *Handlers) SceneCreate(ctx context.Context, in *api.SceneCreateInput) (*api.WriteResult, error) {
	return write(ctx, h, scene.Create, in)
}

func (h *Handlers) SceneBatchApply(ctx context.Context, in *api.SceneBatchApplyInput) (*api.WriteResult, error) {
	if stepOf(ctx) != nil {
		return write(ctx, h, scene.Apply, in)
	}
	return delegate(ctx, h, scene.ApplyAnywhere, in)
}

func (h *Handlers) ResourceGet(ctx context.Context, in *api.ResourceGetInput) (*api.ResourceGetResult, error) {
	return read(ctx, h, resourcefile.Get, in)
}

func (h *Handlers) ResourceCreate(ctx context.Context, in *api.ResourceCreateInput) (*api.WriteResult, error) {
	return write(ctx, h, resourcefile.Create, in)
}

func (h *Handlers) ResourceBatchApply(ctx context.Context, in *api.ResourceBatchApplyInput) (*api.WriteResult, error) {
	return write(ctx, h, resourcefile.Apply, in)
}
