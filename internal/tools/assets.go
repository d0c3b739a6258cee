package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/asset"
	"godot-mcp/internal/files"
)

func (h *Handlers) AssetPut(ctx context.Context, in *api.AssetPutInput) (*api.WriteResult, error) {
	if asset.IsChunk(in) {
		return asset.PutChunk(ctx, h.workspace, requestOf(ctx), in)
	}
	return write(ctx, h, asset.Put, in)
}

func (h *Handlers) AssetStatus(ctx context.Context, in *api.AssetStatusInput) (*api.AssetStatusResult, error) {
	return read(ctx, h, asset.Status, in)
}

func (h *Handlers) AssetDelete(ctx context.Context, in *api.AssetDeleteInput) (*api.WriteResult, error) {
	return write(ctx, h, files.Delete, (*api.FileDeleteInput)(in))
}

func (h *Handlers) AssetImportPatch(ctx context.Context, in *api.AssetImportPatchInput) (*api.WriteResult, error) {
	return write(ctx, h, asset.PatchImport, in)
}
