package scene_test

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomonobold"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// The box grows past its offsets to hold a label in the project's font, and an image.
const crowded = `-- ui.tscn --
[gd_scene format=3]

[ext_resource type="FontFile" path="res://wide.ttf" id="1"]
[ext_resource type="Texture2D" path="res://sheet.png" id="2"]

[sub_resource type="Theme" id="3"]
default_font = ExtResource("1")
default_font_size = 40

[node name="UI" type="Control"]
layout_mode = 3
anchors_preset = 0
theme = SubResource("3")

[node name="Box" type="HBoxContainer" parent="."]
layout_mode = 0
offset_left = 300.0
offset_right = 310.0
grow_horizontal = 2

[node name="Label" type="Label" parent="Box"]
layout_mode = 2
text = "iiiiiiii"

[node name="Image" type="TextureRect" parent="Box"]
layout_mode = 2
texture = ExtResource("2")

[node name="Badge" type="ColorRect" parent="."]
layout_mode = 0
offset_left = 7.0
offset_top = 9.0
offset_right = 27.0
offset_bottom = 29.0
`

func TestAControlStaysInPlaceUnderAParentThatFontsAndImagesPlace(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, crowded)
	p.Put("wide.ttf", string(gomonobold.TTF))
	p.Put("sheet.png", sheet(t))
	c := p.Serve(mcptest.WithGodot(testkit.Godot(t)))
	c.Write("scene_batch_apply", args{"path": "ui.tscn", "expectedSha256": c.Sum("ui.tscn"),
		"operations": json.RawMessage(`[{"op":"move_node","node":"Badge","parent":"Box/Image"}]`)})
	p.Godot("--import")
	got := p.Script(`func run():
	var ui = load("res://ui.tscn").instantiate()
	root.add_child(ui)
	await ui.get_node("Box").sort_children
	print(ui.get_node("Box/Image/Badge").global_position)
`)
	if strings.TrimSpace(got) != "(7.0, 9.0)" {
		t.Errorf("the badge is at %s", got)
	}
}

func TestAMoveThatCannotKeepItsPlaceSaysWhatToPass(t *testing.T) {
	t.Parallel()
	c := tangle(t).Serve(mcptest.WithGodot(testkit.Godot(t)))
	c.Refused(contract.ToolSceneBatchApply, args{"path": "room.tscn", "expectedSha256": c.Sum("room.tscn"), "operations": json.RawMessage(`[
		{"op":"set_property","node":"Table","property":"scale","value":{"type":"Vector3","value":[0,0,0]}},
		{"op":"move_node","node":"Light","parent":"Table"}]`)}, contract.CodeInvalidInput, "keepGlobalTransform")
}
