// Package server stands in front of the handlers. Every call, from any transport, passes through
// Server.Call, which gates it, validates it and checks its safety.
package server

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/present"
	"godot-mcp/internal/project"
	"godot-mcp/internal/tools"
)

// Server answers tool calls.
type Server struct {
	gate    Gate
	handler api.Handler
}

// New returns a server that lets calls through gate to handler.
func New(gate Gate, handler api.Handler) *Server {
	return &Server{gate: gate, handler: handler}
}

// Call runs one tool. Its error is always a *fault.Error.
func (s *Server) Call(ctx context.Context, tool *registry.Tool, arguments []byte) (result registry.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a tool panicked", "tool", tool.Name, "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("%s panicked: %v", tool.Name, cause)
		}
		if err != nil {
			err = clipped(fault.From(err))
		}
	}()
	if err := s.gate.admit(tool); err != nil {
		return result, err
	}
	fields, err := checkArguments(tool, arguments)
	if err != nil {
		return result, err
	}
	request, err := takeRequest(tool, fields)
	if err != nil {
		return result, err
	}
	// Marshalling sorts the keys, so equal arguments have one digest however they were spelt.
	canonical, err := json.Marshal(fields)
	if err != nil {
		return result, err
	}
	request.Digest = project.Sum(append([]byte(tool.ID), canonical...))

	ctx, cancel := context.WithTimeout(ctx, contract.MaxCallSeconds*time.Second)
	defer cancel()
	return tool.Invoke(tools.WithRequest(ctx, request), s.handler, present.Text{}, canonical)
}

// takeRequest removes the fields that belong to the safety class, and checks them.
func takeRequest(tool *registry.Tool, fields map[string]any) (journal.Request, error) {
	request := journal.Request{Tool: tool.Name}
	if request.DryRun = take[bool](fields, contract.FieldDryRun); request.DryRun {
		fields[contract.FieldDryRun] = true // A planner may report more in a dry run.
	}
	request.IdempotencyID = take[string](fields, contract.FieldIdempotencyId)
	if confirmed := take[bool](fields, contract.FieldConfirm); tool.Safety == contract.SafetyDestructive && !confirmed && !request.DryRun {
		return request, fault.Denied("%s is destructive, and was not confirmed", tool.Name).
			Next("Repeat the call with %s: true, or preview it with %s: true.", contract.FieldConfirm, contract.FieldDryRun)
	}
	return request, nil
}

func take[T any](fields map[string]any, name string) T {
	value, _ := fields[name].(T)
	delete(fields, name)
	return value
}

// clipped keeps an error that quotes a huge argument within the limit on a result.
func clipped(err *fault.Error) *fault.Error {
	clip := func(text string) string {
		const kept = contract.MaxResultChars / 5
		if len(text) <= 2*kept {
			return text
		}
		return strings.ToValidUTF8(text[:kept]+" … "+text[len(text)-kept:], "")
	}
	short := *err
	short.Message, short.Advice = clip(err.Message), clip(err.Advice)
	return &short
}
