package files_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

const godot3Script = "extends Node\nonready var a = 1\nexport var b = 2\nfunc f():\n\tyield(a, \"done\")\n"

var godot3Diagnostics = []string{
	"res://old.gd:2:1: ", "@onready var", "\n  2|onready var a = 1", "res://old.gd:3:1: ", "@export var", "res://old.gd:5:2: ", "await", "\n  5|\tyield(",
}

func TestSyntaxErrorsRefuseAScript(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, "-- notes.txt --\nfunc (:\n").Serve()
	create := mcptest.Args{"path": "old.gd", "content": godot3Script}
	for _, tool := range []string{contract.ToolScriptCreate, contract.ToolFileCreate} {
		c.Refused(tool, create, contract.CodeInvalidInput, append(godot3Diagnostics, "allowParseErrors")...)
	}
	c.Refused(contract.ToolFileMove, mcptest.Args{"path": "notes.txt", "to": "notes.gd", "expectedSha256": c.Sum("notes.txt")}, contract.CodeInvalidInput, "line 1")
	c.Refused(contract.ToolScriptCreate, mcptest.Args{"path": "a.txt", "content": ""}, contract.CodeInvalidInput, contract.ToolFileCreate)
	create["allowParseErrors"] = true
	c.Call(contract.ToolScriptCreate, create).Says(godot3Diagnostics...)

	patch := mcptest.Args{"path": "old.gd", "expectedSha256": c.Sum("old.gd"), "change": mcptest.Args{
		"edits": []mcptest.Args{{"startLine": 2, "endLine": 3, "text": "var a\n"}},
	}}
	for _, tool := range []string{contract.ToolScriptPatch, contract.ToolFilePatch} {
		c.Refused(tool, patch, contract.CodeInvalidInput, "res://old.gd:4:2: ")
	}
	patch["change"] = mcptest.Args{"content": "extends Node\n"}
	if notes := c.Write(contract.ToolScriptPatch, patch).Notes; notes != nil || c.Read("old.gd") != "extends Node\n" {
		t.Errorf("notes %v for %q", notes, c.Read("old.gd"))
	}
}

func TestGodotHasTheLastWordOnARefusal(t *testing.T) {
	t.Parallel()
	depth := gdscript.MaxNesting + 1
	deep := mcptest.Args{"path": "deep.gd", "content": "var a = " + strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) + "\n"}
	mcptest.NewProject(t, "").Serve().Refused(contract.ToolScriptCreate, deep, contract.CodeInvalidInput, "res://deep.gd:1:")
	c := mcptest.NewProject(t, "").Serve(mcptest.WithGodot(testkit.Godot(t)))
	c.Refused(contract.ToolScriptCreate, mcptest.Args{"path": "old.gd", "content": godot3Script}, contract.CodeInvalidInput, godot3Diagnostics...)
	c.Call(contract.ToolScriptCreate, deep)
}

func TestANewScriptGetsItsUID(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, "-- known.gd.uid --\nuid://bknown\n-- ignored/.gdignore --\n").Serve()
	files := func(tool, path string) int {
		return len(c.Write(tool, mcptest.Args{"path": path, "content": ""}).Files)
	}
	if files(contract.ToolScriptCreate, "a.gd") != 2 || files(contract.ToolFileCreate, "a.gdshader") != 2 {
		t.Error("no .uid file was made")
	}
	c.Call(contract.ToolFileGet, mcptest.Args{"path": strings.TrimSpace(c.Read("a.gd.uid"))}).Says("res://a.gd ")
	if files(contract.ToolScriptCreate, "known.gd") != 1 || files(contract.ToolScriptCreate, "ignored/a.gd") != 1 {
		t.Error("a .uid file was made where there is one, or where Godot does not look")
	}
	c.Put("project.godot", "[application]\nconfig/features=PackedStringArray(\"4.3\")\n")
	if files(contract.ToolScriptCreate, "old.gd") != 1 {
		t.Error("a .uid file was made for Godot 4.3")
	}
}
