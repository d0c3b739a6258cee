package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

type recoverCommand struct {
	Transaction string `arg:"" optional:"" help:"The quarantined transaction to resolve."`
	Resolution  string `arg:"" optional:"" help:"keep the files as they are, rollback to before the write, or complete it."`
}

func (recoverCommand) Help() string {
	return examples("godot-mcp recover", "godot-mcp recover tx-12-9f3a rollback")
}

func (c recoverCommand) Run(ctx context.Context, s *session) error {
	if c.Transaction != "" {
		arguments, err := json.Marshal(map[string]any{"transactionId": c.Transaction, "resolution": c.Resolution, contract.FieldConfirm: true})
		if err != nil {
			return err
		}
		return callCommand{Tool: contract.ToolJournalResolve, Arguments: string(arguments)}.Run(ctx, s)
	}
	if err := s.quarantine(ctx); err != nil {
		return err
	}
	_, err := fmt.Println("No write is unfinished.")
	return err
}

// quarantine settles what can be, and returns the quarantine that is left, if any.
func (s *session) quarantine(ctx context.Context) error {
	const fromShell = "From a shell: godot-mcp recover TRANSACTION keep|rollback|complete"
	if err := s.settle(ctx); fault.Is(err, contract.CodeQuarantined) {
		return fault.From(err).Next("%s\n%s", fault.From(err).Advice, fromShell)
	} else if err != nil {
		return err
	}
	// Only the owner can settle, and it may be another process.
	var history api.JournalListResult
	if err := s.ask(ctx, contract.ToolJournalList, nil, &history); err != nil {
		return err
	}
	for _, write := range history.Transactions {
		if write.State == api.TransactionStateQuarantined {
			var paths []string
			for _, file := range write.Files {
				paths = append(paths, file.Path)
			}
			return fault.New(contract.CodeQuarantined, "%s (%s) was interrupted, and blocks writes. Its files: %s", write.TransactionId, write.Tool, strings.Join(paths, ", ")).
				Next(fromShell)
		}
	}
	return nil
}
