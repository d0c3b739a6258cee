package scene_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const bareScene = "[gd_scene format=3]\n\n[node name=\"A\" type=\"Node\"]\n"

func TestABOMIsKeptAndReportedUntilItIsTakenOff(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Put("a.tscn", "\ufeff"+bareScene)
	change := func(change args) args {
		return args{"path": "a.tscn", "expectedSha256": c.Sum("a.tscn"), "change": change}
	}
	warns := func(want bool, group string) {
		t.Helper()
		for _, result := range []mcptest.Result{
			c.Call(contract.ToolFilePatch, change(args{"edits": []args{{"startLine": 2, "endLine": 1, "text": "\n"}}})),
			c.Call(contract.ToolSceneBatchApply, args{
				"path": "a.tscn", "expectedSha256": c.Sum("a.tscn"), "operations": []args{{"op": "add_group", "node": ".", "group": group}},
			}),
			c.Call(contract.ToolProjectCheck, args{}),
		} {
			if strings.Contains(result.Text, `{"removeBom": true}`) != want {
				t.Errorf("a warning is wanted: %t, and the answer is: %s", want, result.Text)
			}
		}
	}
	warns(true, "first")
	before := c.Read("a.tscn")
	if c.Write(contract.ToolFilePatch, change(args{"removeBom": true})); "\ufeff"+c.Read("a.tscn") != before {
		t.Errorf("%q became %q", before, c.Read("a.tscn"))
	}
	warns(false, "second")
}

func TestLinesThatEndInCRAloneAreRefused(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Put("a.tscn", strings.ReplaceAll(bareScene, "\n", "\r"))
	c.Refused(contract.ToolSceneTreeGet, args{"path": "a.tscn"}, contract.CodeInvalidInput, "CR alone")
}
