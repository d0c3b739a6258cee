package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const hero = `@tool
class_name Hero extends "base.gd"
## The player. It walks.

signal hit(by: Node)
enum Mood { CALM, ANGRY = 4 }
const SIGN = "#1" # Not part of it.
## Pixels a second, see [member lives].
@export_range(0, 9)
var speed := 1.5:
	set(value):
		speed = value

static func make(
	at: Vector2, # Where.
	...rest: Array,
) -> Hero:
	# The body.
	@warning_ignore("unused_variable")
	var unused
	return null

class Bag extends Resource:
	var items: Array[String]
	func size(): return 0
`

const heroOutline = "@tool class_name Hero extends \"base.gd\"  ## The player.\n" +
	"5: signal hit(by: Node)\n" +
	"6: enum Mood { CALM, ANGRY = 4 }\n" +
	"7: const SIGN = \"#1\"\n" +
	"9-12: @export_range(0, 9) var speed := 1.5  ## Pixels a second, see `lives`.\n" +
	"14-21: static func make(at: Vector2, ...rest: Array) -> Hero\n" +
	"23-25: class Bag extends Resource\n" +
	"24:   var items: Array[String]\n" +
	"25:   func size()\n"

func TestOutline(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, "").Serve()
	for _, source := range []string{hero, "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(hero), "\n", "\r\n")} {
		c.Put("hero.gd", source)
		if got := c.Call(contract.ToolScriptOutlineGet, mcptest.Args{"path": "hero.gd"}).Text; got != "res://hero.gd sha256 "+c.Sum("hero.gd")+"\n"+heroOutline {
			t.Errorf("got:\n%s", got)
		}
	}
	c.Put("broken.gd", "var a\nvar = 1\nfunc f():\n\tpass\n")
	c.Call(contract.ToolScriptOutlineGet, mcptest.Args{"path": "broken.gd"}).Says("1: var a\n", "3-4: func f()\n", "syntax error at 2:")
	c.Refused(contract.ToolScriptOutlineGet, mcptest.Args{"path": "project.godot"}, contract.CodeInvalidInput, "not a .gd file")
}

func TestALongOutlineIsPaged(t *testing.T) {
	t.Parallel()
	const count = 1500
	var source strings.Builder
	for i := range count {
		fmt.Fprintf(&source, "var member_%d := %[1]d\n", i)
	}
	c := mcptest.NewProject(t, "-- long.gd --\n"+source.String()).Serve()
	seen := 0
	for call := (mcptest.Args{"path": "long.gd"}); call["cursor"] != ""; {
		page := mcptest.As[api.ScriptOutlineGetResult](c.Call(contract.ToolScriptOutlineGet, call))
		for _, member := range page.Members {
			if seen++; member.Line != seen {
				t.Fatalf("member %d is %+v", seen, member)
			}
		}
		call["cursor"] = page.NextCursor.Value
	}
	if seen != count {
		t.Errorf("saw %d members", seen)
	}
}
