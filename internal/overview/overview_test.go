package overview_test

import (
	"fmt"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

const game = `
-- project.godot --
config_version=5

[application]

config/name="Coin \"Dash\""
run/main_scene="uid://bmain"
config/features=PackedStringArray("4.2", "Mobile")

[autoload]

Score="*uid://bscore"
Gone="*res://gone.gd"

[display]

window/size/viewport_width=640

[editor_plugins]

enabled=PackedStringArray("res://addons/x/plugin.cfg")

[input]

jump={
"deadzone": 0.5,
"events": []
}
"move left"={}

[rendering]

renderer/rendering_method="mobile"
renderer/rendering_method.web="gl_compatibility"
-- levels/main.tscn --
[gd_scene format=3 uid="uid://bmain"]

[node name="Main" type="Node"]
-- levels/tile.png --
-- levels/tile.png.import --
-- score.gd --
class_name Tally
-- score.gd.uid --
uid://bscore
-- .vscode/settings.json --
-- raw/.gdignore --
-- raw/sketch.tscn --
`

func TestOverview(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	for _, settings := range []string{c.Read("project.godot"), "\ufeff" + strings.ReplaceAll(c.Read("project.godot"), "\n", "\r\n")} {
		c.Put("project.godot", settings)
		c.Call(contract.ToolProjectInfoGet, "{}").Says(`Project "Coin \"Dash\"" in `+c.Dir+`
Made for Godot 4.2, renderer mobile, window 640x648
Main scene: res://levels/main.tscn
Autoloads: Score = res://score.gd, Gone = res://gone.gd
Input actions: jump, move left
Plugins: res://addons/x/plugin.cfg
Classes: Tally
Scenes: res://levels/main.tscn
Files: images 1, other 1, scenes 1, scripts 1
Folders: levels/ 2
note: No file was found for the autoload Gone.
`, "--godot PATH")
	}
}

func TestLongListsAreCut(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	var entries strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&entries, "\"%d%s\"=\"%[2]s\"\n", i, strings.Repeat("<", 300))
	}
	c.Put("project.godot", c.Read("project.godot")+"[input]\n"+entries.String()+"[autoload]\n"+entries.String())
	c.Call(contract.ToolProjectInfoGet, "{}").Says("... and 970 more\nInput actions", "... and 970 more\nPlugins")
}

func TestDamagedSettingsGiveTheirLine(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Put("project.godot", "config_version=5\n\n<<<<<<< ours\n")
	c.Refused(contract.ToolProjectInfoGet, "{}", contract.CodeInvalidInput, "line 3", contract.ToolFilePatch)
}

func TestDefaultsAreGodots(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve(mcptest.WithGodot(testkit.Godot(t)))
	got := mcptest.As[api.ProjectInfoGetResult](c.Call(contract.ToolProjectInfoGet, "{}"))
	want := c.Script(`func run() -> void:
	for key: String in ["rendering/renderer/rendering_method", "display/window/size/viewport_width", "display/window/size/viewport_height"]:
		print(ProjectSettings.get_setting(key))
`)
	if !strings.Contains(want, fmt.Sprintf("%s\n%d\n%d\n", got.Renderer, got.WindowWidth, got.WindowHeight)) || !got.Godot.Set {
		t.Errorf("got %+v, but Godot says:\n%s", got, want)
	}
}
