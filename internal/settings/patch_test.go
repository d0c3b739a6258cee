package settings_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const game = `
-- project.godot --
; Ours.
config_version=5

[application]

; Shown in the title bar.
config/name = "Test"
config/features=PackedStringArray("4.6")

[rendering]

; Pixel art.
textures/canvas_textures/default_texture_filter=0
-- main.tscn --
[gd_scene format=3 uid="uid://b1m2a3i4n5"]

[node name="Main" type="Node"]
-- state.gd --
extends Node
-- stats.gd --
class_name Stats
extends Resource
-- addons/tidy/plugin.cfg --
[plugin]
name="Tidy"
description=""
author=""
version="1"
script="plugin.gd"
-- addons/tidy/plugin.gd --
@tool
extends EditorPlugin
`

type args = mcptest.Args

func patchOf(c *mcptest.Client, operations ...args) args {
	return args{"expectedSha256": c.Sum("project.godot"), "operations": operations}
}

func patch(c *mcptest.Client, operations ...args) *api.WriteResult {
	return c.Write(contract.ToolProjectSettingsPatch, patchOf(c, operations...))
}

func set(name, valueType string, value any) args {
	return args{"op": "set_setting", "name": name, "value": mcptest.Tagged(valueType, value)}
}

func custom(op args) args {
	op["custom"] = true
	return op
}

func events(op, name string, names ...string) args {
	return args{"op": op, "name": name, "events": append([]string{}, names...)}
}

func autoload(name, path string) args { return args{"op": "set_autoload", "name": name, "path": path} }

func get(c *mcptest.Client, arguments args) *api.ProjectSettingsGetResult {
	return mcptest.As[api.ProjectSettingsGetResult](c.Call(contract.ToolProjectSettingsGet, arguments))
}

func TestPatchKeepsTheFileAndItsForm(t *testing.T) {
	const want = `; Ours.
config_version=5

[application]

; Shown in the title bar.
config/name = "A \"b\"; [c]"
run/main_scene="res://main.tscn"
config/features=PackedStringArray("4.6")

[autoload]

State="*res://state.gd"

[display]

window/size/viewport_width=320
window/size/mode=3
window/size/mode.mobile=0

[editor_plugins]

enabled=PackedStringArray("res://addons/tidy/plugin.cfg")

[game]

lives=3

[rendering]

; Pixel art.
textures/canvas_textures/default_texture_filter=0
`
	for form, shape := range map[string]func(string) string{
		"LF":               func(text string) string { return text },
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	} {
		t.Run(form, func(t *testing.T) {
			c := mcptest.NewProject(t, game).Serve()
			before := shape(c.Read("project.godot"))
			c.Put("project.godot", before)
			patch(c, set("game/lives", "int", 3), set("display/window/size/mode.mobile", "int", 0), set("display/window/size/mode", "int", "Fullscreen"),
				set("display/window/size/viewport_width", "int", 320), set("application/config/name", "String", `A "b"; [c]`),
				args{"op": "set_main_scene", "path": "main.tscn"}, autoload("State", "state.gd"), args{"op": "set_plugin", "path": "tidy", "enabled": true})
			if got := c.Read("project.godot"); got != shape(want) {
				t.Fatalf("got\n%s", got)
			}
			clearing := func(name string) args { return args{"op": "clear_setting", "name": name} }
			patch(c, clearing("game/lives"), clearing("display/window/size/mode.mobile"), set("display/window/size/mode", "int", "DisplayServer.WINDOW_MODE_WINDOWED"),
				set("display/window/size/viewport_width", "int", 1152), set("application/config/name", "String", "Test"), clearing("application/run/main_scene"),
				args{"op": "remove_autoload", "name": "State"}, args{"op": "set_plugin", "path": "res://addons/tidy/plugin.cfg", "enabled": false})
			if got := c.Read("project.godot"); got != before {
				t.Errorf("undoing each change gave\n%s", got)
			}
		})
	}
}

func TestCommentsOutliveTheirSetting(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	patch(c, args{"op": "clear_setting", "name": "rendering/textures/canvas_textures/default_texture_filter"})
	if got := c.Read("project.godot"); !strings.Contains(got, "; Pixel art.") || strings.Contains(got, "filter") {
		t.Errorf("got\n%s", got)
	}
}

func TestARepeatedSettingIsReadAndClearedWhole(t *testing.T) {
	c := mcptest.NewProject(t, "-- project.godot --\nconfig_version=5\n[game]\nlives=1\n[other]\na=1\n[game]\nlives=2\n").Serve()
	c.Call(contract.ToolProjectSettingsGet, args{}).Says(`game/lives = {"type":"int","value":2}`)
	patch(c, args{"op": "clear_setting", "name": "game/lives"}, set("game/coins", "int", 1))
	if got := c.Read("project.godot"); strings.Contains(got, "lives") || !strings.Contains(got, "coins=1") {
		t.Errorf("got\n%s", got)
	}
}

func TestRefusals(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	const invalid, notFound = contract.CodeInvalidInput, contract.CodeNotFound
	for _, test := range []struct {
		op   args
		code contract.Code
		says string
	}{
		{set("display/window/size/viewport_widht", "int", 1), invalid, "Did you mean display/window/size/viewport_width"},
		{set("aplication/config/name", "String", "x"), invalid, "Did you mean application/config/name"},
		{set("window/size/mode", "int", 1), invalid, "display/window/size/mode"},
		{set("physics/2d/gravity", "float", 1), invalid, "physics/2d/default_gravity"},
		{set("display/window/size/mode.mobil", "int", 1), invalid, "Did you mean mobile"},
		{set("display/window/size/mode.mobile", "bool", true), invalid, "takes int"},
		{set("display/window/size/mode", "int", 9), invalid, "3=Fullscreen"},
		{set("display/window/stretch/mode", "String", "canvas_item"), invalid, "Did you mean canvas_items"},
		{set("lives", "int", 1), invalid, "whole name"},
		{custom(set("config_version", "int", 1)), invalid, "whole name"},
		{custom(set("a]\n[b/c", "int", 1)), invalid, "whole name"},
		{set("input/jump", "int", 1), invalid, "set_action"},
		{set("game/a", "Nil", nil), invalid, "clear_setting"},
		{set("game/a", "Object", args{"class": "Nothing"}), invalid, "cannot be stored"},
		{set("game/a", "SubResource", args{"class": "Curve"}), invalid, "cannot be stored"},
		{set("application/config/icon", "Resource", "res://icno.svg"), notFound, "icno.svg"},
		{args{"op": "clear_setting", "name": "application/config/nmae"}, notFound, "application/config/name"},
		{args{"op": "set_main_scene", "path": "mian.tscn"}, notFound, "res://main.tscn"},
		{args{"op": "set_main_scene", "path": "state.gd"}, invalid, "*.tscn"},
		{autoload("Input", "state.gd"), invalid, "of the engine"},
		{autoload("func", "state.gd"), invalid, "keyword"},
		{autoload("my state", "state.gd"), invalid, "identifier"},
		{autoload("Stats", "state.gd"), invalid, "class_name"},
		{autoload("Data", "stats.gd"), invalid, "extends Resource"},
		{args{"op": "set_autoload", "name": "State", "path": "state.gd", "index": 1}, invalid, "past the end"},
		{args{"op": "remove_autoload", "name": "State"}, notFound, "no autoload"},
		{events("set_action", "a/b"), invalid, "no name"},
		{events("set_action", "jump", "key:Spcae"), invalid, "Did you mean Space"},
		{events("set_action", "jump", "Space"), invalid, "key:W"},
		{events("set_action", "jump", "axis:left_x"), invalid, "direction"},
		{events("set_action", "jump", "joy:dpad"), invalid, "dpad_up"},
		{events("add_events", "ui_acept", "key:A"), notFound, "ui_accept"},
		{events("remove_events", "ui_accept", "key:A"), notFound, "keycode:Enter"},
		{args{"op": "set_plugin", "path": "tidi", "enabled": true}, notFound, "Did you mean tidy"},
	} {
		c.Refused(contract.ToolProjectSettingsPatch, patchOf(c, set("game/lives", "int", 3), test.op), test.code, "operations[1]", test.says)
	}
	stale := patchOf(c, set("game/lives", "int", 3))
	c.Put("project.godot", "[application\n")
	c.Refused(contract.ToolProjectSettingsGet, args{}, invalid, "damaged")
	c.Put("project.godot", "config_version=5\n")
	c.Refused(contract.ToolProjectSettingsPatch, stale, contract.CodeConflict, c.Sum("project.godot"))
}

func TestCustomAllowsWhatTheEngineLacks(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	patch(c, custom(set("physics/rapier/solver", "int", 1)), set("physics/rapier/solver", "int", 2), custom(set("physics/2d/physics_engine", "String", "Rapier2D")),
		custom(set("application/config/name.demo", "String", "Demo")))
	c.Call(contract.ToolProjectSettingsGet, args{}).Says("Rapier2D", `rapier/solver = {"type":"int","value":2}`, "name.demo")
	c.Call(contract.ToolProjectSettingsPatch, patchOf(c, set("display/window/size/viewport_width", "int", 0))).Says("outside the range", "at least 1")
}

func TestAutoloadsKeepTheirOrder(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	patch(c, autoload("C", "state.gd"), autoload("A", "uid://b1m2a3i4n5"), args{"op": "set_autoload", "name": "B", "path": "state.gd", "index": 0, "global": false},
		args{"op": "set_autoload", "name": "C", "index": 2}, autoload("A", "main.tscn"))
	want := []api.AutoloadSetting{{Name: "B", Path: "res://state.gd"}, {Name: "A", Path: "res://main.tscn", Global: true}, {Name: "C", Path: "res://state.gd", Global: true}}
	if got := get(c, args{}).Autoloads; !slices.Equal(got, want) || !strings.Contains(c.Read("project.godot"), `A="*uid://b1m2a3i4n5"`) {
		t.Errorf("got %v in\n%s", got, c.Read("project.godot"))
	}
}

func TestAnAutoloadMovesWithItsComments(t *testing.T) {
	const head = "config_version=5\n\n[autoload]\n\n; The order matters.\n\n"
	const a, b, last = "; About A,\n; at length.\nA = \"*res://state.gd\" ; beside A\n", "; About B.\nB=\"*res://state.gd\"\n", "C=\"*res://state.gd\"\n"
	c := mcptest.NewProject(t, game).Serve()
	for _, end := range []string{"\n", "\r\n"} {
		file := func(autoloads string) string { return strings.ReplaceAll(head+autoloads+"\n[game]\n\nx=1", "\n", end) }
		c.Put("project.godot", file(a+b+last))
		for _, step := range []struct {
			name  string
			index int
			want  string
		}{{"A", 2, b + last + a}, {"B", 1, last + b + a}, {"A", 0, a + last + b}, {"B", 1, a + b + last}} {
			patch(c, args{"op": "set_autoload", "name": step.name, "index": step.index})
			if got := c.Read("project.godot"); got != file(step.want) {
				t.Fatalf("with %s at %d:\n%s", step.name, step.index, got)
			}
		}
	}
}

func TestEventsReadBackAsTheyAreGiven(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	patch(c, events("set_action", "all", "key:w", "key:KEY_W", "keycode:shift+ctrl+s", "key:left shift", "key:[", "keycode:Ctrl++", "label:é", "key:kp 1",
		"key:esc", "keycode:CmdOrCtrl+Z", "mouse:Alt+wheel_up", "touch", "joy:A@2", "joy:40", "axis:left_y-", "axis:trigger_left+"))
	want := []string{"key:W", "keycode:Ctrl+Shift+S", "key:LeftShift", "key:Bracketleft", "keycode:Ctrl+Plus", "label:É", "key:Kp_1",
		"key:Escape", "keycode:CmdOrCtrl+Z", "mouse:Alt+wheel_up", "mouse:left", "joy:a@2", "joy:40", "axis:left_y-", "axis:trigger_left+"}
	if got := get(c, args{}).InputActions[0].Events; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	if again := patch(c, events("set_action", "all", want...), events("add_events", "all", "key:w")); len(again.Files) > 0 {
		t.Errorf("the same events changed the file:\n%s", again.Diff)
	}
	patch(c, events("add_events", "ui_accept", "joy:a"), events("remove_events", "ui_accept", "keycode:space"), args{"op": "set_action", "name": "ui_accept", "deadzone": 0.25})
	c.Call(contract.ToolProjectSettingsGet, args{}).Says("action ui_accept, deadzone 0.25: keycode:Enter keycode:Kp_enter joy:a\n")
}

func TestSearchExplainsSettings(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	c.Call(contract.ToolProjectSettingsGet, args{"search": "Stretch mode"}).Says(`display/window/stretch/mode = {"type":"String","value":"disabled"} (default)`, `"canvas_items"`)
	c.Call(contract.ToolProjectSettingsGet, args{"search": "default_texture_filter"}).Says(`"value":0} (default {"type":"int","value":1})`, "0=Nearest")
	c.Call(contract.ToolProjectSettingsGet, args{"search": "aplication/config/name"}).Says("Did you mean application/config/name")
	seen, arguments := map[string]bool{}, args{"search": "/"}
	for {
		page := get(c, arguments)
		for _, setting := range page.Settings {
			if seen[setting.Name] {
				t.Fatalf("%s came twice", setting.Name)
			}
			seen[setting.Name] = true
		}
		if !page.NextCursor.Set {
			break
		}
		arguments["cursor"] = page.NextCursor.Value
	}
	if len(seen) < 800 {
		t.Errorf("the pages held %d settings", len(seen))
	}
}

func BenchmarkPatch(b *testing.B) {
	for _, size := range []int{1, 100, contract.MaxBatchOperations} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			c := mcptest.NewProject(b, game).Serve()
			operations := make([]args, size)
			for i := range operations {
				if operations[i] = set(fmt.Sprintf("game/levels/level_%d/par_time", i), "int", i); i%2 == 1 {
					operations[i] = events("set_action", fmt.Sprint("action", i), "key:A", "joy:a")
				}
			}
			arguments := patchOf(c, operations...)
			arguments["dryRun"] = true
			for b.Loop() {
				c.Call(contract.ToolProjectSettingsPatch, arguments)
			}
		})
	}
}
