package acceptance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/server"
)

const notes = "-- notes.txt --\none\ntwo\nthree\n"

func callLine(wire *mcptest.Wire, tool string, arguments args) (string, int) {
	return wire.Request("tools/call", args{"name": tool, "arguments": arguments})
}

func TestTheReadProfileChangesNothing(t *testing.T) {
	c := mcptest.Example(t).Start("--profile", "read")
	before := c.Files()
	c.Call("scene_tree_get", args{"path": "main.tscn"}).Says("Coin3")
	for _, tool := range registry.Tools {
		if tool.Profile == contract.ProfileRead {
			c.Try(tool.Name, tool.Example)
		} else {
			c.Refused(tool.Name, tool.Example, contract.CodePermissionDenied, "--profile "+string(tool.Profile))
		}
	}
	c.Stop()
	c.Holds(before)
	if state, _ := filepath.Glob(filepath.Join(c.Dir, ".godot*")); state != nil {
		t.Errorf("it created %v", state)
	}
}

func TestAToolOfAnotherToolsetSaysHowToGetIt(t *testing.T) {
	c := mcptest.NewProject(t, notes).Start("--toolsets", "scenes")
	c.Refused("file_get", args{"path": "notes.txt"}, contract.CodePermissionDenied, "--toolsets")
}

func TestADestructiveToolNeedsConfirmUnlessItIsADryRun(t *testing.T) {
	c := mcptest.NewProject(t, notes).Serve()
	for _, tool := range registry.Tools {
		if tool.Safety == contract.SafetyDestructive {
			example := decode[args](t, []byte(tool.Example))
			example["confirm"] = false
			delete(example, "dryRun")
			c.Refused(tool.Name, example, contract.CodePermissionDenied, "confirm: true")
		}
	}
	sum := c.Sum("notes.txt")
	c.Refused("file_delete", args{"path": "notes.txt", "expectedSha256": sum}, contract.CodePermissionDenied)
	c.Call("file_delete", args{"path": "notes.txt", "expectedSha256": sum, "dryRun": true})
	c.Call("file_delete", args{"path": "notes.txt", "expectedSha256": sum, "confirm": true})
	c.Refused("file_get", args{"path": "notes.txt"}, contract.CodeNotFound)
}

func TestAPanicBecomesAnInternalError(t *testing.T) {
	type noMethods struct{ api.Handler }
	s := server.New(server.Gate{Profile: contract.ProfileEditor}, noMethods{})
	defer s.Close()
	if _, err := s.Call(t.Context(), declared(t, "file_get"), []byte(`{"path":"a"}`)); !fault.Is(err, contract.CodeInternal) {
		t.Errorf("got %v", err)
	}
}

func TestArgumentsAsClientsMangleThem(t *testing.T) {
	c := mcptest.Example(t).Serve()
	c.Put("notes.txt", "one\ntwo\nthree\n")
	for _, arguments := range []string{
		`{"path":"notes.txt","startLine":"2","endLine":2.0}`,
		`{"path":"notes.txt","startLine":2,"endLine":2,"startColumn":null}`,
		`{"path":"notes.txt","startLine":2,"endLine":2,"wait_for_previous":true}`,
	} {
		if got := mcptest.As[api.FileGetResult](c.Call("file.get", arguments)).Content; got != "two\n" {
			t.Errorf("%s read %q", arguments, got)
		}
	}
	c.Call("file_patch", args{"path": "notes.txt", "expectedSha256": c.Sum("notes.txt"), "dryRun": "false", "change": `{"content":"[1]","edits":null}`})
	if got := c.Read("notes.txt"); got != "[1]" {
		t.Errorf("text that looks like JSON became %q", got)
	}
	c.Call("scene_batch_apply", args{"path": "main.tscn", "expectedSha256": c.Sum("main.tscn"),
		"operations": `[{"op":"set_property","node":"Player","name":null,"property":"position","value":"{\"type\":\"Vector2\",\"value\":\"[3,4]\"}"}]`,
	}).Says("+position = Vector2(3, 4)")

	c.Refused("file_get", args{"path": "notes.txt", "startline": 1}, contract.CodeInvalidInput, "startline", "startLine")
	c.Refused("file_get", args{"path": nil}, contract.CodeInvalidInput, "path")
	c.Refused("file_patch", args{"path": "notes.txt", "change": args{"content": ""}}, contract.CodeInvalidInput, "expectedSha256", "last read or write")
	c.Refused("scene_batch_apply", args{"path": "main.tscn", "expectedSha256": c.Sum("main.tscn"), "operations": []args{{"op": "remove_node", "node": "Hud"}, {"op": "add_nod"}}},
		contract.CodeInvalidInput, "operations[1]", "add_node")
}

func TestParallelCallsAreQueued(t *testing.T) {
	p := mcptest.NewProject(t, "")
	wire, want := open(t, p), p.Files()
	const calls = 40
	for i := range calls {
		name := fmt.Sprintf("notes/%d.txt", i)
		want[name] = name
		line, _ := callLine(wire, "file_create", args{"path": name, "content": name})
		wire.Send(line)
	}
	for range calls {
		reply, _ := wire.Next()
		if result := wire.Tool(reply); result.IsError {
			t.Error(result.Text)
		}
	}
	p.Holds(want)
}

func TestABadLineLeavesTheConnectionAlive(t *testing.T) {
	wire := open(t, mcptest.NewProject(t, ""))
	huge := strings.Repeat("x", contract.MaxRequestBytes)
	for _, bad := range []struct {
		line, id, says string
		code           int
	}{
		{`hello`, "null", "not JSON", -32700},
		{`{"jsonrpc":"2.0","id":"cut","method":"pi`, `"cut"`, "not JSON", -32700},
		{`{"id":70,"method":"ping"}`, "70", "JSON-RPC 2.0", -32600},
		{`[]`, "null", "batch", -32600},
		{`{"jsonrpc":"2.0","method":"ping","params":{"a":"` + huge + `"},"id":71}`, "71", "16 MiB", -32600},
		{`{"jsonrpc":"2.0","id":72,"method":"tools/call","params":{"name":"file_gt"}}`, "72", "file_get", -32602},
	} {
		reply := wire.Exchange(bad.line)
		if reply.Error == nil || reply.Error.Code != bad.code || string(reply.ID) != bad.id || !strings.Contains(reply.Error.Message, bad.says) {
			t.Errorf("%.60s got id %s and %+v", bad.line, reply.ID, reply.Error)
		}
		wire.Ask("ping", args{})
	}
	if reply := wire.Exchange("\r\n" + `{"jsonrpc":"2.0","id":73,"method":"ping"}` + "\r"); reply.Error != nil {
		t.Errorf("CRLF: %+v", reply.Error)
	}
}

func TestEveryRevisionIsServedWithTheSharedRules(t *testing.T) {
	p := mcptest.NewProject(t, notes)
	type greeting struct {
		ProtocolVersion, Instructions string
		SupportedVersions             []string
		Capabilities                  struct{ Tools struct{ ListChanged bool } }
	}
	read := args{"name": "file_get", "arguments": args{"path": "notes.txt"}}
	for _, revision := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"} {
		wire := mcptest.NewWire(t, p.Command())
		got := decode[greeting](t, wire.Initialize(revision).Result)
		if got.ProtocolVersion != revision || !strings.Contains(got.Instructions, "expectedSha256") || got.Capabilities.Tools.ListChanged {
			t.Errorf("%s: %+v", revision, got)
		}
		wire.Tool(wire.Ask("tools/call", read)).Says("three")
	}

	wire := mcptest.NewWire(t, p.Command())
	read["_meta"] = args{
		"io.modelcontextprotocol/protocolVersion":    "2026-07-28",
		"io.modelcontextprotocol/clientCapabilities": args{},
		"io.modelcontextprotocol/clientInfo":         args{"name": "wire", "version": "1"},
	}
	if got := decode[greeting](t, wire.Ask("server/discover", args{"_meta": read["_meta"]}).Result); got.Instructions == "" || len(got.SupportedVersions) < 5 {
		t.Errorf("server/discover: %+v", got)
	}
	wire.Tool(wire.Ask("tools/call", read)).Says("three")
}

func TestTwoServersWithNoEnvironmentInAnyFolder(t *testing.T) {
	p := mcptest.NewProject(t, "")
	want := p.Files()
	for _, name := range []string{"first.txt", "second.txt"} {
		command := p.Command("serve", "--project", p.Dir)
		command.Env, command.Dir = []string{"PATH="}, os.TempDir()
		p.StartCommand(command).Call("file_create", args{"path": name, "content": name})
		want[name] = name
	}
	p.Holds(want)
}
