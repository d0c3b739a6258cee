package classdb

import (
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/variant"
)

// That a yes is true of Godot is tested in internal/engine.
func TestStoresAsGiven(t *testing.T) {
	const yes, no = true, false
	const anchored = "layout_mode anchors_preset anchor_right anchor_bottom offset_left offset_right grow_horizontal"
	for _, c := range []struct {
		want                      bool
		path, value, held, parent string
	}{
		{yes, "CharacterBody2D.position", "Vector2(3, -4.5)", "position rotation scale script", "Node2D"},
		{yes, "Node2D.rotation", "1.5707", "position skew", ""},
		{yes, "Node2D.scale", "Vector2(-1, 0.5)", "rotation", ""},
		{yes, "Node2D.visible", "true", "visible", ""},
		{yes, "Sprite2D.modulate", "Color(1, 0, 0, 0.5)", "texture", ""},
		{yes, "Sprite2D.z_index", "-4096", "", ""},
		{yes, "Sprite2D.texture", `ExtResource("1")`, "texture hframes frame region_enabled", ""},
		{yes, "Sprite2D.texture", "null", "texture", ""},
		{yes, "Sprite2D.hframes", "4", "texture", ""},
		{yes, "Camera3D.transform", "Transform3D(-4.37114e-08, 0, 1, 0, 1, 0, -1, 0, -4.37114e-08, 1, 2, 3)", "transform", "Node3D"},
		{yes, "MeshInstance3D.mesh", `SubResource("1")`, "transform", ""},
		{yes, "Label.text", "\"two\nlines\"", "text " + anchored, "Control"},
		{yes, "Button.text", `"Play"`, "layout_mode", "VBoxContainer"},
		{yes, "Label.offset_left", "12.0", anchored, "Control"},
		{yes, "Label.offset_left", "0.0", "layout_mode offset_left", "Control"},
		{yes, "Control.offset_bottom", "40.0", anchored, ""},
		{yes, "Label.theme_override_colors/font_color", "Color(0, 0, 0, 1)", "", "HBoxContainer"},
		{yes, "Button.theme_override_font_sizes/font_size", "32", "", ""},
		{yes, "VBoxContainer.theme_override_constants/separation", "0", "", ""},
		{yes, "Panel.theme_override_styles/panel", `SubResource("1")`, "", ""},
		{yes, "Timer.wait_time", "0.25", "one_shot autostart", ""},
		{yes, "Area2D.collision_layer", "4294967295", "collision_mask", ""},
		{yes, "RigidBody3D.collision_mask", "0", "", ""},
		{yes, "CollisionShape2D.shape", `SubResource("1")`, "shape", "Area2D"},
		{yes, "CircleShape2D.radius", "16.0", "radius", ""},
		{yes, "RectangleShape2D.size", "Vector2(32, 48)", "size", ""},
		{yes, "Node.unique_name_in_owner", "true", "", ""},
		{yes, "Node.script", `ExtResource("1")`, "", ""},
		{yes, "StandardMaterial3D.albedo_color", "Color(0.2, 0.4, 0.6, 1)", "shading_mode roughness", ""},

		{no, "Node2D.rotation_degrees", "90.0", "", ""},
		{no, "Node3D.position", "Vector3(1, 2, 3)", "", ""},
		{no, "Node2D.scale", "Vector2(0, 1)", "", ""},
		{no, "Node2D.rotation", "1e-06", "", ""},
		{no, "Node2D.rotation", "nan", "", ""},
		{no, "Node2D.rotation", "1", "", ""},
		{no, "Node2D.z_index", "4097", "", ""},
		{no, "Node2D.process_mode", "5", "", ""},
		{no, "Timer.wait_time", "0.0", "", ""},
		{no, "Area2D.collision_layer", "-1", "", ""},
		{no, "RectangleShape2D.size", "Vector2(-1, 1)", "", ""},
		{no, "CapsuleShape2D.radius", "40.0", "", ""},
		{no, "ProgressBar.value", "500.0", "", ""},
		{no, "ProgressBar.value", "90.0", "max_value", ""},
		{no, "ProgressBar.max_value", "10.0", "value", ""},
		{no, "Sprite2D.frame", "3", "", ""},
		{no, "Sprite2D.hframes", "2", "hframes frame", ""},
		{no, "Label.text", `"x"`, "visible_ratio", ""},
		{no, "Label.offset_left", "12.0", "layout_mode", "VBoxContainer"},
		{no, "Label.anchor_right", "1.0", "", "Control"},
		{no, "Label.anchors_preset", "15", "", "Control"},
		{no, "Label.layout_mode", "1", "", "Control"},
		{no, "StandardMaterial3D.emission", "Color(1, 1, 1, 1)", "shading_mode", ""},
		{no, "ShaderMaterial.shader", `ExtResource("1")`, "", ""},
	} {
		class, p := property(t, c.path)
		value, err := variant.Parse(c.value)
		if err != nil {
			t.Fatal(err)
		}
		holds := func(name string) bool { return slices.Contains(strings.Fields(c.held), name) }
		if got := class.StoresAsGiven(p, value, holds, Embedded().Class(c.parent)); got != c.want {
			t.Errorf("%s = %s, holding %q under %q: %v", c.path, c.value, c.held, c.parent, got)
		}
	}
}

func TestFresh(t *testing.T) {
	for _, c := range []struct{ class, parent, want string }{
		{"Sprite2D", "Control", ""},
		{"Control", "", "layout_mode=3 anchors_preset=0"},
		{"Control", "Panel", "anchors_preset=0"},
		{"Control", "VBoxContainer", "layout_mode=2"},
		{"Label", "CanvasLayer", ""},
		{"Label", "Panel", "layout_mode=0"},
		{"Label", "MarginContainer", "layout_mode=2"},
	} {
		var lines []string
		for _, field := range Embedded().Class(c.class).Fresh(Embedded().Class(c.parent)) {
			lines = append(lines, field.Name+"="+variant.Text(field.Value, variant.Style{}))
		}
		if got := strings.Join(lines, " "); got != c.want {
			t.Errorf("%s under %q: %s", c.class, c.parent, got)
		}
	}
}
