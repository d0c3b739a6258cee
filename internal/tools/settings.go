package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/scaffold"
	"godot-mcp/internal/settings"
)

func (h *Handlers) ProjectSettingsGet(ctx context.Context, in *api.ProjectSettingsGetInput) (*api.ProjectSettingsGetResult, error) {
	return read(ctx, h, settings.Get, in)
}

func (h *Handlers) ProjectSettingsPatch(ctx context.Context, in *api.ProjectSettingsPatchInput) (*api.WriteResult, error) {
	return write(ctx, h, settings.Patch, in)
}

func (h *Handlers) ProjectCreate(ctx context.Context, in *api.ProjectCreateInput) (*api.WriteResult, error) {
	return h.workspace.Create(ctx, requestOf(ctx), in.Folder.Value, func(root *project.Root) (journal.Plan, error) {
		return scaffold.Create(ctx, h.workspace.ViewOf(root), in)
	})
}
