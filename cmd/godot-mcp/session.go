package main

import (
	"context"
	"encoding/json"
	"log/slog"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/server"
	"godot-mcp/internal/tools"
	"godot-mcp/internal/workspace"
)

// session wires the parts together for one run of the command.
type session struct {
	config    workspace.Config
	gate      server.Gate
	workspace *workspace.Workspace
	server    *server.Server
}

func newSession(config workspace.Config, gate server.Gate) *session {
	config.Profile = gate.Profile
	w := workspace.New(config)
	s := &session{config: config, gate: gate, workspace: w, server: server.New(gate, tools.New(w), server.WithEngine(w.Engine()), server.Sharing(w))}
	w.Engine().Prefer(s.declaredMinor)
	return s
}

// unrestricted is a second session, for a command whose own work --profile and --toolsets do not bound.
func (s *session) unrestricted() *session {
	return newSession(s.config, server.Gate{Profile: contract.ProfileEditor})
}

func (s *session) close() error {
	s.server.Close()
	return s.workspace.Close()
}

// declaredMinor keeps away from the workspace, which waits for the search for Godot when it closes.
func (s *session) declaredMinor() int {
	dir, err := project.Find(s.config.Project, s.config.WorkDir)
	if err != nil {
		return engine.AnyVersion
	}
	root, err := project.Open(dir)
	if err != nil {
		return engine.AnyVersion
	}
	defer root.Close()
	if _, minor, ok := root.GodotVersion(); ok {
		return minor
	}
	return engine.AnyVersion
}

// call waits for a tool, and shows its progress meanwhile.
func (s *session) call(ctx context.Context, tool *registry.Tool, arguments []byte) (registry.Result, error) {
	ctx, erase := showingProgress(ctx)
	defer erase()
	return s.server.Call(ctx, tool, arguments)
}

// ask calls a tool, and decodes its result unless into is nil.
func (s *session) ask(ctx context.Context, name string, arguments map[string]any, into any) error {
	tool, err := server.Lookup(name)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return err
	}
	result, err := s.call(ctx, tool, encoded)
	if err != nil || into == nil {
		return err
	}
	return json.Unmarshal(result.Structured, into)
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
