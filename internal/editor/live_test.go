package editor_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

type args = mcptest.Args

// desk is a server and a real editor on one project.
type desk struct {
	*mcptest.Client
	*testing.T
	person *mcptest.Editor
}

func openDesk(t *testing.T, p *mcptest.Project) desk {
	testkit.Godot(t)
	c := p.Serve()
	c.Call("editor_addon_install", args{"enable": true})
	return desk{c, t, p.OpenEditor()}
}

// openDeskWithProcess opens the studio with a server that can be killed.
func openDeskWithProcess(t *testing.T) (desk, *mcptest.Process) {
	testkit.Godot(t)
	server := mcptest.NewProject(t, studio).Start()
	server.Call("editor_addon_install", args{"enable": true})
	return desk{server.Client, t, server.OpenEditor()}, server
}

// step runs a part of a long session, since an editor takes seconds to start.
func (d desk) step(name string, run func(desk)) {
	d.Run(name, func(t *testing.T) {
		part := desk{d.Client.For(t), t, d.person.For(t)}
		run(part)
		part.person.Do("await frames()")
		if text := part.person.Complaints(); text != "" {
			t.Errorf("the editor complained:\n%s", text)
		}
	})
}

func (d desk) open(scene string) { d.Call("editor_scene_open", args{"path": scene}) }

func (d desk) batch(scene string, operations ...args) args {
	return args{"path": scene, "expectedSha256": d.Sum(scene), "operations": operations}
}

func (d desk) rewrite(file, from, to string) args {
	d.Helper()
	if !strings.Contains(d.Read(file), from) {
		d.Fatalf("no %q in:\n%s", from, d.Read(file))
	}
	return args{"path": file, "expectedSha256": d.Sum(file), "change": args{"content": strings.Replace(d.Read(file), from, to, 1)}}
}

func (d desk) tree(arguments args) *api.EditorSceneTreeGetResult {
	d.Helper()
	return mcptest.As[api.EditorSceneTreeGetResult](d.Call("editor_scene_tree_get", arguments))
}

func (d desk) status() *api.EditorStatusGetResult {
	d.Helper()
	return mcptest.As[api.EditorStatusGetResult](d.Call("editor_status_get", args{}))
}

func (d desk) sees(script, want string) {
	d.Helper()
	if got := d.person.Do("%s", script); got != want {
		d.Errorf("%s\ngave %s, want %s", script, got, want)
	}
}

func (d desk) hasText(file, text string, want bool) {
	d.Helper()
	if strings.Contains(d.Read(file), text) != want {
		d.Errorf("%s has %q: %t\n%s", file, text, !want, d.Read(file))
	}
}

func add(name string) args {
	return args{"op": "add_node", "parent": ".", "type": "Node2D", "name": name}
}

const studio = `
-- main.tscn --
[gd_scene format=3 uid="uid://bmain"]

[ext_resource type="PackedScene" path="res://part.tscn" id="1"]
[ext_resource type="Script" path="res://hero.gd" id="2"]
[ext_resource type="Curve" path="res://curve.tres" id="3"]
[ext_resource type="Texture2D" path="res://dot.svg" id="4"]

[sub_resource type="CircleShape2D" id="round"]
radius = 3.0

[node name="Main" type="Node2D"]

[node name="Hero" type="Sprite2D" parent="." groups=["heroes"]]
position = Vector2(3, 4)
texture = ExtResource("4")
script = ExtResource("2")
curve = ExtResource("3")

[node name="Shape" type="CollisionShape2D" parent="Hero"]
shape = SubResource("round")

[node name="Part" parent="." instance=ExtResource("1")]

[connection signal="ready" from="Part" to="Hero" method="greet"]
-- part.tscn --
[gd_scene format=3]

[node name="Part" type="Node2D"]
position = Vector2(1, 1)
-- other.tscn --
[gd_scene format=3]

[node name="Other" type="Node2D"]
-- broken.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://missing.gd" id="1"]

[node name="Broken" type="Node"]
script = ExtResource("1")
-- hero.gd --
class_name Hero
extends Sprite2D

@export var curve: Curve
@export var lives := 3


func greet() -> void:
	print("hello from the game")
	push_error("trouble in the game")
-- curve.tres --
[gd_resource type="Curve" format=3]

[resource]
bake_resolution = 50
-- dot.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>
-- map.tscn --
[gd_scene format=3]

[ext_resource type="Texture2D" path="res://dot.svg" id="1"]

[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
texture_region_size = Vector2i(8, 8)
0:0/0 = 0

[sub_resource type="TileSet" id="tiles"]
sources/0 = SubResource("atlas")

[node name="Map" type="TileMapLayer"]
tile_set = SubResource("tiles")

[node name="Player" type="AnimationPlayer" parent="."]
-- notes.txt --
first
`

const (
	moveHero = `history.create_action("Move")
history.add_do_property(root.get_node("Hero"), "position", Vector2(%d, 9))
history.add_undo_property(root.get_node("Hero"), "position", root.get_node("Hero").position)
history.commit_action()`
	buffer = "EditorInterface.get_script_editor().get_current_editor().get_base_editor()"
	// The editor looks for files that others have changed when it gets the focus.
	saveEverything = `Engine.get_main_loop().root.propagate_notification(Node.NOTIFICATION_APPLICATION_FOCUS_IN)
await idle()
var window: Window = Engine.get_main_loop().root.get_last_exclusive_window()
EditorInterface.save_all_scenes()
EditorInterface.save_scene_as(EditorInterface.get_edited_scene_root().scene_file_path, false)
ProjectSettings.save()
return "a dialog: " + window.title if window.get_parent() else "no dialog"`
)

func TestWorkingInTheEditor(t *testing.T) {
	t.Parallel()
	d := openDesk(t, mcptest.NewProject(t, studio))
	d.step("reads", reads)
	d.step("a batch is one undo action", batchIsOneAction)
	d.step("a scene behind the current tab", backgroundTab)
	d.step("a failing batch", failingBatch)
	d.step("unsaved edits", unsavedEdits)
	d.step("other unsaved work", otherUnsavedWork)
	d.step("a modal dialog", modalDialog)
	d.step("headless writes are taken up", takenUp)
	d.step("a moved script", movedScript)
	d.step("tiles and animations", tilesAndAnimations)
	d.step("a save that fails", failingSave)
	d.step("another thread", anotherThread)
	d.step("the global history", globalHistory)
	d.step("logs", logs)
}

func reads(d desk) {
	d.Refused("editor_scene_tree_get", args{}, contract.CodeNotFound, "no scene open")
	d.Refused("editor_scene_open", args{"path": "broken.tscn"}, contract.CodeInvalidInput, "cannot open")
	d.person.Complaints()
	d.open("main.tscn")
	d.Refused("editor_selection_set", args{"nodes": []string{"Hero", "../.."}}, contract.CodeNotFound)
	d.Call("editor_selection_set", args{"nodes": []string{"Hero/Shape"}}).Says("1 selected")
	before := d.Call("editor_status_get", args{})
	before.Says("edited res://main.tscn", `selected ["Hero/Shape"]`, "undo: nothing")
	d.Call("editor_scene_tree_get", args{"properties": true}).Says(
		"matches its file", `groups=["heroes"]`, "script=res://hero.gd", "<res://part.tscn>", "Part:ready -> Hero:greet",
		`position = {"type":"Vector2","value":[3`, `"class":"CircleShape2D"`, `"value":"res://curve.tres"`)
	d.Call("editor_scene_tree_get", args{"depth": 1}).Says("+1 children")
	d.Refused("editor_scene_tree_get", args{"path": "other.tscn"}, contract.CodeNotFound, "res://main.tscn")
	d.Call("editor_types_get", args{"class": "Timer"}).Says("Timer < Node < Object", "var wait_time: float = ", "signal timeout()",
		"func start(time_sec: float = -1", "enum TimerProcessCallback {TIMER_PROCESS_PHYSICS=0")
	d.Call("editor_types_get", args{"class": "Hero"}).Says("Hero < Sprite2D", `var lives: int = {"type":"int","value":3}`, "func greet()")
	d.Refused("editor_types_get", args{"class": "Sprit2D"}, contract.CodeNotFound, "Sprite2D")
	pages := 0
	for query := (args{"class": "RenderingServer"}); query != nil; pages++ {
		if query["cursor"] = mcptest.As[api.EditorTypesGetResult](d.Call("editor_types_get", query)).NextCursor.Value; query["cursor"] == "" {
			query = nil
		}
	}
	if after := d.Call("editor_status_get", args{}); after.Text != before.Text || pages < 2 {
		d.Errorf("after reads, and %d pages:\n%s", pages, after.Text)
	}
}

func batchIsOneAction(d desk) {
	first := d.tree(args{}).Digest
	request := d.batch("main.tscn", add("New"), args{"op": "remove_node", "node": "Part"},
		args{"op": "set_property", "node": "Hero/Shape", "property": "shape:radius", "value": mcptest.Tagged("float", 7)})
	request["dryRun"] = true
	if dry := d.Write("scene_batch_apply", request); dry.Backend.Value != api.WriteResultBackendHeadless || d.tree(args{}).Digest != first {
		d.Errorf("a dry run gave %+v", dry)
	}
	request["dryRun"], request["idempotencyId"] = false, "once"
	made := d.Write("scene_batch_apply", request)
	receipt := made.Editor.Value
	if made.Backend.Value != api.WriteResultBackendEditor || made.SHA256.Value != d.Sum("main.tscn") || len(made.Verdicts) != 3 || len(made.Notes) > 0 ||
		receipt.Action.Value != "godot-mcp: scene.batch.apply" || receipt.Digest.Value != d.tree(args{}).Digest || !strings.Contains(made.Diff, "+radius = 7.0") {
		d.Errorf("got %+v", made)
	}
	d.Call("scene_batch_apply", request).Says("Replayed")
	d.Refused("journal_revert", args{"transactionId": made.TransactionId.Value}, contract.CodeConflict, "is open", "editor_undo")
	d.Refused("file_move", args{"path": "main.tscn", "to": "b.tscn", "expectedSha256": d.Sum("main.tscn")}, contract.CodeConflict, "is open")

	undone := d.Write("editor_undo", args{"expectedHistoryVersion": receipt.HistoryVersion.Value})
	if undone.Editor.Value.Digest.Value != first || undone.Editor.Value.Action != receipt.Action || len(undone.Files) > 0 {
		d.Errorf("the undo gave %+v", undone)
	}
	d.Refused("editor_undo", args{}, contract.CodeConflict, "nothing to undo")
	if redone := d.Write("editor_redo", args{}); redone.Editor.Value.Digest != receipt.Digest {
		d.Errorf("the redo gave %+v", redone)
	}
	d.Call("editor_undo", args{"save": true}).Says("modified res://main.tscn")
	d.hasText("main.tscn", "radius = 3.0", true)
}

func backgroundTab(d desk) {
	d.open("other.tscn")
	d.open("main.tscn")
	d.Call("editor_selection_set", args{"nodes": []string{"Hero"}})
	d.Call("scene_batch_apply", d.batch("other.tscn", add("A"))).Says("editor: res://other.tscn")
	d.Call("scene_batch_apply", d.batch("other.tscn", add("B")))
	d.Call("editor_undo", args{"path": "other.tscn", "save": true})
	d.Call("editor_status_get", args{}).Says("edited res://main.tscn", `selected ["Hero"]`)
	if nodes := d.tree(args{"path": "other.tscn"}).Nodes; len(nodes) != 2 {
		d.Errorf("got %+v", nodes)
	}
}

// A child that is not saved is one that the planner cannot know of.
func failingBatch(d desk) {
	d.person.Do("var child := Node.new()\nchild.name = \"Taken\"\nroot.add_child(child)")
	before, history := d.tree(args{}).Digest, d.status().History
	d.Refused("scene_batch_apply", d.batch("main.tscn", args{"op": "remove_node", "node": "Hero"}, add("Free"), add("Taken")), contract.CodeConflict, "already has a child Taken")
	if d.tree(args{}).Digest != before || d.status().History != history {
		d.Error("the scene or its history has changed")
	}
	d.person.Do(`root.get_node("Taken").free()`)
}

func unsavedEdits(d desk) {
	version := d.Write("scene_batch_apply", d.batch("main.tscn", add("Mine"))).Editor.Value.HistoryVersion.Value
	d.Call("editor_undo", args{"save": true})
	d.person.Do(moveHero, 9) // Godot's own version is now the one that the batch left.
	d.Refused("editor_undo", args{"expectedHistoryVersion": version}, contract.CodeConflict, "moved on")
	d.Refused("scene_batch_apply", d.batch("main.tscn", add("X")), contract.CodeConflict, "unsaved edits", "Hero", "editor_scene_save")
	d.Refused("file_patch", d.rewrite("part.tscn", "(1, 1)", "(2, 2)"), contract.CodeConflict, "is instanced in res://main.tscn")
	d.Call("editor_scene_tree_get", args{}).Says("differs from its file")
	d.Call("editor_scene_save", args{}).Says("+position = Vector2(9, 9)")
	d.Call("scene_batch_apply", d.batch("main.tscn", add("X")))
	d.person.Do(`root.get_node("Hero/Shape").shape.radius = 4.0`) // leaves no trace in the history
	d.Refused("scene_batch_apply", d.batch("main.tscn", add("Y")), contract.CodeConflict, "unsaved edits", "Hero/Shape")

	d.person.Do(moveHero+"\nEditorInterface.save_scene_as(root.scene_file_path, false)", 5)
	d.Call("scene_batch_apply", d.batch("main.tscn", add("Y")))

	d.Put("main.tscn", strings.Replace(d.Read("main.tscn"), `name="Y"`, `name="Z"`, 1))
	d.Refused("scene_batch_apply", d.batch("main.tscn", add("W")), contract.CodeConflict, "changed on disk")
	d.Refused("editor_scene_save", args{}, contract.CodeConflict, "changed on disk")
	d.Call("editor_scene_save", args{"expectedSha256": d.Sum("main.tscn")}).Says(`+[node name="Y"`)
}

func otherUnsavedWork(d desk) {
	d.person.Do("EditorInterface.edit_script(load(\"res://hero.gd\"))\nawait frames()\n%s.insert_text(\"# half typed\\n\", 2, 0)", buffer)
	d.Refused("scene_batch_apply", d.batch("main.tscn", add("V")), contract.CodeConflict, "unsaved work", "res://hero.gd")
	d.Refused("editor_scene_save", args{}, contract.CodeConflict, "res://hero.gd")
	d.Refused("file_patch", d.rewrite("hero.gd", "lives := 3", "lives := 4"), contract.CodeConflict, "res://hero.gd has unsaved edits")
	d.person.Do("%s.undo()\nload(\"res://curve.tres\").set(\"bake_resolution\", 60)", buffer)
	d.Refused("scene_batch_apply", d.batch("main.tscn", add("V")), contract.CodeConflict, "unsaved work in: res://curve.tres")
	d.Refused("file_patch", d.rewrite("curve.tres", "50", "70"), contract.CodeConflict, "unsaved edits")
	d.person.Do(`load("res://curve.tres").set("bake_resolution", 50)`)
	before := d.Files()
	d.Call("scene_batch_apply", d.batch("main.tscn", add("V")))
	before["main.tscn"] = d.Read("main.tscn")
	d.Holds(before)
}

func modalDialog(d desk) {
	d.person.Do("var dialog := AcceptDialog.new()\nEngine.set_meta(\"dialog\", dialog)\nEditorInterface.popup_dialog_centered(dialog)")
	d.Call("editor_status_get", args{}).Says("not ready: modal_dialog")
	d.Call("file_patch", d.rewrite("notes.txt", "first", "second"))
	d.person.Do(`Engine.get_main_loop().create_timer(0.1).timeout.connect(Engine.get_meta("dialog").queue_free)`)
	d.Call("scene_batch_apply", d.batch("main.tscn", add("AfterTheDialog")))
	d.sees(`return is_instance_valid(Engine.get_meta("dialog"))`, "false")
}

func takenUp(d desk) {
	// Whole seconds are all that the editor knows of a file's time.
	d.person.Do(`await Engine.get_main_loop().create_timer(1.0).timeout`)
	for _, lives := range [][2]string{{"3", "4"}, {"4", "5"}} {
		d.Call("file_patch", d.rewrite("hero.gd", "lives := "+lives[0], "lives := "+lives[1]))
	}
	d.sees(`return `+buffer+`.text`, d.Read("hero.gd"))
	d.sees(`return load("res://hero.gd").source_code`, d.Read("hero.gd"))
	d.Call("file_patch", d.rewrite("curve.tres", "bake_resolution = 50", ""))
	d.Call("file_patch", d.rewrite("part.tscn", "(1, 1)", "(2, 2)"))
	d.Call("file_patch", d.rewrite("dot.svg", `width="8"`, `width="16"`))
	d.Call("file_create", args{"path": "art/new.svg", "content": d.Read("dot.svg")})
	d.Call("file_create", args{"path": "foes/foe.gd", "content": "class_name Foe\nextends Node2D\n"})
	d.Call("file_patch", d.rewrite("project.godot", "config/features", "config/description=\"Taken up\"\nconfig/features"))
	d.Call("file_patch", d.rewrite("project.godot", "config/name=\"Test\"\n", "\n[autoload]\n\nFoes=\"*res://foes/foe.gd\"\n\n[application]\n\n"))
	d.Call("scene_batch_apply", d.batch("main.tscn", args{"op": "add_node", "parent": ".", "type": "Foe", "name": "Foe"},
		args{"op": "add_node", "parent": ".", "type": "Sprite2D", "name": "Art", "properties": args{"texture": mcptest.Tagged("Resource", "res://art/new.svg")}}))
	d.sees(`var hero := root.get_node("Hero")
return [hero.lives, hero.curve.bake_resolution, hero.texture.get_width(), root.get_node("Part").position.x, ProjectSettings.get_setting("application/config/name")]`,
		`[5,100,16,2.0,""]`)

	before := d.Files()
	d.sees(saveEverything, "no dialog")
	d.hasText("project.godot", "Taken up", true)
	d.hasText("project.godot", "Foes=", true)
	d.hasText("project.godot", `"Test"`, false)
	d.hasText("main.tscn", "Vector2(1, 1)", false)
	before["project.godot"] = d.Read("project.godot")
	d.Holds(before)
}

func globalHistory(d desk) {
	d.person.Do(`history.create_action("Elsewhere", UndoRedo.MERGE_DISABLE, ProjectSettings)
history.add_do_method(ProjectSettings, "get_class")
history.commit_action()`)
	d.Call("scene_batch_apply", d.batch("main.tscn", add("Last")))
	before := d.tree(args{}).Digest
	d.Refused("editor_undo", args{}, contract.CodeConflict, "global history", "Elsewhere")
	if d.tree(args{}).Digest != before {
		d.Error("the scene has changed")
	}
}

func logs(d desk) {
	cursor := mcptest.As[api.EditorLogsGetResult](d.Call("editor_logs_get", args{})).Cursor
	d.person.Do(`print("a remark")
push_warning("a doubt")
EditorInterface.get_resource_filesystem().reimport_files(["res://dot.svg"])
ProjectSettings.set_setting("editor/run/main_run_args", "--headless")
await frames()
var heard := []
var debugger := EditorInterface.get_base_control().find_children("*", "ScriptEditorDebugger", true, false)[0]
debugger.debug_data.connect(func(message: String, data: Array) -> void: heard.append([message, data]))
EditorInterface.play_custom_scene("res://main.tscn")
while EditorInterface.is_playing_scene() and not (str(heard).contains("hello") and str(heard).contains("trouble")):
	await frames()
EditorInterface.stop_playing_scene()`)
	result := d.Call("editor_logs_get", args{"cursor": cursor})
	result.Says("editor output: a remark", "editor warning: a doubt", "game output: hello from the game", "game error: trouble in the game (res://hero.gd:10)")
	if strings.Contains(result.Text, "DONE") || strings.Contains(result.Text, "% ]") {
		d.Error(result.Text)
	}
	if later := d.Call("editor_logs_get", args{"cursor": mcptest.As[api.EditorLogsGetResult](result).Cursor}); strings.Contains(later.Text, "a remark") {
		d.Error(later.Text)
	}
	d.person.Complaints()
}

func movedScript(d desk) {
	d.Call("file_create", args{"path": "spare.gd", "content": "extends Node\n"})
	d.person.Do(`EditorInterface.edit_script(load("res://spare.gd"))`)
	d.Call("file_move", args{"path": "spare.gd", "to": "foes/spare.gd", "expectedSha256": d.Sum("spare.gd")})
	before := d.Files()
	d.sees(saveEverything, "no dialog")
	d.Holds(before)
}

func tilesAndAnimations(d desk) {
	d.open("map.tscn")
	animate := func(paths ...string) args {
		var tracks []args
		for _, path := range paths {
			tracks = append(tracks, args{"path": path, "keys": []args{{"time": 0, "value": mcptest.Tagged("float", 1)}}})
		}
		return args{"op": "set_animation", "node": "Player", "name": "turn", "tracks": tracks}
	}
	const state = `var player: AnimationPlayer = root.get_node("Player")
return [root.get_used_cells().size(), player.get_animation("turn").get_track_count() if player.has_animation("turn") else 0]`
	d.Call("scene_batch_apply", d.batch("map.tscn", animate(".:rotation"), args{"op": "set_cells", "node": ".", "rows": []string{"##"}, "legend": args{"#": args{"atlas": []int{0, 0}}}}))
	d.sees(state, "[2,1]")
	d.Call("scene_batch_apply", d.batch("map.tscn", animate(".:rotation", ".:skew"), args{"op": "set_cells", "node": ".", "clear": true}))
	d.sees(state, "[0,2]")
	d.hasText("map.tscn", "tile_map_data", false)
	d.Call("editor_undo", args{})
	d.sees(state, "[2,1]")
	d.Call("editor_undo", args{"save": true})
	d.sees(state, "[0,0]")
	d.open("main.tscn")
}

// Godot cannot save a scene that holds an instance of itself, and says so only in a dialog.
func failingSave(d desk) {
	d.person.Do(`root.get_node("Part").scene_file_path = root.scene_file_path`)
	d.Refused("editor_scene_save", args{}, contract.CodeUnavailable, "could not save", "cyclic")
	d.isIn(api.TransactionStateAborted)
	d.person.Do(`root.get_node("Part").scene_file_path = "res://part.tscn"`)
}

func anotherThread(d desk) {
	d.sees(findPlugin+`var thread := Thread.new()
thread.start(plugin._session._commands.dispatch.bind({"command": "bridge.open", "input": {"token": "t", "path": "res://other.tscn"}}))
return thread.wait_to_finish()["error"]["code"]`, string(contract.CodeUnavailable))
	d.Call("editor_status_get", args{}).Says("edited res://main.tscn")
}
