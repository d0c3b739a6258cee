package acceptance_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func TestTheOfficialClientMakesAnEditThatGodotLoads(t *testing.T) {
	godot, dir, p := testkit.Godot(t), testkit.NodeFolder(t), mcptest.Example(t)
	script, err := os.ReadFile("testdata/client.mjs")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "client.mjs")
	if err := os.WriteFile(path, script, 0o644); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.CommandContext(t.Context(), "node", path, testkit.Binary(t), "--project", p.Dir, "--godot", godot).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	p.Godot("--import")
	output := p.Script(`func run() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	print(main.get_node("Hero").position, " ", main.get_node("Hero").texture.resource_path)
	main.free()
`)
	if !strings.Contains(output, "(3.0, 4.5) res://icon.svg") || mcptest.Complaints(output) != nil {
		t.Errorf("Godot said:\n%s", output)
	}
}
