package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"

	"godot-mcp/internal/server"
)

// tokenVariable is no flag, since other users can read a command line.
const tokenVariable = "GODOT_MCP_TOKEN"

type serveCommand struct {
	HTTP            string `placeholder:"127.0.0.1:PORT" help:"Serve streamable HTTP on this loopback address. The bearer token is GODOT_MCP_TOKEN, else a new one."`
	NoToken         bool   `help:"With --http, let in any program on this machine."`
	DynamicToolsets bool   `help:"Start with few tools, and let the client turn toolsets on and off."`
}

func (serveCommand) Help() string {
	return examples("godot-mcp serve --project ~/games/pong --profile full", "godot-mcp serve --http 127.0.0.1:8765")
}

func (c serveCommand) Run(ctx context.Context, s *session) error {
	_, err := s.workspace.View()
	warn(err)
	if c.HTTP == "" {
		if isTerminal(os.Stdin) {
			fmt.Fprintln(os.Stderr, "Serving MCP on stdin. An MCP client starts this itself: see godot-mcp setup, or godot-mcp --help.")
		}
		s.server.StandBy()
		return s.server.ServeStream(ctx, os.Stdin, os.Stdout)
	}
	listener, err := server.ListenLoopback(c.HTTP)
	if err != nil {
		return err
	}
	token, needs := c.token()
	s.server.StandBy()
	// A script goes on once it has read the address, and its first command must find this the owner.
	s.server.TakeSeat(ctx)
	fmt.Fprintf(os.Stderr, "Serving MCP at http://%s/mcp\n%s\n", listener.Addr(), needs)
	return s.server.ServeListener(ctx, listener, token)
}

func (c serveCommand) token() (token, needs string) {
	token = os.Getenv(tokenVariable)
	// A game that the server starts has no use for it.
	os.Unsetenv(tokenVariable)
	switch {
	case c.NoToken:
		return "", "It needs no token, so any program on this machine can use it."
	case token != "":
		return token, "Authorization: Bearer $" + tokenVariable
	}
	token = rand.Text()
	return token, "Authorization: Bearer " + token
}
