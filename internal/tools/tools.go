// Package tools has one handler for each tool. A handler only delegates to a service.
package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// Handlers implements every tool of the spec.
type Handlers struct{ workspace *workspace.Workspace }

var _ api.Handler = (*Handlers)(nil)

// New returns the handlers of one workspace.
func New(w *workspace.Workspace) *Handlers { return &Handlers{workspace: w} }

type requestKey struct{}

// WithRequest gives a handler's write its identity, and says whether it is a dry run.
func WithRequest(ctx context.Context, request journal.Request) context.Context {
	return context.WithValue(ctx, requestKey{}, request)
}

func requestOf(ctx context.Context) journal.Request { return ctx.Value(requestKey{}).(journal.Request) }

// service turns a tool's input into an answer, or into a plan.
type service[In, Out any] func(context.Context, workspace.View, *In) (Out, error)

func read[In, Out any](ctx context.Context, h *Handlers, answer service[In, *Out], in *In) (*Out, error) {
	view, err := h.workspace.View()
	if err != nil {
		return nil, err
	}
	return answer(ctx, view, in)
}

func write[In any](ctx context.Context, h *Handlers, plan service[In, journal.Plan], in *In) (*api.WriteResult, error) {
	planner := func(root *project.Root) (journal.Plan, error) { return plan(ctx, h.workspace.ViewOf(root), in) }
	if take := stepOf(ctx); take != nil {
		return &api.WriteResult{}, take(planner)
	}
	writes, err := h.workspace.Journal()
	if err != nil {
		return nil, err
	}
	return writes.Write(ctx, requestOf(ctx), planner)
}
