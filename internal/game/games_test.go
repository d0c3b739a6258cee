package game_test

import (
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func TestNeedsTheFullProfileAGodotAndAGame(t *testing.T) {
	p := labProject(t)
	p.Serve().Refused("game_start", `{}`, contract.CodePermissionDenied, "full")
	c := p.Serve(mcptest.WithProfile(contract.ProfileFull))
	c.Refused("game_start", `{}`, contract.CodeUnavailable, "engine")
	c.Refused("game_start", `{"scene":"mian.tscn"}`, contract.CodeNotFound, "main.tscn")
	c.Refused("game_start", `{"scene":"main.gd"}`, contract.CodeInvalidInput, "not a scene")
	c.Refused("game_step", `{}`, contract.CodeUnavailable, "game_start")
}

func TestGamesRunApartAndLeaveNothing(t *testing.T) {
	l := newLab(t)
	before := l.Files()
	first, second := l.start(`{"headless":true}`).GameId, l.start(`{"headless":true}`).GameId
	l.Refused("game_step", `{}`, contract.CodeInvalidInput, first, second)
	l.step(`{"gameId":%q,"frames":5}`, first)
	for _, want := range []string{`""`, `"x"`} {
		for _, id := range []string{first, second} {
			l.Call("game_node_patch", mcptest.Args{"gameId": id, "node": ".", "method": "save"}).Says(`"value":` + want)
		}
	}
	l.Call("game_stop", mcptest.Args{"gameId": first}).Says("frame 5", "exit status 0")
	l.has(".:ticks", "1")
	l.Holds(before)
}

func TestANewFileNeedsNoImport(t *testing.T) {
	l := newLab(t)
	const script, scene = "uid://b5xq1w7ok3m2a", "uid://c4xq1w7ok3m2a"
	l.Put("always.gd.uid", script)
	l.Put("dice.gd", l.Read("dice.gd")+`const Always := preload("`+script+`")`)
	l.Put("main.tscn", strings.Replace(l.Read("main.tscn"), "format=3", `format=3 uid="`+scene+`"`, 1))
	l.Put("project.godot", strings.Replace(l.Read("project.godot"), "res://main.tscn", scene, 1))
	if started := l.start(`{"headless":true}`); len(started.Notes) > 0 {
		t.Errorf("the start said %v", started.Notes)
	}
	l.has("Dice:scene_at_ready", "Main")
}

// The project's settings and names apply to every script that Godot compiles, the probe's too.
func TestAFreshStrictProjectIsImportedAndPlayed(t *testing.T) {
	t.Parallel()
	p := mcptest.Example(t)
	p.Put("project.godot", p.Read("project.godot")+`
[debug]
gdscript/warnings/inferred_declaration=2
gdscript/warnings/unsafe_method_access=2
gdscript/warnings/unsafe_call_argument=2
gdscript/warnings/return_value_discarded=2
gdscript/warnings/directory_rules={"res://": 0}
`)
	for _, name := range []string{"Codec", "Contract", "State", "Sink"} {
		p.Put(name+".gd", "class_name "+name+"\n")
	}
	l := serve(t, p)
	if started := l.start(`{"headless":true}`); !slices.Contains(started.Sidecars, "res://Codec.gd.uid") {
		t.Errorf("the sidecars are %v", started.Sidecars)
	}
	if coin := l.step(`{"inputs":[{"action":"move_right","pressed":true}],"until":{"signal":"Coins/Coin1:collected"}}`); !coin.Until.Value.Met {
		t.Errorf("the signal of a node that is then freed gave %+v", coin.Until)
	}
	l.step(`{"until":{"property":"Hud/WinLabel:visible","value":{"type":"bool","value":true}}}`)
	l.has("Score:total", "7")
	l.Call("game_tree_get", `{"controls":true}`).Says("You win!")
	l.Call("game_node_patch", `{"node":"Score","method":"add","arguments":[{"type":"int","value":1}]}`)
	l.has("Hud/ScoreLabel:text", "Score: 8")
	if again := l.start(`{"headless":true}`); len(again.Notes) > 0 {
		t.Errorf("the second start said %v", again.Notes)
	}
}

func TestAnOpenEditorDoesTheImport(t *testing.T) {
	t.Parallel()
	l := lab{labProject(t).Start("--profile", "full", "--godot", testkit.Godot(t)).Client, t}
	l.Call("editor_addon_install", `{"enable":true}`)
	editor := l.OpenEditor()
	l.Put("new.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>`)
	l.Put("dice.gd", l.Read("dice.gd")+`var art := preload("res://new.svg")`)
	if started := l.start(`{"headless":true}`); !slices.Contains(started.Sidecars, "res://new.svg.import") {
		t.Errorf("the sidecars are %v, after %q", started.Sidecars, started.Notes)
	}
	l.has("Dice:art", "res://new.svg")
	if known := editor.Do(`return EditorInterface.get_resource_filesystem().get_file_type("res://new.svg")`); known != "CompressedTexture2D" {
		t.Errorf("the editor knows the file as %q", known)
	}
}
