package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/transaction"
	"godot-mcp/internal/workspace"
)

type (
	checkerKey struct{}
	stepKey    struct{}
)

// WithSteps gives a transaction the checks that its caller's direct calls would get.
func WithSteps(ctx context.Context, check transaction.Checker) context.Context {
	return context.WithValue(ctx, checkerKey{}, check)
}

// AsStep makes a handler's write hand its planner to take, and leave the journal alone. A handler
// that writes in some other way finds a dry run.
func AsStep(ctx context.Context, tool string, take func(journal.Planner) error) context.Context {
	return context.WithValue(WithRequest(ctx, journal.Request{Tool: tool, DryRun: true}), stepKey{}, take)
}

func stepOf(ctx context.Context) func(journal.Planner) error {
	take, _ := ctx.Value(stepKey{}).(func(journal.Planner) error)
	return take
}

func (h *Handlers) TransactionApply(ctx context.Context, in *api.TransactionApplyInput) (*api.WriteResult, error) {
	return write(ctx, h, func(ctx context.Context, view workspace.View, in *api.TransactionApplyInput) (journal.Plan, error) {
		return transaction.Plan(ctx, view.Root, in, ctx.Value(checkerKey{}).(transaction.Checker))
	}, in)
}
