package export_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const presets = "export_presets.cfg"

type args = mcptest.Args

func text(value string) args { return mcptest.Tagged("String", value) }

func change(c *mcptest.Client, name string, options args) args {
	return args{"name": name, "expectedSha256": c.Sum(presets), "options": options}
}

func TestPresetsAreCreatedAndChanged(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Call(contract.ToolExportPresetPatch, args{"name": "Web"}).Says(`export_path="build/web/index.html"`, "runnable=true")
	c.Call(contract.ToolExportPresetPatch, args{"name": "Demo", "platform": "web", "expectedSha256": c.Sum(presets)}).Says("[preset.1.options]", "+runnable=false")
	before := "; Ours.\n" + c.Read(presets)
	c.Put(presets, before)
	c.Write(contract.ToolExportPresetPatch, change(c, "Web", args{"include_filter": text("*.txt"), "html/canvas_resize_policy": mcptest.Tagged("int", "Project")}))
	want := strings.Replace(strings.Replace(before, `include_filter=""`, `include_filter="*.txt"`, 1), "canvas_resize_policy=2", "canvas_resize_policy=1", 1)
	if got := c.Read(presets); got != want {
		t.Errorf("got\n%s", got)
	}
	for says, arguments := range map[string]args{
		"Did you mean html/export_icon": change(c, "Web", args{"html/export_icn": text("")}),
		"Did you mean export_path":      change(c, "Web", args{"exportPath": text("")}),
		"takes bool":                    change(c, "Web", args{"runnable": text("yes")}),
		"needs export_files":            change(c, "Web", args{"export_filter": text("scenes")}),
		"cannot change":                 change(c, "Web", args{"platform": text("Linux")}),
		"Windows Desktop":               {"name": "New", "platform": "Amiga", "expectedSha256": c.Sum(presets)},
		"expectedSha256 is missing":     {"name": "Web"},
	} {
		c.Refused(contract.ToolExportPresetPatch, arguments, contract.CodeInvalidInput, says)
	}
	c.Refused(contract.ToolExportPresetPatch, change(c, "Dmeo", nil), contract.CodeNotFound, "Did you mean Demo")
	c.Refused(contract.ToolExportPresetPatch, change(c, "Demo", args{"name": text("Web")}), contract.CodeConflict, "taken")
}

func TestCredentialsAreNeitherTakenNorShown(t *testing.T) {
	c := mcptest.NewProject(t, `
-- export_presets.cfg --
[preset.0]

name="Android"
platform="Android"

[preset.0.options]

keystore/release_user="hunter1"
keystore/release_password="hunter2"
version/code=1
`).Serve()
	patched := c.Call(contract.ToolExportPresetPatch, change(c, "Android", args{"version/code": mcptest.Tagged("int", 2)}))
	if !strings.Contains(c.Read(presets), "keystore/release_password=\"hunter2\"\nversion/code=2\n") {
		t.Errorf("the file is now\n%s", c.Read(presets))
	}
	id := mcptest.As[struct{ TransactionID string }](patched).TransactionID
	for _, result := range []mcptest.Result{patched, c.Call(contract.ToolJournalRevert, args{"transactionId": id})} {
		if result.Says("version/code=2", "release_password=(hidden)"); strings.Contains(result.Text+string(result.JSON), "hunter") {
			t.Errorf("a credential is in\n%s", result.Text)
		}
	}
	c.Refused(contract.ToolExportPresetPatch, change(c, "Android", args{"keystore/release_password": text("x")}), contract.CodePermissionDenied, "credential")

	c.Put(".godot/export_credentials.cfg", "[preset.0]\nscript_encryption_key=\"hunter3\"\n")
	for _, path := range []string{".godot/export_credentials.cfg", "res://.Godot/./EXPORT_credentials.cfg"} {
		c.Refused(contract.ToolFileGet, args{"path": path}, contract.CodePermissionDenied, "credentials")
	}
	read := c.Call(contract.ToolFileGet, args{"path": presets})
	for _, result := range []mcptest.Result{read, c.Call(contract.ToolProjectSearch, args{"text": "keystore"})} {
		if result.Says("release_password=(hidden)"); strings.Contains(result.Text+string(result.JSON), "hunter") {
			t.Errorf("a credential is in\n%s", result.Text)
		}
	}
	writtenBack := args{"content": mcptest.As[struct{ Content string }](read).Content}
	c.Refused(contract.ToolFilePatch, args{"path": presets, "expectedSha256": c.Sum(presets), "change": writtenBack}, contract.CodeInvalidInput, "damaged")
}

func TestAPasswordOfSeveralLinesIsHidden(t *testing.T) {
	c := mcptest.NewProject(t, `
-- export_presets.cfg --
[preset.0.options]

keystore/release_password="one \"
hunter=2
hunter\\"
version/code=1
`).Serve()
	result := c.Call(contract.ToolFileGet, args{"path": "export_presets.cfg"})
	if result.Says("6|version/code=1"); strings.Contains(result.Text+string(result.JSON), "hunter") {
		t.Errorf("the password shows in\n%s", result.Text)
	}
}
