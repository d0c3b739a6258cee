package settings_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/options"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/variant"
)

const resave = `extends SceneTree

func _initialize() -> void:
	await process_frame
	print("saved ", ProjectSettings.save())
	quit()
`

const readBack = `
func key(physical: Key, logical: Key, ctrl: bool) -> InputEvent:
	var event := InputEventKey.new()
	event.physical_keycode = physical
	event.keycode = logical
	event.ctrl_pressed = ctrl
	event.pressed = true
	return event

func run() -> void:
	var button := InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_DPAD_UP
	button.device = 3
	var stick := InputEventJoypadMotion.new()
	stick.axis = JOY_AXIS_LEFT_Y
	stick.axis_value = -0.9
	for event: InputEvent in [key(KEY_W, KEY_Z, false), key(KEY_O, KEY_S, true), button, stick, key(KEY_O, KEY_S, false), key(KEY_Z, KEY_W, false)]:
		printraw(InputMap.event_is_action(event, "move up"), " ")
	var touch := InputEventScreenTouch.new()
	touch.pressed = true
	Input.parse_input_event(touch)
	Input.flush_buffered_events()
	print(Input.is_action_pressed("fire"), " ", InputMap.action_get_deadzone("fire"))
	print(root.get_children().map(func(node: Node) -> String: return node.name))
	print(ProjectSettings.get_setting_with_override("game/title"), " ", ProjectSettings.get_setting("physics/2d/default_gravity_vector"))
`

func TestGodotReadsBackAndSavesTheSameBytes(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, game)
	p.Remove("project.godot")
	p.Remove("addons")
	c := p.Serve(mcptest.WithGodot(testkit.Godot(t)))
	c.Write(contract.ToolProjectCreate, args{"name": "Été", "renderer": "gl_compatibility"})
	operations := []args{
		{"op": "set_main_scene", "path": "main.tscn"},
		events("set_action", "move up", "key:W", "keycode:Ctrl+S", "joy:dpad_up", "axis:left_y-", "key:RightAlt", "label:CmdOrCtrl+é"),
		{"op": "set_action", "name": "fire", "events": []string{"touch"}, "deadzone": 0.5},
		events("add_events", "ui_accept", "joy:a@1"),
		set("game/title", "String", "plain"), custom(set("game/title.pc", "String", "a \"b\"\n[c] \\ é")), set("game/two words", "float", 0.1),
		set("game/table", "Dictionary", []args{{"key": mcptest.Tagged("String", "a"), "value": mcptest.Tagged("Color", "#ff8800")}}),
		set("physics/2d/default_gravity", "int", 500), set("physics/2d/default_gravity_vector", "Vector2", []int{1, 0}),
		set("display/window/size/mode.android", "int", "Fullscreen"), set("display/window/size/viewport_height", "int", 648),
		set("global_group/enemies", "String", ""), set("layer_names/2d_physics/layer_10", "String", "b"), set("layer_names/2d_physics/layer_2", "String", "a"),
	}
	for _, option := range options.Embedded().Settings() {
		section, _, _ := strings.Cut(option.Name, "/")
		if on, ok := option.Default().(variant.Bool); ok && strings.Contains("rendering physics navigation gui animation", section) && !strings.HasSuffix(option.Name, "use_taa") {
			operations = append(operations, set(option.Name, "bool", !on))
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(operations), func(i, j int) { operations[i], operations[j] = operations[j], operations[i] })
	patch(c, append(operations, autoload("Second", "state.gd"), args{"op": "set_autoload", "name": "First", "path": "main.tscn", "index": 0})...)

	output := c.Script(readBack)
	if want := "true true true true false false true 0.5\n[\"First\", \"Second\"]\na \"b\"\n[c] \\ é (1.0, 0.0)\n"; !strings.Contains(output, want) || mcptest.Complaints(output) != nil {
		t.Errorf("Godot printed\n%s", output)
	}
	ours := c.Read("project.godot")
	c.Put("resave.gd", resave)
	if output := c.Godot("--editor", "--script", filepath.Join(c.Dir, "resave.gd")); !strings.Contains(output, "saved 0") {
		t.Fatalf("the editor did not save:\n%s", output)
	}
	if diff := udiff.Unified("ours", "Godot's", ours, c.Read("project.godot")); diff != "" {
		t.Error(diff)
	}
}
