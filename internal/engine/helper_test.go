package engine_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/variant"
)

const shaders = `
-- glow.gdshader --
shader_type canvas_item;
#include "shared.gdshaderinc"
uniform float strength = 1.0;
uniform sampler2D noise;
-- shared.gdshaderinc --
uniform vec4 tint : source_color;
-- broken.gdshader --
shader_type canvas_item;
uniform floot strength;
`

// edit makes a scene with the node Root/Parent/It, and sets properties given as `name = value`.
func edit(parent, class string, sets ...string) mcptest.Args {
	operations := []mcptest.Args{
		{"op": "add_node", "parent": ".", "type": parent, "name": "Parent"},
		{"op": "add_node", "parent": "Parent", "type": class, "name": "It"},
	}
	for _, set := range sets {
		name, text, _ := strings.Cut(set, " = ")
		node, value := "Parent/It", json.RawMessage(text)
		if onParent, ok := strings.CutPrefix(name, "../"); ok {
			node, name = "Parent", onParent
		}
		if parsed, err := variant.Parse(text); err == nil && text[0] != '{' {
			value = variant.JSON(parsed)
		}
		operations = append(operations, mcptest.Args{"op": "set_property", "node": node, "property": name, "value": value})
	}
	return mcptest.Args{"path": "edit.tscn", "rootType": "Node", "operations": operations}
}

func material(shader string) string {
	return fmt.Sprintf(`material = {"type":"SubResource","value":{"class":"ShaderMaterial","properties":{"shader":{"type":"Resource","value":%q}}}}`, shader)
}

func TestHelperSettles(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, shaders).Serve(mcptest.WithGodot(testkit.Godot(t)))
	for name, test := range map[string]struct {
		call mcptest.Args
		// lines must be in the file, and says in the result.
		lines, says string
	}{
		"degrees": {edit("Node", "Node2D", "rotation_degrees = 90.0"), "\nrotation = 1.5707964\n", "stored rotation"},
		"part of a transform": {
			edit("Node", "Node3D", "scale = Vector3(2, 2, 2)", "position = Vector3(1, 2, 3)"),
			"\ntransform = Transform3D(2, 0, 0, 0, 2, 0, 0, 0, 2, 1, 2, 3)\n", "stored transform",
		},
		"global position": {edit("Node2D", "Node2D", "../position = Vector2(10, 10)", "global_position = Vector2(15, 30)"), "\nposition = Vector2(5, 20)\n", ""},
		"size":            {edit("Control", "Panel", "size = Vector2(100, 50)"), "\noffset_right = 100.0\noffset_bottom = 50.0\n", ""},
		"size below the minimum": {
			edit("Control", "Panel", "custom_minimum_size = Vector2(40, 40)", "size = Vector2(10, 50)"), "\noffset_bottom = 50.0\n", "Godot stores",
		},
		"preset": {
			edit("Control", "Panel", `anchors_preset = {"type":"int","value":15}`),
			"\nlayout_mode = 1\nanchors_preset = 15\nanchor_right = 1.0\nanchor_bottom = 1.0\ngrow_horizontal = 2\ngrow_vertical = 2\n", "",
		},
		"theme overrides": {
			edit("Node", "Label", "theme_override_font_sizes/font_size = 20", "theme_override_colors/font_color = Color(1, 0, 0, 1)"),
			"\ntheme_override_colors/font_color = Color(1, 0, 0, 1)\ntheme_override_font_sizes/font_size = 20\n", "",
		},
		"shader parameter":   {edit("Node", "Sprite2D", material("glow.gdshader"), "material:shader_parameter/strength = 2"), "\nshader_parameter/strength = 2.0\n", ""},
		"included parameter": {edit("Node", "Sprite2D", material("glow.gdshader"), "material:shader_parameter/tint = Color(1, 0, 0, 1)"), "\nshader_parameter/tint = Color(1, 0, 0, 1)\n", ""},
		"resource as a parameter": {
			edit("Node", "Sprite2D", material("glow.gdshader"), `material:shader_parameter/noise = {"type":"SubResource","value":{"class":"NoiseTexture2D"}}`),
			"\nshader_parameter/noise = SubResource(\"NoiseTexture2D_", "",
		},
		"metadata": {edit("Node", "Node", "metadata/lives = 3"), "\nmetadata/lives = 3\n", ""},
		"clamped":  {edit("Node", "ProgressBar", "value = 500.0"), "\nvalue = 100.0\n", `value was given {"type":"float","value":500}, and Godot stores {"type":"float","value":100}`},
		"single":   {edit("Node", "Node2D", "rotation = 0.8"), "\nrotation = 0.8\n", ""},
		"list":     {edit("Node", "OptionButton", "item_count = 1", `popup/item_0/text = "One"`), "\nitem_count = 1\npopup/item_0/text = \"One\"\n", ""},
	} {
		result := c.Try(contract.ToolSceneCreate, test.call)
		if result.IsError {
			t.Errorf("%s: %s", name, result.Text)
			continue
		}
		if text := c.Read("edit.tscn"); !strings.Contains(text, test.lines) || !strings.Contains(result.Text, test.says) {
			t.Errorf("%s: want %q and %q in\n%s", name, test.lines, test.says, result.Text)
		}
		if err := os.Remove(filepath.Join(c.Dir, "edit.tscn")); err != nil {
			t.Fatal(err)
		}
	}
}

func TestASetWithNoEffectIsRefused(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, shaders).Serve(mcptest.WithGodot(testkit.Godot(t)))
	refused := func(call mcptest.Args, mentions ...string) {
		t.Helper()
		c.Refused(contract.ToolSceneCreate, call, contract.CodeInvalidInput, mentions...)
	}
	refused(edit("Node", "Sprite2D", "frame = 3"), "no effect", "out of bounds")
	refused(edit("VBoxContainer", "Panel", "position = Vector2(5, 5)"), "container")
	refused(edit("Node", "Label", "theme_override_colors/font_colour = Color(1, 0, 0, 1)"), "theme_override_colors/font_color")
	refused(edit("Node", "Sprite2D", material("glow.gdshader"), "material:shader_parameter/strenght = 2"), "shader_parameter/strength")
	refused(edit("Node", "OptionButton", `popup/item_3/text = "Four"`), "no such property")
	refused(edit("Node", "OmniLight3D", "light_temperature = 3000.0"), string(contract.ReasonPropertyNotStored))
	c.Refused(contract.ToolSceneCreate, edit("Node", "Sprite2D", material("broken.gdshader"), "material:shader_parameter/strength = 2"),
		contract.CodeUnsupported, "does not compile")

	c.Put("project.godot", c.Read("project.godot")+"[rendering]\nlights_and_shadows/use_physical_light_units=true\n")
	c.Call(contract.ToolSceneCreate, edit("Node", "OmniLight3D", "light_temperature = 3000.0")).Says("+light_temperature = 3000.0")
}

func TestWithoutGodotAnEditThatNeedsItIsUnavailable(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, "").Serve()
	c.Refused(contract.ToolSceneCreate, edit("Node", "Node2D", "rotation_degrees = 90.0"), contract.CodeUnavailable, "engine", "--godot")
	c.Call(contract.ToolSceneCreate, edit("Node", "Node2D", "position = Vector2(3, 4)"))
}

const marking = `
-- project.godot --
config_version=5
[autoload]
Auto="*res://auto.gd"
-- auto.gd --
extends Node
static func _static_init() -> void:
	FileAccess.open("MARKS/autoload", FileAccess.WRITE)
-- tool.gd --
@tool
extends Node2D
@export var speed := 1.0
static func _static_init() -> void:
	FileAccess.open("MARKS/tool", FileAccess.WRITE)
-- main.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://tool.gd" id="1"]

[sub_resource type="GDScript" id="code"]
script/source = "@tool
extends CanvasItemMaterial
static func _static_init() -> void:
	FileAccess.open(\"MARKS/built-in\", FileAccess.WRITE)
"

[sub_resource type="CanvasItemMaterial" id="material"]
script = SubResource("code")

[node name="Main" type="Node2D"]
material = SubResource("material")
script = ExtResource("1")
speed = 2.0

[node name="Child" type="Node2D" parent="."]
`

func TestHelperRunsNoProjectCode(t *testing.T) {
	t.Parallel()
	marks := t.TempDir()
	c := mcptest.NewProject(t, strings.ReplaceAll(marking, "MARKS", filepath.ToSlash(marks))).Serve(mcptest.WithGodot(testkit.Godot(t)))
	c.Call(contract.ToolSceneBatchApply, mcptest.Args{"path": "main.tscn", "expectedSha256": c.Sum("main.tscn"), "operations": []mcptest.Args{
		{"op": "set_property", "node": ".", "property": "rotation_degrees", "value": mcptest.Tagged("float", 90)},
		{"op": "set_property", "node": "Child", "property": "global_position", "value": mcptest.Tagged("Vector2", []int{0, 5})},
	}}).Says("+rotation = 1.5707964", "+position = Vector2(5, ", " speed = 2.0")
	if left, _ := os.ReadDir(marks); len(left) != 0 {
		t.Errorf("project code ran: %v", left)
	}
	c.Script("func run() -> void:\n\tload('res://main.tscn')\n")
	if left, _ := os.ReadDir(marks); len(left) != 3 {
		t.Errorf("a Godot that loads the scene leaves only the marks %v", left)
	}
}
