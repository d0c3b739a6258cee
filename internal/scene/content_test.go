package scene_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"godot-mcp/gen/api"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// sheet has three cells of 8 pixels a side, and a fourth that is empty. The second is a slope.
func sheet(t *testing.T) string {
	pixels := image.NewNRGBA(image.Rect(0, 0, 32, 8))
	for x := range 24 {
		for y := range 8 {
			if x/8 != 1 || x%8 >= 7-y {
				pixels.Set(x, y, color.White)
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

const contentOperations = `[
{"op":"add_node","parent":".","type":"TileMapLayer","name":"Ground"},
{"op":"set_atlas","node":"Ground","image":"sheet.png","size":[8,8],"collision":"hull","tiles":[
  {"atlas":[0,0],"terrain":"Rail","connects":["right_side"]},
  {"atlas":[1,0],"terrain":"Rail","connects":["left_side","right_side"],"oneWay":true},
  {"atlas":[2,0],"terrain":"Rail","connects":["left_side"],"collision":"none"}]},
{"op":"set_cells","node":"Ground","origin":[-2,-1],"rows":["#/","","~~~~"],
  "legend":{"#":{"atlas":[0,0]},"/":{"atlas":[1,0],"flipH":true},"~":{"terrain":"Rail"}},"fills":[{"from":[5,6],"to":[4,5],"tile":{"atlas":[2,0]}}]},
{"op":"set_cells","node":"Ground","fills":[{"from":[5,6],"tile":{}}]},
{"op":"add_node","parent":".","type":"GridMap","name":"Blocks","properties":{"mesh_library":{"type":"Resource","value":"blocks.tres"}}},
{"op":"set_cells","node":"Blocks","origin":[-1,-2,3],"rows":["w.",".w"],"legend":{"w":{"item":"Wall","orientation":16}}},
{"op":"add_node","parent":".","type":"AnimatedSprite2D","name":"Hero"},
{"op":"set_animation","node":"Hero","name":"run","image":"sheet.png","size":[8,8],"fps":12},
{"op":"set_animation","node":"Hero","name":"hit","images":["sheet.png","sheet.png#8,0,8,8"],"durations":[1,0.3],"loop":false},
{"op":"add_node","parent":".","type":"Node3D","name":"Rig"},
{"op":"add_node","parent":".","type":"AudioStreamPlayer","name":"Sound"},
{"op":"add_node","parent":".","type":"AnimationPlayer","name":"Player"},
{"op":"set_animation","node":"Player","name":"hop","loop":true,"tracks":[
  {"path":"Hero:visible","keys":[{"time":0,"value":{"type":"bool","value":true}}]},
  {"path":"Hero:position","keys":[{"time":0.6,"value":{"type":"Vector2","value":[6,0]}},{"time":0,"value":{"type":"Vector2","value":[0,0]}}]},
  {"path":"Hero:frame","keys":[{"time":0,"value":{"type":"int","value":0}},{"time":0.2,"value":{"type":"int","value":2}}]},
  {"path":"Hero:modulate:a","type":"bezier","keys":[{"time":0,"value":{"type":"float","value":0.5}}]},
  {"path":"Rig","type":"position_3d","keys":[{"time":0.1,"value":{"type":"Vector3","value":[1,2,3]}}]},
  {"path":"Sound","type":"audio","keys":[{"time":0.1,"offsets":[0.1,0],"value":{"type":"SubResource","value":{"class":"AudioStreamGenerator"}}}]},
  {"path":"Hero","keys":[{"time":0.5,"method":"play","args":[{"type":"String","value":"hit"}]}]}]},
{"op":"set_animation","node":"Player","name":"hop","tracks":[{"path":"Hero:visible","keys":[]}]},
{"op":"set_animation","node":"Player","name":"extra/rest","length":2}]`

const readContent = `func run():
	var scene = load("res://level.tscn").instantiate()
	root.add_child(scene)
	var ground = scene.get_node("Ground")
	var cells = ground.get_used_cells()
	cells.sort()
	print(cells.map(func(at): return [at, ground.get_cell_atlas_coords(at).x, ground.is_cell_flipped_h(at)]))
	var atlas = ground.tile_set.get_source(0)
	var slope = atlas.get_tile_data(Vector2i(1, 0), 0)
	print(atlas.get_tiles_count(), slope.get_collision_polygon_points(0, 0), slope.is_collision_polygon_one_way(0, 0), atlas.get_tile_data(Vector2i(2, 0), 0).get_collision_polygons_count(0))
	var blocks = scene.get_node("Blocks")
	print(blocks.get_used_cells().map(func(at): return [at, blocks.get_cell_item(at), blocks.get_cell_item_orientation(at)]))
	var hero = scene.get_node("Hero")
	var frames = hero.sprite_frames
	print([hero.animation, frames.get_animation_names(), frames.get_frame_count("run"), frames.get_animation_speed("run"), frames.get_frame_texture("run", 2).region, frames.get_animation_loop("hit")])
	var player = scene.get_node("Player")
	var hop = player.get_animation("hop")
	print([player.get_animation_list(), snappedf(hop.length, 0.01), hop.loop_mode, hop.get_track_count(), hop.method_track_get_name(5, 0), hop.position_track_interpolate(3, 0.1)])
	print([hop.value_track_interpolate(0, 0.3), hop.value_track_get_update_mode(1), hop.bezier_track_interpolate(2, 0), hop.audio_track_get_key_stream(4, 0).get_class()])
`

const wantContent = `[[(-2, -1), 0, false], [(-2, 1), 0, false], [(-1, -1), 1, true], [(-1, 1), 1, false], [(0, 1), 1, false], [(1, 1), 2, false], [(4, 5), 2, false], [(4, 6), 2, false], [(5, 5), 2, false]]
3[(-4.0, 3.0), (3.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)]true0
[[(-1, -2, 3), 4, 16], [(0, -2, 4), 4, 16]]
[&"run", ["hit", "run"], 3, 12.0, [P: (16.0, 0.0), S: (8.0, 8.0)], false]
[["extra/rest", "hop"], 0.6, 1, 6, &"play", (1.0, 2.0, 3.0)]
[(3.0, 0.0), 1, 0.5, "AudioStreamGenerator"]
`

func TestGodotHasTheTilesAndAnimationsThatWereSet(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, "-- blocks.tres --\n[gd_resource type=\"MeshLibrary\" format=3 uid=\"uid://b1b0ck0000001\"]\n\n[resource]\nitem/4/name = \"Wall\"\n")
	p.Put("sheet.png", sheet(t))
	p.Godot("--import")
	c := p.Serve(mcptest.WithGodot(testkit.Godot(t)))
	c.Write("scene_create", args{"path": "level.tscn", "rootType": "Node2D", "operations": json.RawMessage(contentOperations)})
	if got := p.Script(readContent); got != wantContent {
		t.Error(udiff.Unified("want", "got", wantContent, got))
	}
	written := c.Read("level.tscn")
	if setBack(t, c, "level.tscn") != 4 {
		t.Error("not every node's content was read")
	}
	newOracle(t, p).ask(args{"step": "resave", "scenes": []string{"res://level.tscn"}}, new([]any))
	if saved := c.Read("level.tscn"); saved != written {
		t.Error(udiff.Unified("tools", "editor", written, saved))
	}
}

// The corpus has no images or sounds, and two of its tracks are for properties of Godot 3.
var cannotBeSet = regexp.MustCompile(`does not exist|embedded_in_other_resource|no property "(scale_amount|extents)"`)

// setBack gives each node the cells and animations that are read from it, and expects to read the same again.
func setBack(t *testing.T, c *mcptest.Client, scene string) (nodes int) {
	read := func(node string) (operations []args) {
		for call := (args{"path": scene, "node": node, "depth": 0, "properties": true}); call["cursor"] != ""; {
			page := mcptest.As[struct {
				Cells, Animations []args
				NextCursor        string
			}](c.Call("scene_tree_get", call))
			for op, contents := range map[string][]args{"set_cells": page.Cells, "set_animation": page.Animations} {
				for _, content := range contents {
					delete(content, "summarized")
					content["op"], content["node"] = op, node
					operations = append(operations, content)
				}
			}
			call["cursor"] = page.NextCursor
		}
		return operations
	}
	original := c.Read(scene)
	for _, node := range mcptest.As[api.SceneTreeGetResult](c.Call("scene_tree_get", args{"path": scene})).Nodes {
		if !strings.Contains("TileMapLayer GridMap AnimationPlayer AnimatedSprite2D", node.Type) || node.Type == "" {
			continue
		}
		operations := read(node.Path)
		if len(operations) == 0 {
			continue
		}
		before, _ := json.MarshalIndent(operations, "", " ")
		if operations[0]["op"] == "set_cells" {
			operations[0]["clear"] = true
		}
		if result := c.Try("scene_batch_apply", batch(c, scene, operations...)); result.IsError {
			if !cannotBeSet.MatchString(result.Text) {
				t.Errorf("%s %s: %s", scene, node.Path, result.Text)
			}
			continue
		}
		if after, _ := json.MarshalIndent(read(node.Path), "", " "); !bytes.Equal(before, after) {
			t.Errorf("%s %s:\n%s", scene, node.Path, udiff.Unified("before", "after", string(before), string(after)))
		}
		c.Put(scene, original)
		nodes++
	}
	return nodes
}

func TestRealCellsAndAnimationsReadBackAsTheyAreSet(t *testing.T) {
	t.Parallel()
	corpus, nodes := path.Join(testkit.Corpus(t), "godot-demo-projects-4.6"), 0
	for _, file := range filesIn(t, corpus, ".godot") {
		c := mcptest.CopyProject(t, path.Join(corpus, path.Dir(file))).Serve()
		for _, scene := range filesIn(t, c.Dir, ".tscn") {
			c.Call("scene_tree_get", args{"path": scene, "properties": true})
			nodes += setBack(t, c, scene)
		}
	}
	if nodes < 30 {
		t.Errorf("only %d nodes were set back", nodes)
	}
}
