package doctest_test

import (
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
)

const walkRight = `extends SceneTree

var frame := 0

func _initialize() -> void:
	change_scene_to_file("res://main.tscn")
	Input.action_press(&"move_right")

func _physics_process(_delta: float) -> bool:
	frame += 1
	if frame <= 150:
		return false
	var hud := current_scene.get_node("Hud")
	print("%s, won: %s, x: %d" % [hud.get_node("%ScoreLabel").text, hud.get_node("%WinLabel").visible, current_scene.get_node("Player").position.x])
	return true
`

func TestExampleImportsUnchangedAndCanBeWon(t *testing.T) {
	p := mcptest.Example(t)
	before := p.Files()
	output := p.Godot("--import")
	p.Holds(before)

	p.Put("walk.gd", walkRight)
	output += p.Godot("--fixed-fps", "60", "--script", "res://walk.gd")
	if complaints := mcptest.Complaints(output); complaints != nil || !strings.Contains(output, "Score: 7, won: true, x: 527\n") {
		t.Errorf("Godot complained of %q, and said:\n%s", complaints, output)
	}
}
