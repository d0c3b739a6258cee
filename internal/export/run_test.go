package export_test

import (
	"archive/zip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

const game = `
-- project.godot --
config_version=5

[application]

config/name="Mon Jeu"
run/main_scene="res://main.tscn"
-- main.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://main.gd" id="1"]

[node name="Main" type="Node"]
script = ExtResource("1")
-- main.gd --
extends Node
func _ready() -> void:
	print("ran with ", load("res://dot.svg").get_size())
	get_tree().quit()
-- dot.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="6" height="4"><rect width="6" height="4"/></svg>
`

var full = mcptest.WithProfile(contract.ProfileFull)

func TestWhatIsRefusedBeforeGodotStarts(t *testing.T) {
	c := mcptest.NewProject(t, game+"-- build/mine.pck --\n").Serve(full)
	c.Refused(contract.ToolExportRun, args{}, contract.CodeNotFound, contract.ToolExportPresetPatch)
	c.Write(contract.ToolExportPresetPatch, args{"name": "Linux"})
	c.Refused(contract.ToolExportRun, args{"preset": "Linus"}, contract.CodeNotFound, "Did you mean Linux")
	c.Refused(contract.ToolExportRun, args{"path": "../game.x86_64"}, contract.CodePermissionDenied, "res://build/game.x86_64")
	c.Refused(contract.ToolExportRun, args{"path": "build/a.exe", "mode": "pack"}, contract.CodeInvalidInput, ".pck")
	c.Refused(contract.ToolExportRun, args{"path": "build/mine.pck"}, contract.CodeConflict, "not as an export")
	c.Refused(contract.ToolExportRun, args{"path": "main.gd"}, contract.CodeConflict)
	c.Remove("main.tscn")
	c.Refused(contract.ToolExportRun, args{}, contract.CodeInvalidInput, "main scene")
}

// The environment is that of the whole process, so this test runs alone.
func TestAnExportedGameRuns(t *testing.T) {
	godot, template, data := testkit.Godot(t), testkit.ExportTemplate(t, "release"), t.TempDir()
	t.Setenv("XDG_DATA_HOME", data)
	c := mcptest.NewProject(t, game).Serve(full, mcptest.WithGodot(godot))
	c.Write(contract.ToolExportPresetPatch, args{"name": "Linux", "options": args{"include_filter": text("*")}})

	missing := c.Await(contract.ToolExportRun, args{})
	installed := regexp.MustCompile(regexp.QuoteMeta(data) + `.*linux_release.x86_64`).FindString(missing.Text)
	if missing.Says("unavailable: engine: the export template", "is missing"); installed == "" {
		t.Fatalf("the template is not named in\n%s", missing.Text)
	}
	if err := os.MkdirAll(filepath.Dir(installed), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(template, installed); err != nil {
		t.Fatal(err)
	}
	build := mcptest.As[api.ExportRunResult](c.Await(contract.ToolExportRun, args{}))
	if build.Path != "res://build/linux/mon_jeu.x86_64" || len(build.Files) != 2 || build.Files[0].SHA256 != c.Sum("build/linux/mon_jeu.pck") {
		t.Errorf("the export gave %+v", build)
	}
	if printed, err := exec.CommandContext(t.Context(), build.Location, "--headless").CombinedOutput(); err != nil || !strings.Contains(string(printed), "ran with (6.0, 4.0)") {
		t.Errorf("the game ended with %v, and printed\n%s", err, printed)
	}

	// The pack beside the program is checked only once Godot has made it.
	pack := c.Read("build/linux/mon_jeu.pck")
	c.Put("build/linux/mon_jeu.pck", "edited")
	edited := c.Files()
	c.Await(contract.ToolExportRun, args{}).Says("conflict: res://build/linux/mon_jeu.pck")
	c.Holds(edited)
	c.Put("build/linux/mon_jeu.pck", pack)

	c.Put("addons/tool/panel.tscn", strings.Replace(c.Read("main.tscn"), "res://main.gd", "res://addons/tool/gone.gd", 1))
	c.Put("main.gd", "extends Node\nfunc _ready() -> void:\n\tno_such_function()\n")
	broken := c.Await(contract.ToolExportRun, args{"mode": "pack"})
	if broken.Says("invalid_input", "res://main.gd:3", "allowErrors"); strings.Contains(broken.Text, "addons") || c.Read("build/linux/mon_jeu.pck") != pack {
		t.Errorf("an add-on was blamed, or the pack was replaced:\n%s", broken.Text)
	}
	zipped := mcptest.As[api.ExportRunResult](c.Await(contract.ToolExportRun, args{"mode": "pack", "path": "build/linux/all.zip", "allowErrors": true}))
	archive, err := zip.OpenReader(zipped.Location)
	if err != nil || len(zipped.Errors) == 0 {
		t.Fatalf("the export gave %+v: %v", zipped, err)
	}
	defer archive.Close()
	for _, file := range archive.File {
		if strings.Contains(file.Name, project.StateFolder) || strings.HasPrefix(file.Name, "build/") {
			t.Errorf("the pack holds %s", file.Name)
		}
	}
}

func TestAPathWithAnEscapedSpace(t *testing.T) {
	p := mcptest.NewProject(t, game)
	dir := filepath.Join(t.TempDir(), "Mon%20Jeu")
	if err := os.CopyFS(dir, os.DirFS(p.Dir)); err != nil {
		t.Fatal(err)
	}
	p.Dir = dir
	c := p.Serve(full, mcptest.WithGodot(testkit.Godot(t)))
	c.Write(contract.ToolExportPresetPatch, args{"name": "Linux"})
	c.Await(contract.ToolExportRun, args{"path": "build/a%20b.pck"}).Says("unsupported", "Rename it")
	if c.Await(contract.ToolExportRun, args{"path": "build/a.pck"}).Says("res://build/a.pck"); !strings.HasPrefix(c.Read("build/a.pck"), "GDPC") {
		t.Error("that is no pack")
	}
}
