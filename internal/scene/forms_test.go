package scene_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const bareScene = "[gd_scene format=3]\n\n[node name=\"A\" type=\"Node\"]\n"

func TestAnEditSaysThatGodotCannotLoadABOM(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	for start, warns := range map[string]bool{"": false, "\ufeff": true} {
		c.Put("a.tscn", start+bareScene)
		result := c.Call(contract.ToolSceneBatchApply, args{
			"path": "a.tscn", "expectedSha256": c.Sum("a.tscn"),
			"operations": []args{{"op": "add_group", "node": ".", "group": "g"}},
		})
		if strings.Contains(result.Text, "starts with a BOM") != warns {
			t.Errorf("after %q: %s", start, result.Text)
		}
	}
}

func TestLinesThatEndInCRAloneAreRefused(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Put("a.tscn", strings.ReplaceAll(bareScene, "\n", "\r"))
	c.Refused(contract.ToolSceneTreeGet, args{"path": "a.tscn"}, contract.CodeInvalidInput, "CR alone")
}
