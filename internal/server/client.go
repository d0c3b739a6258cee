package server

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
)

var errJobTooLong = fault.New(contract.CodeTimeout, "the call passed the limit of %d s on a job, and was stopped", contract.MaxJobSeconds).
	Next("Ask for less in one call.")

// client is the server as one connection sees it.
type client struct {
	server *Server
	gate   atomic.Pointer[Gate]
	// switching orders the changes to gate, and toolsChanged announces each.
	switching    sync.Mutex
	toolsChanged func()
}

var _ registry.Session = (*client)(nil)

// newClient returns one whose tool list is fixed.
func (s *Server) newClient() *client {
	c := &client{server: s}
	c.gate.Store(&Gate{Profile: s.gate.Profile, Toolsets: s.gate.Toolsets})
	return c
}

func (c *client) call(ctx context.Context, tool *registry.Tool, arguments []byte) (result registry.Result, err error) {
	defer contain(tool.Name, &err)
	checked, err := check(*c.gate.Load(), tool, arguments)
	if err != nil {
		return result, err
	}
	if tool.Runs == contract.PlaceSession {
		return tool.Answer(ctx, c, checked.canonical())
	}
	return c.server.route(ctx, checked, arguments)
}

// callWithinLimit answers before an MCP client gives up. A call that is not done by then goes on as a job.
func (c *client) callWithinLimit(ctx context.Context, tool *registry.Tool, arguments []byte) (registry.Result, error) {
	// Without job_get, a handle would be of no use.
	if jobGet, _ := Lookup(contract.ToolJobGet); tool.Runs == contract.PlaceSession || c.gate.Load().admit(jobGet) != nil {
		return c.call(ctx, tool, arguments)
	}
	j := startJob(ctx, tool, func(ctx context.Context) (registry.Result, error) {
		ctx, cancel := context.WithTimeoutCause(ctx, contract.MaxJobSeconds*time.Second, errJobTooLong)
		defer cancel()
		result, err := c.call(ctx, tool, arguments)
		if errors.Is(context.Cause(ctx), errJobTooLong) && (fault.Is(err, contract.CodeTimeout) || fault.Is(err, contract.CodeCancelled)) {
			err = errJobTooLong
		}
		return result, err
	})
	j.await(ctx)
	if ctx.Err() != nil {
		j.stop()
	}
	if j.finished() {
		return j.result, j.err
	}
	// An error is the one answer that needs no structured content, and it claims no success.
	id := c.server.jobs.keep(j)
	return registry.Result{}, fault.New(contract.CodeTimeout, "%s has not failed, but is still running after %d s, as %s%s", tool.Name, contract.MaxCallSeconds, id, j.doing()).
		Next("Do not repeat the call. %s", howToWait(id))
}
