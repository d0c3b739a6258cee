package stress_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
)

const sceneHead = "[gd_scene format=3]\n\n[node name=\"Root\" type=\"Node\"]\n"

// swellings are small inputs that ask for a great deal. Each may work or be refused, within the caps.
var swellings = map[string]func(*rig){
	"a subtree that doubles": func(r *rig) {
		r.press("", "scene_batch_apply", r.batch(many(80, func(i int) args {
			if i%2 == 0 {
				return args{"op": "duplicate_node", "node": "Button", "name": fmt.Sprint("Copy", i)}
			}
			return args{"op": "move_node", "node": fmt.Sprint("Copy", i-1), "parent": "Button"}
		})...))
	},
	"a large value that is copied": func(r *rig) {
		text := args{"op": "set_property", "node": "Button", "property": "text", "value": mcptest.Tagged("String", strings.Repeat("x", 1<<20))}
		r.stopped("scene_batch_apply", r.batch(append([]args{text}, many(9000, func(int) args { return args{"op": "duplicate_node", "node": "Button"} })...)...), "128 MiB")
	},
	"a long name above many nodes": func(r *rig) {
		children := many(5000, func(i int) args {
			return args{"op": "add_node", "parent": "Sprite", "type": "Node", "name": fmt.Sprint("N", i)}
		})
		r.stopped("scene_batch_apply", r.batch(append(children, args{"op": "rename_node", "node": "Sprite", "name": strings.Repeat("n", 1<<20)})...), "128 MiB")
	},
	"instances that double": func(r *rig) {
		r.Put("level0.tscn", sceneHead)
		for i := range 40 {
			r.Put(fmt.Sprintf("level%d.tscn", i+1), strings.Replace(sceneHead, "[node", fmt.Sprintf("[ext_resource type=\"PackedScene\" path=\"res://level%d.tscn\" id=\"1\"]\n\n[node", i), 1)+
				"\n[node name=\"A\" parent=\".\" instance=ExtResource(\"1\")]\n\n[node name=\"B\" parent=\".\" instance=ExtResource(\"1\")]\n")
		}
		r.useScene("level40.tscn")
	},
	"a scene that holds itself": func(r *rig) {
		head := "[gd_scene format=3]\n\n[ext_resource type=\"PackedScene\" path=\"res://self.tscn\" id=\"1\"]\n\n"
		r.Put("self.tscn", head+"[node name=\"Root\" instance=ExtResource(\"1\")]\n\n[node name=\"A\" parent=\".\" instance=ExtResource(\"1\")]\n")
		r.useScene("self.tscn")
	},
	"sub-resources that double": func(r *rig) {
		r.Put("shared.tscn", "[gd_scene format=3]\n\n[sub_resource type=\"Resource\" id=\"0\"]\n\n"+strings.Join(many(60, func(i int) string {
			return fmt.Sprintf("[sub_resource type=\"Resource\" id=\"%d\"]\nresource_local_to_scene = true\nmetadata/a = [SubResource(\"%d\"), SubResource(\"%[2]d\")]\n\n", i+1, i)
		}), "")+"[node name=\"Root\" type=\"Node\"]\n\n[node name=\"A\" type=\"Node3D\" parent=\".\"]\nmetadata/a = SubResource(\"60\")\n")
		r.useScene("shared.tscn")
		r.press("", "scene_batch_apply", r.on("shared.tscn", args{"operations": []args{
			{"op": "set_property", "node": "A", "property": "rotation_degrees", "value": mcptest.Tagged("Vector3", []int{1, 2, 3})},
		}}))
	},
	"deep values in files": func(r *rig) {
		for _, opening := range []string{"[", "{1:", "Array[int](", "Object(A,\"a\":"} {
			deep := strings.Repeat(opening, 1<<20) + "\n"
			r.Put("deep.tscn", sceneHead+"metadata/a = "+deep)
			r.useScene("deep.tscn")
			r.Put("icon.svg.import", "[params]\n\na="+deep)
			r.press(opening, "asset_status", args{"path": "icon.svg"})
			r.press(opening, "file_create", args{"path": "deep.tres", "content": "[gd_resource type=\"Resource\" format=3]\n\n[resource]\nmetadata/a = " + deep})
			r.press(opening, "file_create", args{"path": "deep.json", "content": deep})
		}
	},
	"deep scripts": func(r *rig) {
		for _, opening := range []string{"(", "[", "-", "not ", "func(): ", "a if b else ", "1 + ", "a."} {
			r.Put("deep.gd", "extends Node\n@export var a = "+strings.Repeat(opening, 1<<20)+"1\n")
			r.press(opening, "script_outline_get", args{"path": "deep.gd"})
			r.press(opening, "scene_batch_apply", r.batch(args{"op": "attach_script", "node": "Sprite", "script": "deep.gd"}))
		}
		r.Put("deep.gd", "var a: "+strings.Repeat("Array[", 1<<20)+"\n"+strings.Join(many(2000, func(i int) string { return strings.Repeat("\t", i) + "class A:\n" }), ""))
		r.press("classes", "script_outline_get", args{"path": "deep.gd"})
	},
	"constants that double": func(r *rig) {
		r.Put("doubles.gd", "extends Node\nconst A0 = \"xx\"\nconst B0 = [1]\nconst C0 = 1\n"+strings.Join(many(60, func(i int) string {
			return fmt.Sprintf("const A%d = A%d + A%[2]d\nconst B%[1]d = [B%[2]d, B%[2]d]\nconst C%[1]d = C%[2]d | C%[2]d\n", i+1, i)
		}), "")+"@export var a := A60\n@export var b := B60\n@export var c := C60\n")
		r.press("", "script_outline_get", args{"path": "doubles.gd"})
		r.press("", "scene_batch_apply", r.batch(args{"op": "attach_script", "node": "Sprite", "script": "doubles.gd"},
			args{"op": "set_property", "node": "Sprite", "property": "b", "value": mcptest.Tagged("Array", []args{})}))
	},
	"deep arguments": func(r *rig) {
		r.press("", "file_get", json.RawMessage(`{"path":`+strings.Repeat("[", 900)+strings.Repeat("]", 900)+"}"))
		r.press("as text", "scene_batch_apply", r.on("rig.tscn", args{"operations": strings.Repeat("[", 1<<20)}))
		r.press("digits", "scene_batch_apply", r.batch(metadata(mcptest.Tagged("float", json.Number("0."+strings.Repeat("7", 4<<20))))))
		r.press("exponent", "game_step", args{"frames": "1e999999999"})
		r.press("exponent", "scene_batch_apply", r.batch(metadata(mcptest.Tagged("int", json.Number("1e-999999999")))))
	},
	"aliases in a playtest": func(r *rig) {
		r.Put("aliases.playtest.yaml", "version: 1\na0: &a0 [x, x]\n"+strings.Join(many(40, func(i int) string {
			return fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
		}), ""))
		r.Put("deep.playtest.yaml", strings.Repeat("[", 1<<20))
		r.works("playtest_run", args{"paths": []string{"aliases.playtest.yaml", "deep.playtest.yaml"}}, "2 failed")
	},
	"one picture in every step of a playtest": func(r *rig) {
		r.Put("large.png", claiming(1)+strings.Repeat("x", 4<<20))
		steps := append(slices.Repeat([]args{{"screenshot": args{"path": "large.png"}}}, 5000), args{"frames": 1 << 30})
		r.works("playtest_run", args{"playtest": args{"version": 1, "steps": steps}}, "steps[5000]")
	},
	"an image that claims to be vast": func(r *rig) {
		for _, side := range []uint32{30_000, 1<<31 - 1} {
			r.Put("vast.png", claiming(side))
			r.press("", "asset_status", args{"path": "vast.png"})
			r.press("", "resource_create", args{"path": "cut.tres", "type": "TileSet", "operations": []args{
				{"op": "set_atlas", "image": "vast.png", "size": []int{10_000, 10_000}, "collision": "hull"},
			}})
		}
	},
	"fills that repeat": func(r *rig) {
		r.press("", "scene_batch_apply", r.batch(many(10_000, func(i int) args { return fill(i*3, i*3+2, args{"atlas": []int{0, 0}}) })...))
		r.call("scene_batch_apply", r.batch(fill(-32768, -32768, args{"atlas": []int{0, 0}}), fill(32767, 32767, args{"atlas": []int{0, 0}})))
		r.works("scene_tree_get", args{"path": "rig.tscn", "node": "Tiles", "properties": true})
	},
	"patterns over a long line": func(r *rig) {
		r.Put("line.txt", strings.Repeat("a", 1<<20)+"\n")
		for _, pattern := range []string{"(a*)*b", "a*?", strings.Repeat("[a-z]{0,999}", 100) + "b"} {
			r.press(pattern[:3], "project_search", args{"text": pattern, "regex": true})
		}
		r.Put(strings.Repeat("a/", 60)+strings.Repeat("a", 200), "")
		for _, glob := range []string{strings.Repeat("{a,a}", 100) + "b", strings.Repeat("*a", 100) + "b", strings.Repeat("**/a/", 30) + "b", strings.Repeat("{,}", 100) + "b"} {
			r.press(glob[:5], "project_files_list", args{"glob": glob})
			r.press(glob[:5], "project_search", args{"name": glob})
		}
	},
	"a diff of lines that are all alike": func(r *rig) {
		r.Put("alike.txt", strings.Repeat("a\n", 1<<20))
		r.press("hunk", "file_patch", r.on("alike.txt", args{"change": args{"unifiedDiff": "@@ -1 +1 @@\n" + strings.Repeat(" a\n", 100_000) + "-b\n"}}))
		r.press("content", "file_patch", r.on("alike.txt", args{"change": args{"content": strings.Repeat("a\nb\n", 1<<19)}}))
	},
}

// These take seconds to reach their limit.
var slowSwellings = []string{"a subtree that doubles", "aliases in a playtest", "one picture in every step of a playtest", "deep values in files"}

func TestSmallInputsThatAskForMuchStayWithinTheCaps(t *testing.T) {
	t.Parallel()
	for name, swell := range swellings {
		if !*full && slices.Contains(slowSwellings, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			swell(r)
			r.call("project_info_get", args{})
			t.Logf("the server took %v, and at most %d MiB", processorTime(r.pid), peakMiB(r.pid))
		})
	}
}

func (r *rig) useScene(name string) {
	r.t.Helper()
	r.press(name, "scene_tree_get", args{"path": name, "expandInstances": true, "properties": true})
	r.press(name, "project_search", args{"type": "Node"})
	r.press(name, "project_check", args{"path": name})
	r.press(name, "project_references_get", args{"path": name, "direction": "uses"})
	r.press(name, "scene_batch_apply", r.batch(args{"op": "instance_scene", "parent": ".", "scene": name}))
	for _, operation := range []args{{"op": "duplicate_node"}, {"op": "rename_node", "name": "C"}, {"op": "remove_node"}, {"op": "set_editable_children", "enabled": true}} {
		operation["node"] = "A"
		r.press(fmt.Sprint(name, " ", operation["op"]), "scene_batch_apply", r.on(name, args{"operations": []args{operation}}))
	}
}

// claiming gives a PNG of one pixel whose header says otherwise.
func claiming(side uint32) string {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	header := out.Bytes()[12:33]
	binary.BigEndian.PutUint32(header[4:], side)
	binary.BigEndian.PutUint32(header[8:], side)
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))
	return out.String()
}
