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

// Version is that of the binary, as the Go toolchain stamped it.
func Version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func (s *Server) mcpServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "godot-mcp", Version: Version()}, &mcp.ServerOptions{
		Instructions: contract.Instructions,
		// The list is fixed at start, and the server sends no log messages.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	for _, tool := range s.gate.Offered() {
		tool.Register(server, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return s.callTool(ctx, tool, request), nil
		})
	}
	server.AddReceivingMiddleware(s.routeUnlistedNames)
	return server
}

// routeUnlistedNames lets a call use a dotted id, and tells one to a gated tool how to get it.
func (s *Server) routeUnlistedNames(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		call, ok := request.(*mcp.CallToolRequest)
		if !ok || call.Params == nil {
			return next(ctx, method, request)
		}
		tool, err := Lookup(call.Params.Name)
		if err != nil {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
		}
		if err := s.gate.admit(tool); err != nil {
			return errorResult(err), nil
		}
		call.Params.Name = tool.Name
		return next(ctx, method, request)
	}
}

func (s *Server) callTool(ctx context.Context, tool *registry.Tool, request *mcp.CallToolRequest) *mcp.CallToolResult {
	result, err := s.newClient().callWithinLimit(notifyingProgress(ctx, request), tool, request.Params.Arguments)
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
