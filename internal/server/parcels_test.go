package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/server"
)

var longText = strings.Repeat("\"arguments\": {é}\\\n", 4000)

func TestLargeArgumentsArriveWholeOverHTTP(t *testing.T) {
	p := mcptest.NewProject(t, "")
	url := serveHTTP(t, p, server.Gate{Profile: contract.ProfileEditor}, httpToken)
	for _, revision := range mcp.SupportedProtocolVersions() {
		text := textOfCall(t, dialHTTP(t, url, revision, nil), contract.ToolFileCreate, mcptest.Args{"path": revision + ".txt", "content": longText})
		if p.Read(revision+".txt") != longText {
			t.Errorf("%s: %.200s", revision, text)
		}
	}
}

func TestLargeArgumentsArriveWholeHoweverTheLineIsLaidOut(t *testing.T) {
	p := mcptest.NewProject(t, "")
	wire := mcptest.NewWire(t, p.Command("serve"))
	wire.Initialize(sessionRevision)
	for i, layout := range []string{
		`{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"file_create","arguments":%s}}`,
		` { "params" : { "arguments" :  %s , "_meta": {"arguments": 1}, "name" : "file.create" }, "method": "tools/call", "id": "x", "jsonrpc": "2.0" } `,
		`{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"file_create","arguments":{},"arguments":%s}}`,
	} {
		name := fmt.Sprint(i, ".txt")
		wire.Tool(wire.Exchange(fmt.Sprintf(layout, fmt.Sprintf(`{"path": %q, "content": %q}`, name, longText)))).Says("created")
		if p.Read(name) != longText {
			t.Errorf("%s is not what was sent", name)
		}
	}
}
