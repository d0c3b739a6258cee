package resource_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

const untidy = `
-- skin.gd --
class_name Skinned
extends StyleBoxFlat
@export var weight := 1.0
@export var shape: Shape2D
-- skin.gd.uid --
uid://bskin
-- moved/curve.tres --
[gd_resource type="Curve" format=3 uid="uid://bcurve"]

[resource]
-- skin.tres --
[gd_resource type="StyleBoxFlat" load_steps=9 format=3 uid="uid://bstyle"]

[ext_resource type="Script" path="res://skin.gd" id="1"]
[ext_resource type="Curve" uid="uid://bcurve" path="res://curve.tres" id="2"]

[sub_resource type="RectangleShape2D" id="box"]
extents = Vector2( 3, 4 )

[resource]
corner_detail = 500
draw_center = true
skew = Vector2( 0.50, 0 )
content_margin_left = 4
colour = 3
script = ExtResource("1")
weight = 0.10000000149011612
shape = SubResource("box")
metadata/curve = ExtResource("2")
`

const tidy = `[gd_resource type="StyleBoxFlat" script_class="Skinned" format=3 uid="uid://bstyle"]

[ext_resource type="Script" uid="uid://bskin" path="res://skin.gd" id="1"]
[ext_resource type="Curve" uid="uid://bcurve" path="res://moved/curve.tres" id="2"]

[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(6, 8)

[resource]
content_margin_left = 4.0
skew = Vector2(0.5, 0)
corner_detail = 20
colour = 3
script = ExtResource("1")
weight = 0.10000000149011612
shape = SubResource("box")
metadata/curve = ExtResource("2")
`

func resave(c *mcptest.Client, name string) mcptest.Result {
	return c.Call(contract.ToolResourceUpdate, mcptest.Args{"path": name, "expectedSha256": c.Sum(name)})
}

func TestUpdateLosesNothing(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, untidy).Serve(mcptest.WithGodot(testkit.Godot(t)))
	original, script := c.Read("skin.tres"), c.Read("skin.gd")
	for name, source := range map[string]string{"a sound script": script, "a broken script": "class_name Skinned\nfunc (:\n"} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			c.Put("skin.gd", source)
			c.Put("skin.tres", strings.ReplaceAll(original, "\n", lineEnd))
			resave(c, "skin.tres").Says("keeps lines that Godot would drop: colour")
			if got := c.Read("skin.tres"); got != strings.ReplaceAll(tidy, "\n", lineEnd) {
				t.Errorf("with %s:\n%s", name, got)
			}
			resave(c, "skin.tres").Says("No file changed")
		}
	}
	if err := os.Remove(filepath.Join(c.Dir, "skin.gd")); err != nil {
		t.Fatal(err)
	}
	c.Put("skin.tres", tidy)
	resave(c, "skin.tres").Says("No file changed", "res://skin.gd was kept")
}

func TestUpdateKeepsWhatTheHelperCannotBuild(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, `
-- native.tres --
[gd_resource type="FromAnExtension" format=3 uid="uid://bnative"]

[resource]
speed = 1.50
-- lost.tres --
[gd_resource type="ShaderMaterial" format=3 uid="uid://blost"]

[ext_resource type="Shader" path="res://gone.gdshader" id="1"]

[resource]
shader = ExtResource("1")
shader_parameter/glow = 2.0
`).Serve(mcptest.WithGodot(testkit.Godot(t)))
	resave(c, "native.tres").Says("No file changed", "has no FromAnExtension")
	resave(c, "lost.tres").Says("No file changed", "gone.gdshader cannot be read")
}

func TestUpdateRefuses(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, untidy).Serve()
	c.Refused(contract.ToolResourceUpdate, mcptest.Args{"path": "skin.tres", "expectedSha256": c.Sum("skin.tres")}, contract.CodeUnavailable, "engine")
	c.Refused(contract.ToolResourceUpdate, mcptest.Args{"path": "skin.tres", "expectedSha256": c.Sum("skin.gd")}, contract.CodeConflict)
	c.Refused(contract.ToolResourceUpdate, mcptest.Args{"path": "skin.gd", "expectedSha256": c.Sum("skin.gd")}, contract.CodeInvalidInput, "not a scene")
}

// What Godot saves of a file says all that it loaded from it.
const savedForms = `
func run() -> void:
	for path: String in OS.get_cmdline_user_args():
		ResourceSaver.save(load(path), "user://saved.tres")
		var text := FileAccess.get_file_as_string("user://saved.tres")
		print("@", path, RegEx.create_from_string("_[a-z0-9]{5}\"| uid=\"[^\"]*\"|\\n").sub(text, " ", true))
`

func TestGodotLoadsTheSameAfterAnUpdate(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, "").Serve(mcptest.WithGodot(testkit.Godot(t)))
	var names []string
	corpus := os.DirFS(testkit.Corpus(t))
	err := fs.WalkDir(corpus, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".tres" {
			return err
		}
		data, err := fs.ReadFile(corpus, name)
		if text := string(data); !strings.Contains(text, "[ext_resource") && !strings.Contains(text, "format=2") {
			c.Put(name, text)
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) < 10 {
		t.Fatalf("%d resources: %v", len(names), err)
	}
	before := strings.Split(c.Script(savedForms, names...), "\n@")
	for _, name := range names {
		resave(c, name)
		resave(c, name).Says("No file changed")
	}
	after := strings.Split(c.Script(savedForms, names...), "\n@")
	if len(before) < len(names) || len(after) != len(before) {
		t.Fatalf("of %d files Godot saved %d, and then %d", len(names), len(before), len(after))
	}
	t.Logf("compared %d resources", len(names))
	for i := range before {
		was, _, _ := strings.Cut(before[i], "\n")
		if now, _, _ := strings.Cut(after[i], "\n"); was != now {
			t.Errorf("Godot loaded\n%.2000s\nand now loads\n%.2000s", was, now)
		}
	}
}
