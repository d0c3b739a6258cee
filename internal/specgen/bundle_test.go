package specgen_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// thirdParty is a folder with the npm packages, testdata and what `godot-mcp schema` prints.
func thirdParty(t *testing.T) (run func(stdin []byte, program string, arguments ...string)) {
	t.Helper()
	dir := testkit.NodeFolder(t)
	schema, err := exec.CommandContext(t.Context(), testkit.Binary(t), "schema").Output()
	if err != nil || os.WriteFile(filepath.Join(dir, "schema.json"), schema, 0o644) != nil || os.CopyFS(dir, os.DirFS("testdata")) != nil {
		t.Fatal("the folder could not be prepared: ", err)
	}
	return func(stdin []byte, program string, arguments ...string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), program, arguments...)
		command.Dir, command.Stdin = dir, bytes.NewReader(stdin)
		if output, err := command.CombinedOutput(); err != nil || len(output) > 0 {
			t.Fatalf("%s: %v\n%.4000s", program, err, output)
		}
	}
}

type verdict struct {
	Pointer string `json:"pointer"`
	Value   any    `json:"value"`
	Valid   bool   `json:"valid"`
}

func TestAjvAcceptsRealTraffic(t *testing.T) {
	t.Parallel()
	run := thirdParty(t)
	c := mcptest.Example(t).Serve()
	var cases []verdict
	results, failures := 0, 0
	record := func(tool string, arguments any) {
		reply, err := c.Session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		place := "#/properties/tools/properties/" + tool + "/properties/"
		cases = append(cases, verdict{place + "input", arguments, true})
		if reply.IsError {
			cases, failures = append(cases, verdict{"#/$defs/ErrorResult", reply, true}), failures+1
		} else if reply.StructuredContent != nil {
			cases, results = append(cases, verdict{place + "result", reply.StructuredContent, true}), results+1
		}
	}
	record(contract.ToolSceneBatchApply, mcptest.Args{"path": "main.tscn", "expectedSha256": c.Sum("main.tscn"), "operations": []mcptest.Args{
		{"op": "add_node", "parent": ".", "type": "Sprite2D", "name": "Hero", "properties": mcptest.Args{"position": mcptest.Tagged("Vector2", []int{3, 4})}},
	}})
	for _, scene := range []string{"main.tscn", "player.tscn", "hud.tscn", "coin.tscn"} {
		record(contract.ToolSceneTreeGet, mcptest.Args{"path": scene, "properties": true})
	}
	for _, tool := range registry.Tools {
		record(tool.Name, json.RawMessage(tool.Example))
	}
	if results < 12 || failures == 0 {
		t.Fatalf("only %d results and %d errors were recorded", results, failures)
	}
	for _, form := range contract.ValueForms {
		cases = append(cases, verdict{"#/$defs/Value", json.RawMessage(form.Example), true})
	}
	encoded, err := json.Marshal(append(cases,
		verdict{"#/$defs/Value", mcptest.Tagged("Vector2", []int{3}), false},
		verdict{"#/$defs/FileGetInput", mcptest.Args{"paht": "a"}, false},
		verdict{"#/$defs/ErrorResult", mcptest.Args{"isError": true, "content": []mcptest.Args{{"type": "text", "text": "oops: x"}}}, false},
	))
	if err != nil {
		t.Fatal(err)
	}
	run(encoded, "node", "validate.mjs")
}

func TestAjvAcceptsARealEditorsTraffic(t *testing.T) {
	t.Parallel()
	testkit.Godot(t)
	run, p := thirdParty(t), mcptest.Example(t)
	var mu sync.Mutex
	var cases []verdict
	answered := map[string]bool{}
	c := p.Serve(p.Tapping(mcptest.Tap{After: func(command string, input, result []byte) {
		mu.Lock()
		defer mu.Unlock()
		place := "#/properties/commands/properties/" + command + "/properties/"
		cases = append(cases, verdict{place + "input", json.RawMessage(input), true}, verdict{place + "result", json.RawMessage(result), true})
		answered[command] = true
	}}))
	c.Call(contract.ToolEditorAddonInstall, mcptest.Args{"enable": true})
	p.OpenEditor()
	c.Call(contract.ToolEditorSceneOpen, mcptest.Args{"path": "main.tscn"})
	c.Call(contract.ToolSceneBatchApply, mcptest.Args{"path": "main.tscn", "expectedSha256": c.Sum("main.tscn"), "operations": []mcptest.Args{
		{"op": "add_node", "parent": ".", "type": "Sprite2D", "name": "Hero", "properties": mcptest.Args{"position": mcptest.Tagged("Vector2", []int{3, 4})}},
	}})
	c.Call(contract.ToolEditorSelectionSet, mcptest.Args{"nodes": []string{"Hero"}})
	c.Call(contract.ToolEditorSceneTreeGet, mcptest.Args{"properties": true})
	c.Call(contract.ToolEditorTypesGet, mcptest.Args{"class": "Timer"})
	c.Call(contract.ToolFileCreate, mcptest.Args{"path": "a.txt", "content": ""})
	for _, tool := range []string{contract.ToolEditorUndo, contract.ToolEditorSceneSave, contract.ToolEditorStatusGet, contract.ToolEditorLogsGet} {
		c.Call(tool, mcptest.Args{})
	}
	mu.Lock()
	defer mu.Unlock()
	if len(answered) < 11 {
		t.Fatalf("only %v were answered", answered)
	}
	encoded, err := json.Marshal(append(cases,
		verdict{"#/$defs/BridgeRendezvous", json.RawMessage(p.Read(".godot-mcp/editor-bridge.rendezvous")), true},
		verdict{"#/properties/commands/properties/bridge.held/properties/result", mcptest.Args{"held": 1}, false},
	))
	if err != nil {
		t.Fatal(err)
	}
	run(encoded, "node", "validate.mjs")
}

func TestGeneratedTypeScriptCompiles(t *testing.T) {
	t.Parallel()
	run, bin := thirdParty(t), filepath.Join(testkit.NodeModules(t), ".bin")
	run(nil, filepath.Join(bin, "json2ts"), "--input", "schema.json", "--output", "types.ts", "--format=false")
	run(nil, filepath.Join(bin, "tsc"), "--noEmit", "--strict", "--module", "nodenext", "client.ts")
}
