package files_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const scene = "[gd_scene format=3]\n\n[node name=\"A\" type=\"Node2D\"]\nposition = Vector2(1, 2)\n"

func change(c *mcptest.Client, name string, change args) args {
	return args{"path": name, "expectedSha256": c.Sum(name), "change": change}
}

func replacing(line int, text string) args {
	return args{"edits": []args{{"startLine": line, "endLine": line, "text": text}}}
}

func TestCreate(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	for name, content := range map[string]string{"new/deep/a.md": "a\r\nb", "empty/.gdignore": "", "free.cfg": "not {{ Godot's"} {
		result := c.Write(contract.ToolFileCreate, args{"path": name, "content": content})
		if c.Read(name) != content || result.SHA256.Value != c.Sum(name) {
			t.Errorf("%s holds %q", name, c.Read(name))
		}
	}
	c.Refused(contract.ToolFileCreate, args{"path": "free.cfg", "content": ""}, contract.CodeConflict, "already exists")
	c.Refused(contract.ToolFileCreate, args{"path": "folder/", "content": ""}, contract.CodeInvalidInput, "names a folder")
	c.Refused(contract.ToolFileCreate, args{"path": "b", "content": "a\n\x00"}, contract.CodeInvalidInput, "line 2", "NUL")
}

func TestPatchesChainAndKeepTheForm(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Put("f.txt", "\ufeffa\r\nb\nc\r\nd")
	got := mcptest.As[api.FileGetResult](c.Call(contract.ToolFileGet, args{"path": "f.txt"}))
	sum := got.SHA256
	for _, step := range []args{{"content": strings.Replace(got.Content, "a", "A", 1)}, replacing(2, "B"), {"unifiedDiff": "@@\n c\n-d\n+D\n"}} {
		sum = c.Write(contract.ToolFilePatch, args{"path": "f.txt", "expectedSha256": sum, "change": step}).SHA256.Value
	}
	if want := "\ufeffA\r\nB\nc\r\nD"; c.Read("f.txt") != want {
		t.Errorf("got %q, want %q", c.Read("f.txt"), want)
	}
	// The stale hash is the cause, so it is named before the diff that no longer fits.
	c.Refused(contract.ToolFilePatch, args{"path": "f.txt", "expectedSha256": got.SHA256, "change": args{"unifiedDiff": "-a\n"}}, contract.CodeConflict, sum)
	c.Refused(contract.ToolFilePatch, change(c, "f.txt", args{"content": "", "unifiedDiff": "-A\n"}), contract.CodeInvalidInput)
}

func TestDamageIsRefusedWithItsLine(t *testing.T) {
	c := mcptest.NewProject(t, "-- a.tscn --\n"+scene).Serve()
	c.Refused(contract.ToolFilePatch, change(c, "a.tscn", replacing(4, "position = Vector2(1)")), contract.CodeInvalidInput, "line 4")
	c.Refused(contract.ToolFilePatch, change(c, "a.tscn", args{"content": ""}), contract.CodeInvalidInput, "damaged")
	c.Refused(contract.ToolFilePatch, change(c, "project.godot", replacing(5, "config/name=Test")), contract.CodeInvalidInput, "line 5")
	c.Refused(contract.ToolFilePatch, change(c, "a.tscn", args{"content": "[gd_scene format=3]"}), contract.CodeInvalidInput, "before its [node]")
	c.Call(contract.ToolFileCreate, args{"path": "a.tres", "content": "[gd_resource type=\"Resource\" format=3]\n[resource]\n"})
	for _, name := range []string{"b.TSCN", "b.tres", "b.png.import", "override.cfg", "export_presets.cfg", "addons/a/plugin.cfg"} {
		c.Refused(contract.ToolFileCreate, args{"path": name, "content": "[gd_scene\n"}, contract.CodeInvalidInput, "damaged")
	}
}

func TestDamageIsRepairedInSteps(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Put("a.tscn", scene+"<<<<<<< ours\nvisible = false\n>>>>>>> theirs\n")
	c.Call(contract.ToolFilePatch, change(c, "a.tscn", replacing(5, ""))).Says("still damaged: line 6")
	if notes := c.Write(contract.ToolFilePatch, change(c, "a.tscn", replacing(6, ""))).Notes; len(notes) > 0 {
		t.Errorf("notes on a sound file: %q", notes)
	}
}
