// Package server stands in front of the handlers. It gates, validates and checks the safety of
// every call, from any transport.
package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/present"
	"godot-mcp/internal/relay"
	"godot-mcp/internal/tools"
	"godot-mcp/internal/workspace"
)

// Server answers tool calls.
type Server struct {
	gate    Gate
	handler api.Handler
	engine  *engine.Engine // nil holds no tool to its lowest Godot
	jobs    jobs
	parcels parcels

	// Without a seat, every call runs in this process.
	seat       *relay.Seat
	workspace  *workspace.Workspace
	standingBy bool
	playedAt   atomic.Pointer[relay.Link]
}

// Option adds to what a server does.
type Option func(*Server)

// WithEngine refuses the tools that the engine's Godot is too old for.
func WithEngine(e *engine.Engine) Option { return func(s *Server) { s.engine = e } }

// New returns a server that lets calls through gate to handler.
func New(gate Gate, handler api.Handler, options ...Option) *Server {
	s := &Server{gate: gate, handler: handler}
	for _, option := range options {
		option(s)
	}
	return s
}

// Call runs one tool and waits for it, however long it takes. Its error is always a *fault.Error.
func (s *Server) Call(ctx context.Context, tool *registry.Tool, arguments []byte) (registry.Result, error) {
	return s.newClient().call(ctx, tool, arguments)
}

// call is a tool call that has passed its checks.
type call struct {
	tool    *registry.Tool
	gate    Gate
	request journal.Request
	// canonical gives the arguments that the handler gets. A call that is relayed needs none.
	canonical func() []byte
}

func check(gate Gate, tool *registry.Tool, arguments []byte) (*call, error) {
	if err := gate.admit(tool); err != nil {
		return nil, err
	}
	fields, err := checkArguments(tool, arguments)
	if err != nil {
		return nil, err
	}
	request, err := takeRequest(tool, fields)
	if err != nil {
		return nil, err
	}
	canonical := sync.OnceValue(func() []byte { return encodeJSON(fields, len(arguments)) })
	return &call{tool: tool, gate: gate, request: request, canonical: canonical}, nil
}

// run hands a call to its handler, in this process.
func (s *Server) run(ctx context.Context, c *call) (registry.Result, error) {
	if err := s.requireGodot(ctx, c.tool); err != nil {
		return registry.Result{}, err
	}
	request := c.request
	if request.Digest = sync.OnceValue(c.digest); len(c.canonical()) >= smallestParcel {
		go request.Digest()
	}
	ctx = tools.WithSteps(ctx, s.stepsOf(c))
	return c.tool.Invoke(tools.WithRequest(ctx, request), s.handler, present.Text{}, c.canonical())
}

// digest is the same for equal arguments, however they were spelt. The journal stores it.
func (c *call) digest() string {
	sum := sha256.New()
	sum.Write([]byte(c.tool.ID))
	sum.Write(c.canonical())
	return hex.EncodeToString(sum.Sum(nil))
}

// requireGodot leaves a missing Godot to the tool, which may not need one for this call.
func (s *Server) requireGodot(ctx context.Context, tool *registry.Tool) error {
	minor, _ := strconv.Atoi(strings.TrimPrefix(tool.Godot, "4."))
	if minor == 0 || s.engine == nil {
		return nil
	}
	if godot, err := s.engine.Godot(ctx); err == nil && godot.Minor < minor {
		return fault.Unsupported("%s needs Godot %s or newer, and %s is %s", tool.Name, tool.Godot, godot.Path, godot.Version).
			Next("Ask the user to install a newer Godot, and to name it with --godot PATH.")
	}
	return nil
}

// contain is deferred by each way in. It turns a panic into an error, and any error into a fault.
func contain(tool string, err *error) {
	if cause := recover(); cause != nil {
		slog.Error("a tool panicked", "tool", tool, "cause", cause, "stack", string(debug.Stack()))
		*err = fmt.Errorf("%s panicked: %v", tool, cause)
	}
	if *err != nil {
		*err = clipped(fault.From(*err).Advised())
	}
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
