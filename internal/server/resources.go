package server

import (
	"context"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/yosida95/uritemplate/v3"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
)

const plainText = "text/plain"

func (s *Server) addResources(server *mcp.Server) {
	for _, resource := range registry.Resources {
		template := uritemplate.MustNew(resource.URI)
		read := func(ctx context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			uri, arguments := request.Params.URI, map[string]any{}
			for name, value := range template.Match(uri) {
				arguments[name] = value.String()
			}
			result, err := s.readFor(ctx, resource.Tool, arguments)
			if err != nil {
				return nil, protocolError(err, uri)
			}
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: plainText, Text: result.Text}}}, nil
		}
		if len(template.Varnames()) == 0 {
			server.AddResource(&mcp.Resource{URI: resource.URI, Name: resource.Name, Description: resource.Description, MIMEType: plainText}, read)
		} else {
			server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: resource.URI, Name: resource.Name, Description: resource.Description, MIMEType: plainText}, read)
		}
	}
	server.AddReceivingMiddleware(s.listScenes)
}

// readFor calls a tool for a resource, which the choice of toolsets does not hide.
func (s *Server) readFor(ctx context.Context, name string, arguments map[string]any) (registry.Result, error) {
	tool, _ := Lookup(name)
	encoded, _ := json.Marshal(arguments)
	reader := s.newClient()
	reader.gate.Store(&Gate{Profile: s.gate.Profile})
	return reader.call(ctx, tool, encoded)
}

// listScenes puts the project's scenes after the fixed resources, a page at a time.
func (s *Server) listScenes(next mcp.MethodHandler) mcp.MethodHandler {
	prefix, _, _ := strings.Cut(registry.ResourceScene.URI, "{")
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		listing, ok := request.(*mcp.ListResourcesRequest)
		if !ok {
			return next(ctx, method, request)
		}
		arguments := map[string]any{"glob": "*.tscn"}
		later := listing.Params != nil && listing.Params.Cursor != ""
		if later {
			arguments["cursor"], listing.Params.Cursor = listing.Params.Cursor, ""
		}
		result, err := next(ctx, method, request)
		if err != nil {
			return nil, err
		}
		list := result.(*mcp.ListResourcesResult)
		var scenes api.ProjectFilesListResult
		page, err := s.readFor(ctx, contract.ToolProjectFilesList, arguments)
		if err == nil {
			err = json.Unmarshal(page.Structured, &scenes)
		}
		// The first page stands without a project: reading its resource says what is wrong.
		if later {
			if list.Resources = []*mcp.Resource{}; err != nil {
				return nil, protocolError(err, "")
			}
		}
		for _, scene := range scenes.Files {
			path := strings.TrimPrefix(scene.Path, "res://")
			uri := prefix + (&url.URL{Path: path}).EscapedPath()
			list.Resources = append(list.Resources, &mcp.Resource{URI: uri, Name: path, MIMEType: plainText})
		}
		list.NextCursor = scenes.NextCursor.Value
		return list, nil
	}
}

// protocolError is for the requests whose results cannot carry an error.
func protocolError(err error, uri string) error {
	refusal := &jsonrpc.Error{Code: jsonrpc.CodeInternalError}
	switch fault.From(err).Code {
	case contract.CodeNotFound:
		refusal = mcp.ResourceNotFoundError(uri).(*jsonrpc.Error) //nolint:errorlint // It is not wrapped.
	case contract.CodeInvalidInput, contract.CodePermissionDenied:
		refusal.Code = jsonrpc.CodeInvalidParams
	default:
	}
	refusal.Message = err.Error()
	return refusal
}
