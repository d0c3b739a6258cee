package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/files"
)

func (h *Handlers) FileGet(ctx context.Context, in *api.FileGetInput) (*api.FileGetResult, error) {
	return read(ctx, h, files.Get, in)
}

func (h *Handlers) FileCreate(ctx context.Context, in *api.FileCreateInput) (*api.WriteResult, error) {
	return write(ctx, h, files.Create, in)
}

func (h *Handlers) FilePatch(ctx context.Context, in *api.FilePatchInput) (*api.WriteResult, error) {
	return write(ctx, h, files.Patch, in)
}

func (h *Handlers) FileMove(ctx context.Context, in *api.FileMoveInput) (*api.WriteResult, error) {
	return write(ctx, h, files.Move, in)
}

func (h *Handlers) FileDelete(ctx context.Context, in *api.FileDeleteInput) (*api.WriteResult, error) {
	return write(ctx, h, files.Delete, in)
}
