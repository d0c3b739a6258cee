package editor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

func TestAnEditMadeDuringAWriteIsKept(t *testing.T) {
	t.Parallel()
	testkit.Godot(t)
	p, meanwhile := mcptest.NewProject(t, studio), make(chan func(), 1)
	c := p.Serve(p.Tapping(mcptest.Tap{Before: func(command string) {
		if command == contract.CommandBridgeTakeUp && len(meanwhile) > 0 {
			(<-meanwhile)()
		}
	}}))
	c.Call("editor_addon_install", args{"enable": true})
	d := desk{c, t, p.OpenEditor()}
	d.open("main.tscn")
	writeWhile := func(edit string, write args) {
		meanwhile <- func() { d.person.Do("%s", edit) }
		d.Call("file_patch", write)
		d.person.Do("await frames(5)")
	}

	const hero = `EditorInterface.get_edited_scene_root().get_node("Hero")`
	writeWhile(hero+".z_index = 7", d.rewrite("part.tscn", "(1, 1)", "(2, 2)"))
	d.sees("return "+hero+".z_index", "7")

	writeWhile(`load("res://curve.tres").set("bake_resolution", 60)`, d.rewrite("curve.tres", "50", "70"))
	d.sees(`return load("res://curve.tres").get("bake_resolution")`, "60")

	// A tab that was edited back to its file's text holds nothing.
	d.person.Do("EditorInterface.edit_script(load(\"res://hero.gd\"))\nawait frames()\n%[1]s.insert_text(\"#\", 2, 0)\n%[1]s.remove_text(2, 0, 2, 1)", buffer)
	d.Call("file_patch", d.rewrite("hero.gd", "lives := 3", "lives := 4"))
	d.sees(fmt.Sprintf(`return %s.text.contains("lives := 4")`, buffer), "true")

	writeWhile(buffer+`.insert_text("# half typed", 2, 0)`, d.rewrite("hero.gd", "lives := 4", "lives := 5"))
	d.sees(fmt.Sprintf(`return %s.text.contains("half typed")`, buffer), "true")
}

func TestTheEditorLeavesAServerThatHasLostTheProject(t *testing.T) {
	t.Parallel()
	d := openDesk(t, mcptest.NewProject(t, studio))
	d.open("main.tscn")
	if err := os.RemoveAll(filepath.Join(d.Dir, project.StateFolder)); err != nil { // as git clean does
		t.Fatal(err)
	}
	d.Serve().Call("scene_batch_apply", d.batch("main.tscn", add("A"))).Says("editor: res://main.tscn")
}

func TestASelectionOutlastsAVisitThatFollowsAtOnce(t *testing.T) {
	t.Parallel()
	d := openDesk(t, mcptest.NewProject(t, studio))
	d.open("other.tscn")
	d.open("main.tscn")
	// Slow frames make the next request arrive before the next frame.
	d.person.Do("Engine.get_main_loop().process_frame.connect(OS.delay_msec.bind(80))")
	for _, node := range []string{"Hero/Shape", "Hero", "Part"} {
		d.Call("editor_selection_set", args{"nodes": []string{node}})
		d.Call("editor_scene_save", args{"path": "other.tscn"})
		d.person.Do("await frames(3)")
		d.Call("editor_status_get", args{}).Says(fmt.Sprintf("selected [%q]", node))
	}
}

func TestTheEditorTakesUpAWriteThatADeadServerDidNotAnnounce(t *testing.T) {
	t.Parallel()
	d, server := openDeskWithProcess(t)
	d.open("main.tscn")
	// The server is allowed a write, and dies. Recovery then finishes it, with no word to the editor.
	d.person.Do("%splugin._session._commands.dispatch({\"command\": %q, \"input\": {\"paths\": [\"res://curve.tres\"]}})", findPlugin, contract.CommandBridgeHeld)
	server.Kill()
	d.Put("curve.tres", strings.Replace(d.Read("curve.tres"), "50", "70", 1))
	d.sees(`while load("res://curve.tres").get("bake_resolution") == 50:
	await frames(1)
return load("res://curve.tres").get("bake_resolution")`, "70")
}

func TestAProjectsOwnNamesAndADriftingBoneStopNoBatch(t *testing.T) {
	t.Parallel()
	d := openDesk(t, mcptest.NewProject(t, `-- settings.gd --
class_name Settings
extends Node
-- doll.tscn --
[gd_scene format=3]

[node name="Doll" type="Node3D"]

[node name="Bone" type="PhysicalBone3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0)
`))
	d.open("doll.tscn")
	const nudge = `EditorInterface.get_edited_scene_root().get_node("Bone").position.x += %g
await frames(2)`
	d.person.Do(nudge, 0.0001)
	d.Call("scene_batch_apply", d.batch("doll.tscn", add("A"))).Says("editor: res://doll.tscn")
	d.person.Do(nudge, 0.01)
	d.Refused("scene_batch_apply", d.batch("doll.tscn", add("B")), contract.CodeConflict, "Bone")
}

func TestWhatASaveResetsIsNoUnsavedEdit(t *testing.T) {
	t.Parallel()
	d := openDesk(t, mcptest.NewProject(t, `-- door.tscn --
[gd_scene format=3]

[sub_resource type="Animation" id="reset"]
tracks/0/type = "value"
tracks/0/path = NodePath("Leaf:rotation")
tracks/0/keys = {
"times": PackedFloat32Array(0),
"transitions": PackedFloat32Array(1),
"update": 0,
"values": [0.0]
}

[sub_resource type="AnimationLibrary" id="library"]
_data = {
&"RESET": SubResource("reset")
}

[node name="Door" type="Node2D"]

[node name="Leaf" type="Node2D" parent="."]

[node name="Player" type="AnimationPlayer" parent="."]
libraries/ = SubResource("library")
`))
	d.open("door.tscn")
	turn := args{"op": "set_property", "node": "Leaf", "property": "rotation", "value": mcptest.Tagged("float", 1)}
	for _, operation := range []args{add("A"), turn, add("B"), add("C")} {
		receipt := d.Write("scene_batch_apply", d.batch("door.tscn", operation)).Editor.Value
		d.person.Do("await frames()")
		if tree := d.tree(args{}); !tree.MatchesFile || tree.Digest != receipt.Digest.Value {
			t.Errorf("after %v the scene is not the one that was saved", operation)
		}
	}
}

func TestAPartThatASavedResourceHasGainedIsWatched(t *testing.T) {
	t.Parallel()
	d := openDesk(t, mcptest.NewProject(t, `-- ramp.tres --
[gd_resource type="GradientTexture1D" format=3]

[resource]
-- a.tscn --
[gd_scene format=3]

[ext_resource type="Texture2D" path="res://ramp.tres" id="1"]

[node name="A" type="Sprite2D"]
texture = ExtResource("1")
`))
	d.open("a.tscn")
	d.Call("scene_batch_apply", d.batch("a.tscn", add("A")))
	d.person.Do(`root.get("texture").set("gradient", Gradient.new())
EditorInterface.save_scene_as(root.scene_file_path, false)
await frames()`)
	d.Call("scene_batch_apply", d.batch("a.tscn", add("B")))
	d.person.Do(`root.get("texture").get("gradient").set("interpolation_mode", 1)`)
	d.Refused("scene_batch_apply", d.batch("a.tscn", add("C")), contract.CodeConflict, "unsaved work in: res://ramp.tres")
}
