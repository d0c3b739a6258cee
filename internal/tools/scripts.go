package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/analysis"
	"godot-mcp/internal/files"
	"godot-mcp/internal/manual"
)

func (h *Handlers) ScriptCreate(ctx context.Context, in *api.ScriptCreateInput) (*api.WriteResult, error) {
	return write(ctx, h, files.CreateScript, in)
}

func (h *Handlers) ScriptPatch(ctx context.Context, in *api.ScriptPatchInput) (*api.WriteResult, error) {
	return write(ctx, h, files.PatchScript, in)
}

func (h *Handlers) ScriptCheck(ctx context.Context, in *api.ScriptCheckInput) (*api.ScriptCheckResult, error) {
	return read(ctx, h, analysis.Check, in)
}

func (h *Handlers) ScriptOutlineGet(ctx context.Context, in *api.ScriptOutlineGetInput) (*api.ScriptOutlineGetResult, error) {
	return read(ctx, h, analysis.Outline, in)
}

// DocsGet serves Godot's own classes also before there is a project.
func (h *Handlers) DocsGet(ctx context.Context, in *api.DocsGetInput) (*api.DocsGetResult, error) {
	view, err := h.workspace.View()
	if err != nil {
		view = h.workspace.ViewOf(nil)
	}
	return manual.Get(ctx, view, in)
}
