package inspect_test

import (
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

// Each line that ends in "fine" looks like a fault, and is none.
const broken = `
-- project.godot --
config_version=5

[application]

config/icon="uid://bgone"

[input]

jump={
"deadzone": 0.2,
"events": []
}
-- main.gd --
extends Node2D
@onready var label := $Lable
@onready var wings := $Bat/Wings # fine
@onready var outside := $"../Other" # fine
@onready var maybe := $Extra if has_node("Extra") else null # fine
func _input(event: InputEvent) -> void:
	if event.is_action_pressed("jmup") or Input.get_axis("ui_left", "jump") or Input.is_action_pressed("cheat"):
		$Label/Gone.hide()
	InputMap.add_action("cheat")
	var made := Node.new()
	made.name = "Made"
	add_child(made)
	$Made.queue_free() # fine
	load("res://art/Bat.tscn")
	if ResourceLoader.exists("res://mod.tscn"):
		load("res://mod.tscn") # fine
	load("res://levels/%d.tscn" % 1) # fine
func _on_ready() -> void:
	pass
-- main.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://main.gd" id="1"]
[ext_resource type="PackedScene" uid="uid://bold" path="res://bat.tscn" id="2"]

[sub_resource type="Animation" id="a"]
tracks/0/type = "value"
tracks/0/path = NodePath("Bat/Legs:visible")
tracks/1/type = "value"
tracks/1/path = NodePath("Bat/Wings:visible")

[sub_resource type="AnimationLibrary" id="l"]
_data = {
&"a": SubResource("a")
}

[node name="Main" type="Node2D"]
script = ExtResource("1")

[node name="Label" type="Label" parent="."]

[node name="Bat" parent="." instance=ExtResource("2")]

[node name="Player" type="AnimationPlayer" parent="."]
libraries = {
&"": SubResource("l")
}

[node name="Follow" type="RemoteTransform2D" parent="."]
remote_path = NodePath("../Cat")

[connection signal="ready" from="Label" to="." method="_on_ready"]
[connection signal="ready" from="Label" to="." method="hide"]
[connection signal="ready" from="Bat/Wings" to="." method="_on_raedy"]
[connection signal="raedy" from="Label" to="." method="show"]
[connection signal="ready" from="Cat" to="." method="show"]
-- bat.tscn --
[gd_scene format=3 uid="uid://bbat"]

[node name="Bat" type="Node2D"]

[node name="Wings" type="Node2D" parent="."]
-- base.gd --
extends Node
@onready var part := $Part # fine: the scene that inherits has it
-- base.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://base.gd" id="1"]

[node name="Base" type="Node"]
script = ExtResource("1")
-- heir.tscn --
[gd_scene format=3]

[ext_resource type="PackedScene" path="res://base.tscn" id="1"]

[node name="Heir" instance=ExtResource("1")]

[node name="Part" type="Node" parent="."]
-- torn.gd --
func f(:
`

const check = contract.ToolProjectCheck

func TestCheckFindsEachKindOfProblem(t *testing.T) {
	c := mcptest.NewProject(t, broken).Serve(mcptest.WithProfile(contract.ProfileRead))
	c.Put("copy/a.tres", "[gd_resource type=\"Resource\" format=3 uid=\"uid://ba\"]\n[resource]\n")
	c.Put("copy/b.tres", c.Read("copy/a.tres")+"<<<<<<<\n")
	c.Put("copy/a.gd", "class_name A\n")
	c.Put("copy/b.gd", "class_name A\n")
	c.Put("copy/c.cs", "// Input.IsActionPressed(\"old\")\nInput.IsActionPressed(\"dash\"); Input.IsActionPressed(\"p\" + n);")
	c.Put("copy/c.tres", `[gd_resource type="Resource" format=3]
[ext_resource type="PackedScene" uid="uid://bbat" path="res://base.tscn" id="1"]
[ext_resource type="PackedScene" uid="uid://bbat" path="res://old.tscn" id="2"]
[resource]
`)
	want(t, c.Call(check, "{}"), `
Errors: 14, warnings: 6, in 14 files checked.
res://copy/a.gd error duplicate_class: res://copy/b.gd declares the class A too
res://copy/a.tres error duplicate_uid: res://copy/b.tres has the same UID, uid://ba
res://copy/b.gd error duplicate_class: res://copy/a.gd declares the class A too
res://copy/b.tres error duplicate_uid: res://copy/a.tres has the same UID, uid://ba
res://copy/b.tres error syntax_error: res://copy/b.tres is damaged at line 3: a merge conflict marker (<<<<<<<) is left in the file
res://copy/c.cs:2 error undefined_action: there is no input action "dash". Add it with project_settings_patch
res://copy/c.tres:2 error mismatched_uid: the path is res://base.tscn, but Godot loads res://bat.tscn, which has the UID uid://bbat
res://main.gd:2 error unresolved_node_path: "Lable" leads nowhere from "." in res://main.tscn: there is no Lable
res://main.gd:7 error undefined_action: there is no input action "jmup". The nearest is jump
res://main.gd:14 error broken_reference: res://art/Bat.tscn does not exist (load). There is res://bat.tscn
res://main.tscn:34 error missing_method: ready of "Bat/Wings" is connected to _on_raedy of ".", and res://main.gd has no such method
res://main.tscn:35 error missing_signal: raedy of "Label" is connected to show of ".", and there is no such signal
res://project.godot:5 error broken_reference: uid://bgone does not exist (setting)
res://torn.gd:1 error syntax_error: Expected the name of a parameter, found ":".
res://copy/c.tres:3 warning mismatched_uid: the path res://old.tscn is out of date: its UID leads to res://bat.tscn
res://main.gd:8 warning unresolved_node_path: "Label/Gone" leads nowhere from "." in res://main.tscn: there is no Gone
res://main.tscn:4 warning mismatched_uid: no file has the UID uid://bold, so Godot falls back on res://bat.tscn, whose UID is uid://bbat
res://main.tscn:24 warning unresolved_node_path: a track of "Player" leads to "Bat/Legs", and there is no Legs
res://main.tscn:29 warning unresolved_node_path: remote_path of "Follow" leads to "../Cat", and there is no Cat
res://main.tscn:36 warning unresolved_node_path: ready of "Cat" is connected to show of ".", and there is no Cat`)
	c.Call(check, args{"path": "main.tscn"}).Says(`res://main.gd:2 needs "Lable"`)
	want(t, c.Call(check, args{"path": "heir.tscn"}), "No problem in 1 files.")
}

// confirm prints each problem that Godot does not find to be so.
const confirm = `
func part(problem: Dictionary, form: String) -> PackedStringArray:
	var found := RegEx.create_from_string(form).search(problem.message)
	return found.strings if found else PackedStringArray()

func lacks_node(scene: String, from: String, path: String) -> bool:
	var top: Node = load(scene).instantiate()
	var lacks := not top.get_node(from).has_node(path)
	top.free()
	return lacks

func confirmed(problem: Dictionary) -> bool:
	var subject: String = problem.message.get_slice(" does not exist", 0)
	match problem.kind:
		"broken_reference":
			return not ResourceUID.has_id(ResourceUID.text_to_id(subject)) if subject.begins_with("uid:") else load(subject) == null
		"mismatched_uid":
			return not ResourceUID.has_id(ResourceUID.text_to_id(part(problem, "uid://\\w+")[0]))
		"syntax_error":
			return not load(problem.path).can_instantiate()
		"undefined_action":
			return not InputMap.has_action(part(problem, '"(.*?)"')[1])
		"missing_method":
			var words := part(problem, 'to (\\w+) of .*, and (.*) has no')
			var script: Script = load(words[2])
			return script.can_instantiate() and script.get_script_method_list().all(func(m: Dictionary) -> bool: return m.name != words[1])
		"missing_signal":
			var words := part(problem, '^(\\w+) of "(.*?)"')
			return not load(problem.path).instantiate().get_node(words[2]).has_signal(words[1])
	var in_script := part(problem, '^"(.*)" leads nowhere from "(.*)" in (.*): there')
	if in_script:
		return lacks_node(in_script[3], in_script[2], in_script[1])
	var in_scene := part(problem, '^(.*) of "(.*)" leads to "(.*)"')
	if in_scene:
		return lacks_node(problem.path, in_scene[2], ("../" if in_scene[1] == "a track" else "") + in_scene[3])
	return lacks_node(problem.path, ".", part(problem, 'of "(.*?)"')[1])

func run() -> void:
	for problem: Dictionary in JSON.parse_string(OS.get_cmdline_user_args()[0].hex_decode().get_string_from_utf8()):
		print("confirmed" if confirmed(problem) else "false alarm: %s" % problem)
`

func godotConfirms(t *testing.T, p *mcptest.Project) {
	problems := mcptest.As[struct{ Problems []any }](p.Serve().Call(check, "{}")).Problems
	if len(problems) == 0 {
		return
	}
	list, err := json.Marshal(problems)
	if err != nil {
		t.Fatal(err)
	}
	p.Godot("--import")
	if output := p.Script(confirm, hex.EncodeToString(list)); strings.Count(output, "confirmed\n") != len(problems) {
		t.Errorf("of %s:\n%s", list, output)
	}
	t.Logf("%d problems", len(problems))
}

func TestGodotConfirmsEachProblem(t *testing.T) {
	t.Parallel()
	godotConfirms(t, mcptest.NewProject(t, broken))
}
