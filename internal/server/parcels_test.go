package server_test

import (
	"fmt"
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
)

var longText = strings.Repeat("\"arguments\": {é}\\\n", 4000)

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
