package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

type recoverCommand struct {
	Transaction string `arg:"" optional:"" help:"The quarantined transaction to resolve."`
	Resolution  string `arg:"" optional:"" help:"keep the files as they are, rollback to before the write, or complete it."`
}

func (c recoverCommand) Run(ctx context.Context, s *session) error {
	if c.Transaction != "" {
		arguments, err := json.Marshal(map[string]any{"transactionId": c.Transaction, "resolution": c.Resolution, contract.FieldConfirm: true})
		if err != nil {
			return err
		}
		return callCommand{Tool: contract.ToolJournalResolve, Arguments: string(arguments)}.Run(ctx, s)
	}
	err := s.settle(ctx)
	if fault.Is(err, contract.CodeQuarantined) {
		return errors.Join(err, errors.New("From a shell: godot-mcp recover TRANSACTION keep|rollback|complete")) //nolint:staticcheck // It is a sentence for a person.
	} else if err != nil {
		return err
	}
	_, err = fmt.Println("No write is unfinished.")
	return err
}
