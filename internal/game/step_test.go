package game_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func TestFramesRunOnlyInSteps(t *testing.T) {
	l := playing(t)
	l.has("Dice:scene_at_ready", "Main")
	l.has(".:ticks", "1")
	if frame := l.step(`{"frames":60}`).Frame; frame != 60 {
		t.Errorf("60 frames ended at frame %d", frame)
	}
	l.invoke("hum")
	for l.read(".:heard") == "0" {
		l.step(`{"frames":1,"watch":[".:heard"]}`)
	}
	heard, ticks := l.read(".:heard"), l.read(".:ticks")
	// Another game's start takes long enough for several mixes of sound.
	serve(t, l.Project).start(`{"headless":true}`)
	for address, want := range map[string]string{".:heard": heard, ".:ticks": ticks, ".:frames": ticks, "Always:frames": ticks} {
		l.has(address, want)
	}
}

func TestTheGameIsThatOfTheBareEngine(t *testing.T) {
	l := playing(t)
	l.step(`{"frames":99}`)
	want := fmt.Sprintf("100 100 %s", l.read("Ball:position:y"))
	l.Put("always.gd", `extends Node
func _exit_tree() -> void:
	print(get_parent().ticks, " ", get_parent().frames, " ", JSON.stringify($"../Ball".position.y, "", false, true))
`)
	if output := l.Godot("--fixed-fps", "60", "--quit-after", "100"); !strings.Contains(output, want) {
		t.Errorf("want %q in:\n%s", want, output)
	}
}

func TestHowFramesAreSplitDoesNotMatter(t *testing.T) {
	l := newLab(t)
	inputs := []mcptest.Args{
		{"frame": 3, "action": "right", "hold": 40}, {"frame": 10, "key": "Space"}, {"frame": 20, "click": "Pause"},
		{"frame": 30, "click": "Pause", "hold": 4}, {"frame": 50, "joyButton": 0, "hold": 9}, {"frame": 51, "touch": 0, "position": []int{5, 5}},
	}
	const frames = 90
	random := rand.New(rand.NewPCG(1, 2))
	play := func(seed, longest int) string {
		l.start(fmt.Sprintf(`{"headless":true,"seed":%d}`, seed))
		defer l.Call("game_stop", `{}`)
		for at := 0; at < frames; {
			length := min(frames-at, 1+random.IntN(longest))
			due := []mcptest.Args{}
			for _, input := range inputs {
				if frame := input["frame"].(int) - at; frame >= 0 && frame < length {
					due = append(due, maps.Clone(input))
					due[len(due)-1]["frame"] = frame
				}
			}
			l.Call("game_step", mcptest.Args{"frames": length, "inputs": due})
			at += length
		}
		return l.Call("game_tree_get", `{"variables":true,"properties":["position"]}`).Text
	}
	whole := play(7, 1<<30)
	for _, longest := range []int{1, 4, 30} {
		if split := play(7, longest); split != whole {
			t.Fatalf("in steps of up to %d frames:\n%s\nin one:\n%s", longest, split, whole)
		}
	}
	if play(8, 1<<30) == whole {
		t.Error("another seed gave the same game")
	}
}

func TestWaitsForConditions(t *testing.T) {
	l := playing(t)
	wait := func(condition string, frames, wantFrame int, wantMet bool) {
		t.Helper()
		if got := l.step(`{"frames":%d,"until":%s}`, frames, condition); got.Frame != wantFrame || got.Until.Value.Met != wantMet {
			t.Errorf("%s gave %+v at frame %d, want %t at %d", condition, got.Until.Value, got.Frame, wantMet, wantFrame)
		}
	}
	wait(`{"property":".:ticks","op":">","value":{"type":"float","value":10.5}}`, 100, 10, true)
	wait(`{"property":".:ticks","value":{"type":"int","value":0}}`, 5, 15, false)
	wait(`{"property":"Hero:position","value":{"type":"Vector2","value":{"x":21,"y":150}},"tolerance":1}`, 5, 16, true)
	wait(`{"property":"Hero:position","value":{"type":"Vector2","value":[21,150]}}`, 2, 18, false)
	wait(`{"property":".:bag","op":"contains","value":{"type":"String","value":"gold"}}`, 2, 19, true)
	wait(`{"property":"Ui/Box/Pause:text","op":"contains","value":{"type":"String","value":"aus"}}`, 2, 20, true)
	l.invoke("later", mcptest.Tagged("float", 0.095)).Says("awaits")
	wait(`{"signal":".:rang"}`, 100, 26, true)
	wait(`{"node":"Guest"}`, 100, 27, true)
	wait(`{"node":"Guest","absent":true}`, 100, 32, true)
	l.Call("game_step", `{"frames":3,"until":{"node":"Heroo"}}`).Says("NOT met", "did you mean Hero")
	l.Call("game_step", `{"until":{"node":"Hero"}}`).Says("until: met\n")
}

func TestWatchesValues(t *testing.T) {
	l := playing(t)
	got := l.step(`{"frames":10,"every":4,"watch":[".:ticks",".:bag:gold",".:loop",".:loop:size","Ball/Shape:shape:radius","Nobody:position"]}`)
	if len(got.Series) != 2 || got.Series[1].Frame != 8 || plain(got.Series[1].Values[".:ticks"]) != "9" {
		t.Errorf("the series is %+v", got.Series)
	}
	for address, want := range map[string]string{".:bag:gold": "3", ".:loop:size": "2", "Ball/Shape:shape:radius": "10"} {
		if plain(got.Values[address]) != want {
			t.Errorf("%s is %s, want %s", address, got.Values[address], want)
		}
	}
	if unread := got.Unread.Value; len(unread) != 2 || unread[".:loop"] == "" || !strings.Contains(unread["Nobody:position"], "no node") {
		t.Errorf("unread is %v", unread)
	}
	l.Call("game_step", `{"frames":2000,"every":1,"watch":["Ball:transform"]}`).Says("of its 2000 samples")
}

func TestRefusesBadStepsWithoutAdvancing(t *testing.T) {
	l := playing(t)
	for arguments, want := range map[string][]string{
		`{"inputs":[{"action":"jmup"}]}`:                                          {"not_found", "no action jmup"},
		`{"inputs":[{"key":"Spacebar"}]}`:                                         {"invalid_input", "key's name"},
		`{"inputs":[{"action":"jump","key":"A"}]}`:                                {"invalid_input", "inputs[0]", "exactly one"},
		`{"frames":5,"inputs":[{"frame":5,"action":"jump"}]}`:                     {"invalid_input", "from 0"},
		`{"inputs":[{"touch":0}]}`:                                                {"invalid_input", "position"},
		`{"inputs":[{"click":"Off"}]}`:                                            {"conflict", "disabled"},
		`{"inputs":[{"click":"Ui/Secret"}]}`:                                      {"conflict", "hidden"},
		`{"inputs":[{"click":"Pauze"}]}`:                                          {"not_found", "did you mean Pause"},
		`{"watch":["Hero:positon"]}`:                                              {"not_found", "did you mean position"},
		`{"watch":["Hero"]}`:                                                      {"invalid_input", "colon"},
		`{"frames":1000001}`:                                                      {"invalid_input", "limit"},
		`{"frames":5000,"every":1}`:                                               {"invalid_input", "limit"},
		`{"until":{"signal":".:rung"}}`:                                           {"not_found", "no signal rung"},
		`{"until":{"node":"Heroo","absent":true}}`:                                {"not_found", "did you mean Hero"},
		`{"until":{"property":"Hero:position","value":{"type":"int","value":1}}}`: {"invalid_input", "Vector2"},
		`{"until":{"property":"Hero:name","op":"<","value":{"type":"String","value":"Heroo"}}}`: {"invalid_input", "number"},
		`{"gameId":"nope"}`: {"not_found", "res://main.tscn"},
	} {
		l.Refused("game_step", arguments, contract.Code(want[0]), want[1:]...)
	}
	l.has(".:ticks", "1")
	l.Refused("game_step", `{"frames":9,"inputs":[{"frame":4,"click":"Nothing"}]}`, contract.CodeNotFound, "after 4 frames")
	l.has(".:ticks", "5")
}

func TestACancelledStepLeavesTheGameFrozen(t *testing.T) {
	l := playing(t)
	l.eachFrame("talk")
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		_, err := l.Session.CallTool(ctx, &mcp.CallToolParams{Name: "game_step", Arguments: json.RawMessage(`{"frames":1000000}`)})
		done <- err
	}()
	for len(mcptest.As[api.GameLogsGetResult](l.Call("game_logs_get", `{}`)).Entries) == 0 {
		continue
	}
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("the step gave %v", err)
	}
	if frame := l.step(`{"frames":0}`).Frame; frame == 0 || frame == contract.MaxStepFrames || l.step(`{"frames":1}`).Frame != frame+1 {
		t.Errorf("the game is at frame %d, or moves on", frame)
	}
}

func TestRealTimeRunsByItself(t *testing.T) {
	l := newLab(t)
	l.start(`{"headless":true,"realTime":true}`)
	for first := l.read("Always:frames"); l.read("Always:frames") == first; {
		continue
	}
	if got := l.step(`{"inputs":[{"frame":20,"click":"Pause"}],"until":{"property":".:clicks","value":{"type":"int","value":1}}}`); !got.Until.Value.Met {
		t.Errorf("the click did not arrive: %+v", got)
	}
	l.Refused("playtest_save", `{"path":"a.playtest.yaml"}`, contract.CodeUnsupported, "real time")
}

func TestAStepMayBeginBetweenTwoScenes(t *testing.T) {
	t.Parallel()
	p := labProject(t)
	p.Put("again.gd", "extends Node\nsignal ticked\nvar lives := 3\nfunc _process(_delta: float) -> void:\n\tticked.emit()\nfunc again() -> void:\n\tget_tree().reload_current_scene()\n")
	p.Put("again.tscn", "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://again.gd\" id=\"1\"]\n[node name=\"Again\" type=\"Node\"]\nscript = ExtResource(\"1\")\n")
	l := serve(t, p)
	l.start(`{"headless":true,"scene":"again.tscn"}`)
	l.invoke("again")
	if result := l.step(`{"until":{"signal":".:ticked"},"watch":[".:lives"]}`); !result.Until.Value.Met || plain(result.Values[".:lives"]) != "3" {
		t.Errorf("the step gave %+v", result)
	}
}
