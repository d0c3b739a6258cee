package relay_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func TestTheEditorFollowsTheOwner(t *testing.T) {
	godot := testkit.Godot(t)
	p := mcptest.NewProject(t, "-- main.tscn --\n[gd_scene format=3]\n\n[node name=\"Main\" type=\"Node2D\"]\n")
	first := p.Start("--godot", godot)
	first.Call(contract.ToolEditorAddonInstall, mcptest.Args{"enable": true})
	second := p.Start("--godot", godot)
	p.OpenEditor()
	addsInEditor := func(name string) {
		t.Helper()
		result := second.Write(contract.ToolSceneBatchApply, mcptest.Args{"path": "main.tscn", "expectedSha256": p.Sum("main.tscn"),
			"operations": []mcptest.Args{{"op": "add_node", "parent": ".", "type": "Timer", "name": name}}})
		if result.Backend.Value != api.WriteResultBackendEditor || !strings.Contains(p.Read("main.tscn"), name) {
			t.Fatalf("%s: %+v", name, result)
		}
	}
	doctorSeesEditor := func() {
		t.Helper()
		if output, err := p.Command("doctor", "--godot", godot).CombinedOutput(); err != nil || !strings.Contains(string(output), "is connected") {
			t.Errorf("%v:\n%s", err, output)
		}
	}
	second.Call(contract.ToolEditorSceneOpen, mcptest.Args{"path": "main.tscn"})
	addsInEditor("Relayed")
	doctorSeesEditor()
	first.Kill()
	addsInEditor("TakenOver")
	second.Stop()
	doctorSeesEditor()
}
