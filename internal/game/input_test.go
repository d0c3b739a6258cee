package game_test

import (
	"testing"

	"godot-mcp/internal/testkit"
)

func TestInputsReachPollingAndHandlers(t *testing.T) {
	t.Parallel()
	for mode, start := range map[string]string{"headless": `{"headless":true}`, "drawn": `{}`} {
		t.Run(mode, func(t *testing.T) {
			if mode == "drawn" {
				testkit.Xvfb(t)
			}
			l := newLab(t)
			l.start(start)
			send := func(inputs, events string) {
				t.Helper()
				l.Call("game_node_patch", `{"node":".","properties":{"events":{"type":"Array","value":[]}}}`)
				if notes := l.step(`{"inputs":[%s]}`, inputs).Notes; len(notes) > 0 {
					t.Errorf("%s: %v", inputs, notes)
				}
				if events != "" {
					l.has(".:events", events)
				}
			}
			send(`{"action":"jump"},{"frame":3,"key":"Space"},{"frame":6,"joyButton":0}`,
				"[jump true|jump false|Space true|Space false|JoypadButton true <null>|JoypadButton false <null>]")
			l.has(".:physics_jumps", "[1|4|7]")
			l.has(".:process_jumps", "[1|4|7]")
			send(`{"action":"right","hold":30}`, "")
			l.has("Hero:position", "[50,150]")

			send(`{"key":"Ctrl+S"}`, "[Ctrl true|Ctrl+S true|Ctrl+S false|Ctrl false]")
			send(`{"mouse":"left","position":[30,40]}`, "[MouseMotion false (30.0, 40.0)|MouseButton true (30.0, 40.0)|MouseButton false (30.0, 40.0)]")
			l.has(".:mouse", "[30,40]")
			send(`{"mouse":"move","relative":[5,-5]}`, "[MouseMotion false (35.0, 35.0)]")
			send(`{"touch":1,"position":[5,6],"pressed":true},{"frame":1,"touch":1,"position":[7,8]}`,
				"[ScreenTouch true (5.0, 6.0)|ScreenDrag false (7.0, 8.0)|ScreenTouch false (7.0, 8.0)]")

			send(`{"click":"Ui/Box/Name"},{"text":"Zoë \"1\""}`, "")
			l.has("Ui/Box/Name:text", `Zoë \"1\`)

			l.has(".:polled", "[false|false|false|0|0]")
			send(`{"key":"Ctrl","pressed":true},{"mouse":"right","pressed":true},{"joyButton":1,"device":1,"pressed":true},
				{"joyAxis":0,"strength":-0.5},{"action":"right","strength":0.25,"pressed":true}`, "")
			l.step(`{"frames":3}`)
			l.has(".:polled", "[true|true|true|-0.5|0.25]")
		})
	}
}

func TestTheGamesOwnPauseMenuWorks(t *testing.T) {
	l := playing(t)
	l.step(`{"frames":10,"inputs":[{"click":"Pause"}]}`)
	l.has(".:ticks", "1")
	l.has("Always:frames", "11")
	l.Call("game_tree_get", `{"depth":0}`).Says("paused by the game")
	l.step(`{"frames":10,"inputs":[{"click":"Ui/Box/Pause"}]}`)
	l.has(".:ticks", "11")
}

func TestAClickThatMissesSaysSo(t *testing.T) {
	l := playing(t)
	l.Call("game_node_patch", `{"node":"Ui/Veil","properties":{"visible":{"type":"bool","value":true}}}`)
	l.Call("game_step", `{"inputs":[{"click":"Pause"}]}`).Says("the click on Ui/Box/Pause landed on Ui/Veil")
	l.has(".:clicks", "0")
}
