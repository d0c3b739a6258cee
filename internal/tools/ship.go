package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/export"
	"godot-mcp/internal/testrun"
	"godot-mcp/internal/workspace"
)

func (h *Handlers) ExportPresetPatch(ctx context.Context, in *api.ExportPresetPatchInput) (*api.WriteResult, error) {
	return write(ctx, h, export.PatchPreset, in)
}

func (h *Handlers) ExportRun(ctx context.Context, in *api.ExportRunInput) (*api.ExportRunResult, error) {
	writes, err := h.workspace.Journal()
	if err != nil {
		return nil, err
	}
	return read(ctx, h, func(ctx context.Context, view workspace.View, in *api.ExportRunInput) (*api.ExportRunResult, error) {
		return export.Run(ctx, view, writes, in)
	}, in)
}

func (h *Handlers) TestRun(ctx context.Context, in *api.TestRunInput) (*api.TestRunResult, error) {
	return read(ctx, h, testrun.Run, in)
}
