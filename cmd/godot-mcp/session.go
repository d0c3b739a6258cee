package main

import (
	"context"
	"log/slog"

	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/server"
	"godot-mcp/internal/tools"
	"godot-mcp/internal/workspace"
)

// session wires the parts together for one run of the command.
type session struct {
	gate      server.Gate
	workspace *workspace.Workspace
	server    *server.Server
}

func newSession(line *commandLine) *session {
	gate := line.gate()
	w := workspace.New(workspace.Config{Project: line.Project, Godot: line.Godot, WorkDir: ".", Profile: gate.Profile})
	return &session{gate: gate, workspace: w, server: server.New(gate, tools.New(w), server.WithEngine(w.Engine()), server.Sharing(w))}
}

func (s *session) close() error {
	s.server.Close()
	return s.workspace.Close()
}

// call waits for a tool, and shows its progress meanwhile.
func (s *session) call(ctx context.Context, tool *registry.Tool, arguments []byte) (registry.Result, error) {
	ctx, erase := showingProgress(ctx)
	defer erase()
	return s.server.Call(ctx, tool, arguments)
}

// settle finishes or undoes what a dead process left half done, before anything reads the project.
func (s *session) settle(ctx context.Context) error {
	writes, err := s.workspace.Journal()
	if err != nil {
		return err
	}
	return writes.Settle(ctx)
}

// warn reports a problem that each call will report again, with more at stake.
func warn(err error) {
	if err != nil {
		problem := fault.From(err)
		slog.Warn(problem.Message, "next", problem.Advice)
	}
}
