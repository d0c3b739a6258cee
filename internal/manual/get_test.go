package manual_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

const classes = `
-- actor.gd --
extends CharacterBody2D
## Takes [param amount] from the health. Never goes below zero.
func hurt(amount: int) -> void:
	pass
-- hero.gd --
class_name Hero
extends "actor.gd"
## The [b]player[/b].

## Fires a grappling hook.
func grapple() -> bool:
	return true
`

func TestDocs(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, classes).Serve(mcptest.WithGodot(testkit.Godot(t)))
	for call, mentions := range map[string][]string{
		`{"class":"Timer"}`:                             {"Timer < Node < Object", "From Godot 4.", "var wait_time: float = 1.0  ## ", "signal timeout()"},
		`{"class":"Sprite2D","member":"add_child"}`:     {"Node: func add_child(node: Node, force_readable_name: bool = false", "```\nvar child_node"},
		`{"class":"Vector2.rotated()"}`:                 {"func rotated(angle: float) -> Vector2"},
		`{"class":"Node","member":"ProcessMode"}`:       {"const PROCESS_MODE_ALWAYS: ProcessMode = 3"},
		`{"class":"Node","member":"get_children"}`:      {"-> Array[Node]"},
		`{"member":"preload"}`:                          {"func preload(path: String) -> Resource"},
		`{"member":"@export_range"}`:                    {"@export_range(min: float, max: float"},
		`{"class":"CheckBox","member":"font_color"}`:    {"Button: theme item font_color: Color"},
		`{"member":"lerpf"}`:                            {"func lerpf(from: float, to: float, weight: float) -> float"},
		`{"class":"Hero"}`:                              {"Hero < res://actor.gd < CharacterBody2D <", "The **player**.", "func grapple() -> bool  ## Fires"},
		`{"class":"Hero","member":"hurt"}`:              {"res://actor.gd: func hurt(amount: int) -> void", "Takes `amount` from the health. Never"},
		`{"class":"hero.gd","member":"move_and_slide"}`: {"CharacterBody2D: func move_and_slide() -> bool"},
	} {
		result := c.Call(contract.ToolDocsGet, call)
		if result.Says(mentions...); strings.Contains(result.Text, "[/") || strings.Contains(result.Text, "GetChild") {
			t.Errorf("markup or C# is left in:\n%s", result.Text)
		}
	}
	for call, best := range map[string]string{
		`{"search":"move and slide"}`:          "move_and_slide",
		`{"search":"ray cast 2d"}`:             "RayCast2D",
		`{"search":"grappling"}`:               "grapple",
		`{"class":"Hero","search":"on floor"}`: "is_on_floor",
	} {
		if result := c.Call(contract.ToolDocsGet, call); mcptest.As[api.DocsGetResult](result).Entries[0].Name != best {
			t.Errorf("%s: want %s first in:\n%s", call, best, result.Text)
		}
	}
	c.Refused(contract.ToolDocsGet, `{"class":"Sprit2D"}`, contract.CodeNotFound, "Sprite2D")
	c.Refused(contract.ToolDocsGet, `{"class":"Hero","member":"queue_fre"}`, contract.CodeNotFound, "queue_free")
	c.Refused(contract.ToolDocsGet, `{}`, contract.CodeInvalidInput)

	pages := 0
	for call := (mcptest.Args{"class": "RenderingServer"}); call["cursor"] != ""; pages++ {
		page := mcptest.As[api.DocsGetResult](c.Call(contract.ToolDocsGet, call))
		if call["cursor"] = page.NextCursor.Value; page.Description.Set != (pages == 0) || len(page.Entries) == 0 {
			t.Fatalf("page %d has %d entries and the description %q", pages, len(page.Entries), page.Description.Value)
		}
	}
	if pages < 2 {
		t.Error("the longest class was not paged")
	}
}

func TestWithoutGodotOnlyTheProjectsClassesAreKnown(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, classes).Serve()
	c.Call(contract.ToolDocsGet, `{"class":"Hero","member":"hurt"}`).Says("func hurt(", "own classes are left out")
	c.Refused(contract.ToolDocsGet, `{"class":"Node"}`, contract.CodeUnavailable, "engine")
	c.Refused(contract.ToolDocsGet, `{"class":"Hero","member":"queue_free"}`, contract.CodeUnavailable, "engine")
}

func TestAScriptThatDoesNotParseSaysSo(t *testing.T) {
	c := mcptest.NewProject(t, classes).Serve()
	c.Put("actor.gd", strings.ReplaceAll(c.Read("actor.gd"), "\n", "\r"))
	c.Call(contract.ToolDocsGet, `{"class":"Hero"}`).Says("res://actor.gd has a syntax error at line 1", "func grapple()")
}
