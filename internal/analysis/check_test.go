package analysis_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

const player = "my plâyer.gd"

type game struct {
	*mcptest.Client
	t     *testing.T
	marks string
}

func newGame(t *testing.T) game {
	t.Helper()
	t.Parallel()
	archive, err := os.ReadFile("testdata/game.txtar")
	if err != nil {
		t.Fatal(err)
	}
	marks := t.TempDir()
	p := mcptest.NewProject(t, strings.ReplaceAll(string(archive), "MARKS", filepath.ToSlash(marks)))
	return game{p.Serve(mcptest.WithGodot(testkit.Godot(t)), mcptest.WithProfile(contract.ProfileRead)), t, marks}
}

// finds checks a path, and wants one diagnostic for each of wants: its place, a bar, and words of it.
func (g game) finds(path string, wants ...string) {
	g.t.Helper()
	result := g.Call(contract.ToolScriptCheck, mcptest.Args{"path": path})
	found := mcptest.As[api.ScriptCheckResult](result).Diagnostics
	if len(found) != len(wants) {
		g.t.Fatalf("want %q, got:\n%s", wants, result.Text)
	}
	for i, d := range found {
		place, words, _ := strings.Cut(wants[i], "|")
		if fmt.Sprint(d.Path, ":", d.Line) != "res://"+place || !strings.Contains(fmt.Sprintln(d.Severity, d.Code.Value, d.Message, d.Hint.Value), words) {
			g.t.Errorf("want %q, got:\n%s", wants[i], result.Text)
		}
	}
}

// while changes a file behind the server's back for the length of a function.
func (g game) while(name, old, replacement string, check func()) {
	g.t.Helper()
	was := g.Read(name)
	if !strings.Contains(was, old) {
		g.t.Fatalf("%s has no %q", name, old)
	}
	g.Put(name, strings.Replace(was, old, replacement, 1))
	check()
	g.Put(name, was)
}

func TestCheckFollowsEveryEditAndRunsNothing(t *testing.T) {
	g := newGame(t)
	before := g.Files()
	g.finds("res://")
	g.while(player, "hit(1)", `hit("one") / 2`, func() {
		g.finds(player, player+`:12|Cannot pass`, player+`:12|argument 1`, player+":12|Integer division")
	})
	g.while(player, "\tprint(said)\n", "", func() { g.finds(player, player+":13|warning unused_variable") })
	g.while(player, "var words", "onready var words", func() {
		g.finds(player, player+":10|@onready")
		g.Call(contract.ToolScriptCheck, mcptest.Args{"paths": []string{player, "hud.gd"}}).Says("Files checked: 2.", ".gd:10:1: error", "\n  10|onready var")
	})
	g.while(player, "icon.svg", "gone.svg", func() {
		g.Call(contract.ToolScriptCheck, mcptest.Args{"path": player}).Says(`"res://art/gone.svg" does not exist`)
	})
	g.while(player, "ICON: Texture2D", "ICON: AudioStream", func() {
		g.Call(contract.ToolScriptCheck, mcptest.Args{"path": player}).Says(":3: error", "CompressedTexture2D")
	})
	g.while("enemy.gd", "damage: int", "damage: int, _from: Node", func() { g.finds(player, player+":12|Too few arguments") })
	g.while("score.gd", "points: int", "points: int, _by: int", func() { g.finds(player, player+":12|Too few arguments") })
	g.while("hud.gd", "text: String", "text: String, _for: float", func() { g.finds(player, player+":13|Too few arguments") })
	g.while("vendor/tween.gd", "x: float", "x: float, _y: float", func() { g.finds(player, player+":13|Too few arguments") })
	g.while("stats.tres", "[3, 5]", "[3]", func() {
		g.Call(contract.ToolScriptCheck, mcptest.Args{"path": player}).Says(":12: error", "Cannot get index")
	})
	g.while(player, "extends Enemy\n", "\uFEFFextends Enemy\r\n", func() { g.finds(player) })
	g.finds("res://")
	g.Holds(before)

	// Enemy and Stats use each other, so Godot keeps what it made of them between checks.
	g.Put("enemy.gd", strings.Replace(g.Read("enemy.gd"), "var stats", "const Loot = preload(\"loot.gd\")\nvar stats", 1))
	g.Put("looter.gd", "var gold: int = Enemy.Loot.GOLD\nvar stats := Enemy.new().stats.owner_of\n")
	g.Call(contract.ToolScriptCheck, mcptest.Args{"path": "looter.gd"}).Says("looter.gd:1: error")
	g.Put("loot.gd", "const GOLD = 3\n")
	g.finds("looter.gd")
	if _, err := os.Stat(filepath.Join(g.Dir, ".godot")); err == nil {
		t.Error("the check left a .godot folder")
	}
	if left, _ := os.ReadDir(g.marks); len(left) != 0 {
		t.Errorf("project code ran: %v", left)
	}
}

func TestCheckKnowsANewClassAndForgetsADeletedOne(t *testing.T) {
	g := newGame(t)
	g.Put("user.gd", "var boss: Boss\n")
	g.finds("user.gd", `user.gd:1|"Boss"`)
	g.Put("boss.gd", "class_name Boss\nextends Enemy\n")
	g.finds("user.gd")
	if err := os.Remove(filepath.Join(g.Dir, "boss.gd")); err != nil {
		t.Fatal(err)
	}
	g.finds("user.gd", `user.gd:1|"Boss"`)
}

func TestCheckCompilesShaders(t *testing.T) {
	g := newGame(t)
	const shader, red = "glow.gdshader", "lib/red.gdshaderinc"
	g.finds(shader)
	g.while(shader, "tint();", "tnit();", func() { g.finds(shader, shader+":4|tnit") })
	g.while(shader, "shader_type canvas_item;", "", func() { g.finds(shader, shader+":1|shader_type") })
	g.while(shader, "lib/tint", "lib/gone", func() { g.finds(shader, shader+":2|lib/gone.gdshaderinc") })
	g.while(shader, "void", "#if 1\nvoid", func() { g.finds(shader, shader+":2|preprocessor") })
	g.while(red, "vec4 RED", "vec3 RED", func() { g.finds(red, red+":1|vec3") })
	g.while(red, "const", "#include \"tint.gdshaderinc\"\nconst", func() { g.finds(shader, shader+":2|preprocessor") })
	g.finds("lib")
}

func TestCheckRefuses(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, "-- a.gd --\n-- a.txt --\n").Serve()
	c.Refused(contract.ToolScriptCheck, mcptest.Args{}, contract.CodeUnavailable, "engine")
	c.Refused(contract.ToolScriptCheck, mcptest.Args{"path": "a.txt"}, contract.CodeInvalidInput, "not a script")
	c.Refused(contract.ToolScriptCheck, mcptest.Args{"paths": []string{"b.gd"}}, contract.CodeNotFound, "a.gd")
}

func TestCheckRaisesNoFalseAlarm(t *testing.T) {
	testkit.Godot(t)
	var projects []string
	for _, pattern := range []string{"*/*/project.godot", "*/project.godot"} {
		if demos := os.Getenv("GODOT_MCP_DEMOS"); demos != "" {
			found, _ := filepath.Glob(filepath.Join(demos, pattern))
			projects = append(projects, found...)
		}
	}
	if projects == nil {
		projects = []string{filepath.Join(testkit.Repo(), "docs", "example", "project.godot")}
	}
	for _, settings := range projects {
		t.Run(filepath.Base(filepath.Dir(settings)), func(t *testing.T) {
			t.Parallel()
			c := mcptest.CopyProject(t, filepath.Dir(settings)).Serve(mcptest.WithGodot(testkit.Godot(t)))
			if result := c.Call(contract.ToolScriptCheck, mcptest.Args{}); mcptest.As[api.ScriptCheckResult](result).Errors > 0 {
				t.Error(result.Text)
			}
		})
	}
}
