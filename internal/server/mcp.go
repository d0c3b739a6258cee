package server

import (
	"context"
	"net/http"
	"runtime/debug"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/progress"
)

// release is set by the linker in a release build.
var release string

// Version is that of the binary: the release, or what the Go toolchain stamped.
func Version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// statelessRevision is the first revision of MCP without sessions, in which no call may change the
// tool list. Revisions are dates, so they compare as text.
const statelessRevision = "2026-07-28"

// connection is the MCP side of one session.
type connection struct {
	// dynamic is nil unless the gate is.
	fixed, dynamic *client
}

// clientFor chooses by the request, since a connection's revision is not known beforehand.
func (c *connection) clientFor(request interface{ ProtocolVersion() string }) *client {
	if c.dynamic == nil || request.ProtocolVersion() >= statelessRevision {
		return c.fixed
	}
	return c.dynamic
}

func (s *Server) mcpServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "godot-mcp", Version: Version()}, &mcp.ServerOptions{
		Instructions: contract.Instructions,
		// The server sends no log messages.
		Capabilities: &mcp.ServerCapabilities{
			Tools:     &mcp.ToolCapabilities{ListChanged: s.gate.Dynamic},
			Resources: &mcp.ResourceCapabilities{},
			Prompts:   &mcp.PromptCapabilities{},
		},
	})
	c, widest := &connection{fixed: s.newClient()}, s.gate
	if widest.Dynamic {
		widest.Toolsets = nil
		// The SDK announces a change whenever a tool is registered, even again.
		c.dynamic = s.newDynamicClient(func() { c.register(server, switchingTool()) })
	}
	for _, tool := range widest.Offered() {
		c.register(server, tool)
	}
	server.AddReceivingMiddleware(s.parcels.unwrapping, c.listTools, c.routeUnlistedNames)
	s.addResources(server)
	s.addPrompts(server)
	return server
}

func (c *connection) register(server *mcp.Server, tool *registry.Tool) {
	tool.Register(server, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return c.callTool(ctx, tool, request), nil
	})
}

// listTools describes in full those of the registered tools that the client has on.
func (c *connection) listTools(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if listing, ok := request.(*mcp.ListToolsRequest); ok && err == nil {
			gate, list := c.clientFor(listing).gate.Load(), result.(*mcp.ListToolsResult)
			registered := list.Tools
			list.Tools = []*mcp.Tool{}
			for _, named := range registered {
				if tool, _ := Lookup(named.Name); gate.admit(tool) == nil {
					list.Tools = append(list.Tools, tool.Listed())
				}
			}
		}
		return result, err
	}
}

// routeUnlistedNames lets a call use a dotted id, and tells one to a gated tool how to get it.
func (c *connection) routeUnlistedNames(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		call, ok := request.(*mcp.CallToolRequest)
		if !ok || call.Params == nil {
			return next(ctx, method, request)
		}
		tool, err := Lookup(call.Params.Name)
		if err != nil {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
		}
		if err := c.clientFor(call).gate.Load().admit(tool); err != nil {
			return errorResult(err), nil
		}
		call.Params.Name = tool.Name
		return next(ctx, method, request)
	}
}

func (c *connection) callTool(ctx context.Context, tool *registry.Tool, request *mcp.CallToolRequest) *mcp.CallToolResult {
	result, err := c.clientFor(request).callWithinLimit(notifyingProgress(ctx, request), tool, request.Params.Arguments)
	if err != nil {
		return errorResult(err)
	}
	reply := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: result.Text}}}
	if tool.OutputSchema != "" {
		reply.StructuredContent = result.Structured
	}
	for _, image := range result.Images {
		reply.Content = append(reply.Content, &mcp.ImageContent{Data: image, MIMEType: http.DetectContentType(image)})
	}
	return reply
}

// notifyingProgress sends a call's reports to a client that has asked for them.
func notifyingProgress(ctx context.Context, request *mcp.CallToolRequest) context.Context {
	token := request.Params.GetProgressToken()
	if token == nil {
		return ctx
	}
	var sent atomic.Int64
	return progress.Listen(ctx, func(message string) {
		// A client that has gone ends the call by itself.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Message: message, Progress: float64(sent.Add(1))})
	})
}

func errorResult(err error) *mcp.CallToolResult {
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: err.Error()}}}
}
