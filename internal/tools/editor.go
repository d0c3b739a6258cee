package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/editor"
	"godot-mcp/internal/install"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// readEditor is read for a service that asks the editor.
func readEditor[In, Out any](ctx context.Context, h *Handlers, answer service[In, *Out], in *In) (*Out, error) {
	if err := h.workspace.MeetEditors(ctx); err != nil {
		return nil, err
	}
	return read(ctx, h, answer, in)
}

// delegate is write for a service that may leave the work to the editor.
func delegate[In any](
	ctx context.Context, h *Handlers, plan func(context.Context, workspace.View, *In) (journal.Plan, *journal.Errand, error), in *In,
) (*api.WriteResult, error) {
	if stepOf(ctx) != nil {
		return &api.WriteResult{}, nil // it gives no plan, so the transaction refuses it
	}
	writes, err := h.workspace.Journal()
	if err == nil && !requestOf(ctx).DryRun {
		err = h.workspace.MeetEditors(ctx)
	}
	if err != nil {
		return nil, err
	}
	return writes.Delegate(ctx, requestOf(ctx), func(root *project.Root) (journal.Plan, *journal.Errand, error) {
		return plan(ctx, h.workspace.ViewOf(root), in)
	})
}

func (h *Handlers) EditorStatusGet(ctx context.Context, in *api.EditorStatusGetInput) (*api.EditorStatusGetResult, error) {
	return readEditor(ctx, h, editor.Status, in)
}

func (h *Handlers) EditorSceneTreeGet(ctx context.Context, in *api.EditorSceneTreeGetInput) (*api.EditorSceneTreeGetResult, error) {
	return readEditor(ctx, h, editor.Tree, in)
}

func (h *Handlers) EditorTypesGet(ctx context.Context, in *api.EditorTypesGetInput) (*api.EditorTypesGetResult, error) {
	return readEditor(ctx, h, editor.Types, in)
}

func (h *Handlers) EditorLogsGet(ctx context.Context, in *api.EditorLogsGetInput) (*api.EditorLogsGetResult, error) {
	return readEditor(ctx, h, editor.Logs, in)
}

func (h *Handlers) EditorSceneOpen(ctx context.Context, in *api.EditorSceneOpenInput) (*api.WriteResult, error) {
	return delegate(ctx, h, editor.Open, in)
}

func (h *Handlers) EditorSceneSave(ctx context.Context, in *api.EditorSceneSaveInput) (*api.WriteResult, error) {
	return delegate(ctx, h, editor.Save, in)
}

func (h *Handlers) EditorSelectionSet(ctx context.Context, in *api.EditorSelectionSetInput) (*api.WriteResult, error) {
	return delegate(ctx, h, editor.Select, in)
}

func (h *Handlers) EditorUndo(ctx context.Context, in *api.EditorUndoInput) (*api.WriteResult, error) {
	return delegate(ctx, h, editor.Undo, in)
}

func (h *Handlers) EditorRedo(ctx context.Context, in *api.EditorRedoInput) (*api.WriteResult, error) {
	return delegate(ctx, h, editor.Redo, in)
}

func (h *Handlers) EditorAddonReload(ctx context.Context, in *api.EditorAddonReloadInput) (*api.WriteResult, error) {
	return delegate(ctx, h, editor.Reload, in)
}

func (h *Handlers) EditorAddonStatus(ctx context.Context, in *api.EditorAddonStatusInput) (*api.EditorAddonStatusResult, error) {
	return read(ctx, h, install.Status, in)
}

func (h *Handlers) EditorAddonInstall(ctx context.Context, in *api.EditorAddonInstallInput) (*api.WriteResult, error) {
	return write(ctx, h, install.Install, in)
}

func (h *Handlers) EditorAddonUpdate(ctx context.Context, in *api.EditorAddonUpdateInput) (*api.WriteResult, error) {
	return write(ctx, h, install.Update, in)
}

func (h *Handlers) EditorAddonRemove(ctx context.Context, in *api.EditorAddonRemoveInput) (*api.WriteResult, error) {
	return write(ctx, h, install.Remove, in)
}
