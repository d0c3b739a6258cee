package editor_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

// Each case follows a call to the command that the add-on gets, and its answer back to the text.
func TestEachToolReachesTheAddonAndBack(t *testing.T) {
	d, f := withFake(t)
	sum := d.Sum("other.tscn")
	saved := `{"scene":"res://other.tscn","sha256":"` + sum + `"}`
	for _, c := range []struct{ tool, arguments, command, input, result, says string }{
		{"editor_status_get", `{}`, contract.CommandBridgeStatus, `{}`,
			`{"openScenes":[{"path":"res://other.tscn","unsaved":true}],"editedScene":"res://other.tscn","selection":[],"history":{"version":4,"undo":"Move"}}`,
			"edited res://other.tscn (unsaved)\nhistory version 4, undo: Move, redo: nothing\nnote: The bundled add-on has version"},
		{"editor_scene_tree_get", `{"path":"other.tscn","depth":1}`, contract.CommandBridgeTree,
			`{"path":"res://other.tscn","node":".","depth":1,"properties":false,"offset":0,"limit":1370}`,
			`{"path":"res://other.tscn","digest":"d","unsaved":null,"matchesFile":true,"nodes":[{"path":".","name":"Other","type":"Node2D"}],"connections":[]}`,
			"matches its file, digest d\n. (Other) Node2D\n"},
		{"editor_types_get", `{"class":"A"}`, contract.CommandBridgeClass, `{"class":"A","inherited":false}`,
			`{"class":"A","inherits":["B"],"instantiable":true,"properties":[{"name":"p","type":"int"}],"signals":[],"methods":[],"enums":[]}`, "A < B\nvar p: int\n"},
		{"editor_logs_get", `{"cursor":"3:a"}`, contract.CommandBridgeLogs, `{"after":3}`,
			`{"entries":[{"source":"game","level":"error","text":"x"}],"last":9,"hearsEditor":true}`, "game error: x\nnote: 5 older entries are no longer kept.\n1 entries. For later ones, pass cursor \"9:a\""},
		{"editor_logs_get", `{"cursor":"3:earlier"}`, contract.CommandBridgeLogs, `{"after":0}`, `{"entries":[],"last":0,"hearsEditor":false}`, "needs Godot 4.5"},
		{"editor_scene_open", `{"path":"uid://bmain"}`, contract.CommandBridgeOpen, `{"path":"res://main.tscn"}`, `{"scene":"res://main.tscn"}`, "editor: res://main.tscn"},
		{"editor_selection_set", `{"nodes":["A"]}`, contract.CommandBridgeSelect, `{"nodes":["A"]}`, `{"scene":"","selected":1}`, "1 selected"},
		{"editor_scene_save", `{}`, contract.CommandBridgeSave, `{"path":"res://other.tscn","sha256":"` + sum + `","overwrite":false}`, saved, "no file changed"},
		{"editor_undo", `{"expectedHistoryVersion":4}`, contract.CommandBridgeStep, `{"path":"res://other.tscn","redo":false,"historyVersion":4}`,
			`{"scene":"res://other.tscn","action":"Move","historyVersion":5,"digest":"d"}`, `action "Move", history version 5, digest d`},
		{"editor_redo", `{"save":true}`, contract.CommandBridgeStep, `{"path":"res://other.tscn","redo":true,"sha256":"` + sum + `"}`, saved, sum},
		{"scene_batch_apply", `{"path":"other.tscn","expectedSha256":"` + sum + `","operations":[
			{"op":"add_node","parent":".","type":"CollisionShape2D","name":"A"},{"op":"rename_node","node":"A","name":"B"},{"op":"add_group","node":".","group":"g"}]}`,
			contract.CommandBridgeEdit, `{"path":"res://other.tscn","sha256":"` + sum + `","action":"godot-mcp: scene.batch.apply","resources":[],"disconnects":[],"removes":[],
			"places":[{"class":"CollisionShape2D","parent":".","name":"B","index":0}],"changes":[{"node":".","was":".","lines":[],"inherits":false,"join":["g"]}],"connects":[]}`,
			saved, "operations[2] add_group .: persists"},
	} {
		f.answer(c.command, c.result)
		d.Call(c.tool, c.arguments).Says(c.says)
		inputs := f.inputs(c.command)
		got, want := inputs[len(inputs)-1], args{}
		delete(got, "token")
		if err := json.Unmarshal([]byte(c.input), &want); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s sent %v, want %v (%v)", c.tool, got, want, err)
		}
	}
}

func TestWithNoEditor(t *testing.T) {
	c := mcptest.NewProject(t, studio).Serve()
	c.Call("editor_status_get", args{}).Says("No editor is connected", "open editors cannot be seen")
	c.Call("project_info_get", args{}).Says("open editors cannot be seen")
	for tool, arguments := range map[string]args{
		"editor_scene_tree_get": {}, "editor_types_get": {"class": "Node"}, "editor_logs_get": {}, "editor_scene_open": {"path": "main.tscn"},
		"editor_scene_save": {}, "editor_selection_set": {"nodes": []string{}}, "editor_undo": {}, "editor_redo": {}, "editor_addon_reload": {},
	} {
		c.Refused(tool, arguments, contract.CodeUnavailable, "editor: ", "editor_addon_install")
	}
	c.Serve(mcptest.WithProfile(contract.ProfileRead)).Refused("editor_status_get", args{}, contract.CodePermissionDenied)
}

func TestALargeSceneComesInPages(t *testing.T) {
	d, f := withFake(t)
	const count = 3000
	digest := "0123456789"
	f.on(contract.CommandBridgeTree, func(input args) string {
		var nodes []string
		for i := int(input["offset"].(float64)); i < count && len(nodes) < int(input["limit"].(float64)); i++ {
			nodes = append(nodes, fmt.Sprintf(`{"path":"N%d","type":"Node"}`, i))
		}
		connection := `{"node":".","signal":"s","target":".","method":"m"}`
		return ok(fmt.Sprintf(`{"path":"p","digest":%q,"unsaved":null,"matchesFile":true,"nodes":[%s],"connections":[%s]}`,
			digest, strings.Join(nodes, ","), strings.Repeat(connection+",", count-1)+connection))
	})
	var nodes, connections int
	query := args{}
	for page := (&api.EditorSceneTreeGetResult{NextCursor: api.OptString{Set: true}}); page.NextCursor.Set; {
		page = d.tree(query)
		nodes, connections = nodes+len(page.Nodes), connections+len(page.Connections)
		if page.NextCursor.Set {
			query["cursor"] = page.NextCursor.Value
		}
	}
	if nodes != count || connections != count {
		t.Errorf("got %d nodes and %d connections", nodes, connections)
	}
	digest = "9876543210"
	d.Refused("editor_scene_tree_get", query, contract.CodeConflict, "has changed")
}
