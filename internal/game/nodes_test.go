package game_test

import (
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func TestListsTheLiveTree(t *testing.T) {
	l := playing(t)
	l.Call("game_tree_get", `{"depth":0,"variables":true,"monitors":true}`).
		Says("2 nodes", "/root/Dice (Node) script res://dice.gd", `ticks = {"type":"int","value":1}`, "object_node_count")
	l.Call("game_tree_get", `{"group":"heroes","properties":["position:x"]}`).Says("1 nodes", `position:x = {"type":"float","value":20}`)
	l.Call("game_tree_get", `{"class":"BaseButton","node":"Ui"}`).Says("3 nodes", "Ui/Secret")
	l.Call("game_tree_get", `{"controls":true}`).Says("4 nodes", `Ui/Box/Pause (Button) "Pause" rect [100 0 100 31]`, "disabled")
	l.Refused("game_tree_get", `{"class":"Buton"}`, contract.CodeNotFound, "did you mean Button")
	l.Refused("game_tree_get", `{"node":"Ui/Bocks/Pause"}`, contract.CodeNotFound, "did you mean Ui/Box/Pause")
	l.Refused("game_tree_get", `{"properties":["positon"]}`, contract.CodeNotFound, "did you mean position")

	l.invoke("crowd", mcptest.Tagged("int", 2000))
	seen := map[string]bool{}
	for query := (mcptest.Args{"group": "crowd"}); ; {
		page := mcptest.As[api.GameTreeGetResult](l.Call("game_tree_get", query))
		for _, node := range page.Nodes {
			seen[node.Path] = true
		}
		if query["cursor"] = page.NextCursor.Value; !page.NextCursor.Set {
			break
		}
	}
	if len(seen) != 2000 {
		t.Errorf("the pages had %d of 2000 nodes", len(seen))
	}
}

func TestPatchesNodes(t *testing.T) {
	l := playing(t)
	l.Call("game_node_patch", `{"node":"Hero","properties":{"position:x":{"type":"int","value":5},"process_mode":{"type":"int","value":"PROCESS_MODE_ALWAYS"}}}`)
	l.has("Hero:position", "[5,150]")
	l.has("Hero:process_mode", "3")
	l.Call("game_node_patch", `{"node":".","properties":{"names":{"type":"Array","value":[{"type":"String","value":"a"}]},
		"bag:gold":{"type":"int","value":9},"walk":{"type":"float","value":0.30000000000000004}}}`)
	l.has(".:names", "[a]")
	l.has(".:bag:gold", "9")
	l.has(".:walk", "0.30000000000000004")
	l.Call("game_node_patch", `{"node":"Ui/Box/Pause","properties":{"size":{"type":"Vector2","value":[1,1]}}}`).Says("size did not take the value")
	l.invoke("add", mcptest.Tagged("int", 2)).Says(`returned {"type":"float","value":3.5}`)
	l.invoke("stumble").Says("error: ", "null value")

	const code = `{"type":"String","value":"extends Node"}`
	for arguments, want := range map[string][]string{
		`{"node":"Hero","properties":{"visible":{"type":"bool","value":false},"position":{"type":"int","value":1}}}`: {"invalid_input", "Vector2"},
		`{"node":"Hero","properties":{"colour":{"type":"Color","value":"#ffffff"}}}`:                                 {"not_found", "did you mean color"},
		`{"node":"Hero","properties":{"texture":{"type":"Resource","value":"res://../outside.png"}}}`:                {"permission_denied"},
		`{"node":"Hero","properties":{"material":{"type":"SubResource","value":{"class":"GDScript"}}}}`:              {"unsupported"},
		`{"node":"Hero","properties":{"texture":{"type":"Resource","value":"res://far.tscn"}}}`:                      {"invalid_input", "Texture2D"},
		`{"node":".","properties":{"script:source_code":` + code + `}}`:                                              {"permission_denied", "code"},
		`{"node":".","method":"call","arguments":[` + code + `]}`:                                                    {"permission_denied", "no script"},
		`{"node":"Hero","method":"hide"}`:                                                                            {"permission_denied", "no script"},
		`{"node":"Nobody","method":"hide"}`:                                                                          {"not_found", "game_tree_get"},
		`{"node":".","method":"stumbel"}`:                                                                            {"not_found", "did you mean stumble"},
		`{"node":".","method":"add"}`:                                                                                {"invalid_input", "add(a, b)"},
		`{"node":".","method":"add","arguments":[` + code + `]}`:                                                     {"invalid_input", "a is of type int"},
		`{"node":"."}`: {"invalid_input"},
	} {
		l.Refused("game_node_patch", arguments, contract.Code(want[0]), want[1:]...)
	}
	l.has("Hero:visible", "true")
	l.has(".:ticks", "1")
}
