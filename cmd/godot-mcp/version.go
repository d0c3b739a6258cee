package main

import (
	"context"
	"fmt"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/server"
)

type versionCommand struct{}

func (versionCommand) Run(ctx context.Context, s *session) error {
	godot, err := s.workspace.Engine().Godot(ctx)
	found := godot.Version + " at " + godot.Path
	if err != nil {
		found = "not found (" + fault.From(err).Message + ")"
	}
	_, err = fmt.Printf("godot-mcp %s\ntool contract %s\nbridge protocol %d\nGodot %s\n", server.Version(), contract.Version, contract.BridgeVersion, found)
	return err
}
