// Package mcptest drives the server as a client does, over MCP.
package mcptest

import (
	"encoding/json"
	"io"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/server"
	"godot-mcp/internal/tools"
	"godot-mcp/internal/workspace"
)

// Args are a call's arguments.
type Args = map[string]any

// Tagged builds a tagged value.
func Tagged(valueType string, value any) Args { return Args{"type": valueType, "value": value} }

// Client is a connection to a server. It holds every result to the rules that all tools share.
type Client struct {
	*Project
	Session *mcp.ClientSession
}

// For returns the same connection for a subtest.
func (c *Client) For(t testing.TB) *Client {
	return &Client{Project: c.Project.For(t), Session: c.Session}
}

// Option changes how the server is started.
type Option func(*workspace.Config)

// WithGodot names the engine. Without it the server finds none, whatever the machine has.
func WithGodot(path string) Option { return func(c *workspace.Config) { c.Godot = path } }

// WithProfile replaces the default profile.
func WithProfile(profile contract.Profile) Option {
	return func(c *workspace.Config) { c.Profile = profile }
}

// Serve starts a server on the project, in this process, until the test ends.
func (p *Project) Serve(options ...Option) *Client {
	p.t.Helper()
	config := workspace.Config{Project: p.Dir, WorkDir: p.Dir, Godot: NoGodot, Profile: contract.ProfileEditor}
	for _, option := range options {
		option(&config)
	}
	w := workspace.New(config)
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- server.New(server.Gate{Profile: config.Profile}, tools.New(w)).ServeStream(p.t.Context(), serverIn, serverOut)
		serverOut.Close()
	}()
	p.t.Cleanup(func() {
		if err := <-done; err != nil {
			p.t.Error(err)
		}
		if err := w.Close(); err != nil {
			p.t.Error(err)
		}
	})
	return p.Connect(&mcp.IOTransport{Reader: clientIn, Writer: clientOut})
}

// Connect speaks to a server that the transport reaches.
func (p *Project) Connect(transport mcp.Transport) *Client {
	p.t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "mcptest", Version: "1"}, nil).Connect(p.t.Context(), transport, nil)
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = session.Close() })
	return &Client{Project: p, Session: session}
}

// Result is what a call returned.
type Result struct {
	t       testing.TB
	IsError bool
	Text    string
	JSON    []byte
	Images  [][]byte
}

// Try makes a call that may fail. Arguments are Args, or JSON in a string.
func (c *Client) Try(tool string, arguments any) Result {
	c.t.Helper()
	if text, ok := arguments.(string); ok {
		arguments = json.RawMessage(text)
	}
	reply, err := c.Session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	result := Result{t: c.t, IsError: reply.IsError, Text: reply.Content[0].(*mcp.TextContent).Text}
	for _, content := range reply.Content[1:] {
		result.Images = append(result.Images, content.(*mcp.ImageContent).Data)
	}
	structured := !reply.IsError && c.outputSchema(tool) != nil
	if structured != (reply.StructuredContent != nil) {
		c.t.Fatalf("%s: structured content belongs to a success with an output schema: %s", tool, result.Text)
	}
	if structured {
		if err := c.outputSchema(tool).Validate(reply.StructuredContent); err != nil {
			c.t.Fatalf("%s: %v", tool, err)
		}
		var out strings.Builder
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(reply.StructuredContent); err != nil {
			c.t.Fatal(err)
		}
		result.JSON = []byte(out.String())
	}
	if size := max(utf8.RuneCountInString(result.Text), utf8.RuneCount(result.JSON)); size > contract.MaxResultChars || result.Text == "" {
		c.t.Fatalf("%s: a result of %d characters, with a text of %d", tool, size, len(result.Text))
	}
	return result
}

// outputSchemas holds each tool's compiled schema, from its first use.
var outputSchemas sync.Map

func (c *Client) outputSchema(name string) *jsonschema.Schema {
	tool, err := server.Lookup(name)
	if err != nil {
		c.t.Fatal(err)
	}
	if tool.OutputSchema == "" {
		return nil
	}
	schema, compiled := outputSchemas.Load(tool.Name)
	if !compiled {
		schema = jsonschema.MustCompileString("spec:///"+tool.Name, tool.OutputSchema)
		outputSchemas.Store(tool.Name, schema)
	}
	return schema.(*jsonschema.Schema)
}

// Call makes a call that must succeed.
func (c *Client) Call(tool string, arguments any) Result {
	c.t.Helper()
	result := c.Try(tool, arguments)
	if result.IsError {
		c.t.Fatalf("%s: %s", tool, result.Text)
	}
	return result
}

// Write makes a call that must succeed, and returns its write result.
func (c *Client) Write(tool string, arguments any) *api.WriteResult {
	c.t.Helper()
	return As[api.WriteResult](c.Call(tool, arguments))
}

// Refused makes a call that must fail with the code, say each of mentions, and change no file.
func (c *Client) Refused(tool string, arguments any, code contract.Code, mentions ...string) {
	c.t.Helper()
	before := c.Files()
	result := c.Try(tool, arguments)
	if !result.IsError || !strings.HasPrefix(result.Text, string(code)+": ") {
		c.t.Fatalf("%s: want %s, got: %s", tool, code, result.Text)
	}
	result.Says(mentions...)
	c.Holds(before)
}

// Says fails the test unless the text has each of mentions.
func (r Result) Says(mentions ...string) {
	r.t.Helper()
	for _, mention := range mentions {
		if !strings.Contains(r.Text, mention) {
			r.t.Errorf("want %q in:\n%s", mention, r.Text)
		}
	}
}

// As decodes a structured result.
func As[T any](r Result) *T {
	r.t.Helper()
	decoded := new(T)
	if err := json.Unmarshal(r.JSON, decoded); err != nil {
		r.t.Fatalf("%v in %s", err, r.JSON)
	}
	return decoded
}
