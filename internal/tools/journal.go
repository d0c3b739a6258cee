package tools

import (
	"context"

	"godot-mcp/gen/api"
)

func (h *Handlers) JournalList(ctx context.Context, in *api.JournalListInput) (*api.JournalListResult, error) {
	writes, err := h.workspace.Journal()
	if err != nil {
		return nil, err
	}
	return writes.List(ctx, in)
}

func (h *Handlers) JournalRevert(ctx context.Context, in *api.JournalRevertInput) (*api.WriteResult, error) {
	writes, err := h.workspace.Journal()
	if err != nil {
		return nil, err
	}
	return writes.Revert(ctx, requestOf(ctx), in)
}

func (h *Handlers) JournalResolve(ctx context.Context, in *api.JournalResolveInput) (*api.WriteResult, error) {
	writes, err := h.workspace.Journal()
	if err != nil {
		return nil, err
	}
	return writes.Resolve(ctx, requestOf(ctx), in)
}
