package inspect_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

type args = mcptest.Args

const game = `
-- project.godot --
[autoload]

score="*uid://bs"
-- score.gd --
extends Node
-- score.gd.uid --
uid://bs
-- foes/foe.gd --
class_name Foe
extends Area2D
const GONE = preload("gone.png")
func hit() -> void:
	score.add(1) # Bat is only in a comment
-- foes/foe.gd.uid --
uid://bf
-- foes/bat.gd --
class_name Bat
extends Foe
-- foes/bat.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://foes/bat.gd" id="1"]

[node name="Bat" type="Area2D" groups=["foes"]]
script = ExtResource("1")

[node name="Wings" type="Sprite2D" parent="."]
-- main.tscn --
[gd_scene format=3]

[ext_resource type="PackedScene" path="res://foes/bat.tscn" id="1"]
[ext_resource type="Script" uid="uid://bf" path="res://old/foe.gd" id="2"]

[node name="Main" type="Node"]

[node name="Bat1" parent="." instance=ExtResource("1")]

[node name="Spike" type="Area2D" parent="."]
script = ExtResource("2")
-- raw/.gdignore --
-- raw/old.gd --
extends Foe
`

func want(t *testing.T, result mcptest.Result, text string) {
	t.Helper()
	if strings.TrimSpace(result.Text) != strings.TrimSpace(text) {
		t.Errorf("got:\n%s\nwant:\n%s", result.Text, text)
	}
}

func TestReferencesBothWays(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve(mcptest.WithProfile(contract.ProfileRead))
	for _, name := range []string{"foes/foe.gd", "uid://bf", "Foe"} {
		want(t, c.Call(contract.ToolProjectReferencesGet, args{"path": name}), `
res://foes/foe.gd uid://bf
Used by (2):
  res://foes/bat.gd:2 class as Foe
  res://main.tscn:4 resource as res://old/foe.gd
Uses (2):
  line 3 preload res://foes/gone.png as gone.png (missing)
  line 5 autoload res://score.gd as score`)
	}
	want(t, c.Call(contract.ToolProjectReferencesGet, args{"path": "foes", "direction": "uses"}), `
res://foes
Uses (1):
  res://foes/foe.gd:5 autoload res://score.gd as score`)
	c.Call(contract.ToolProjectReferencesGet, args{"path": "foes/gone.png"}).Says("does not exist", "res://foes/foe.gd:3 preload")
	c.Refused(contract.ToolProjectReferencesGet, args{"path": "foes/baat.gd"}, contract.CodeNotFound, "res://foes/bat.gd")
}

func TestReferencesAreNeverStale(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	users := func(count int) {
		t.Helper()
		c.Call(contract.ToolProjectReferencesGet, args{"path": "foes/foe.gd"}).Says(fmt.Sprintf("Used by (%d)", count))
	}
	users(2)
	c.Put("foes/bat.gd", "class_name Bat\nextends Fee\n")
	users(1)
	c.Put("new/deep/a.gd", `var a = load("uid://bf")`)
	users(2)
	if err := os.Remove(filepath.Join(c.Dir, "raw", ".gdignore")); err != nil {
		t.Fatal(err)
	}
	users(3)
	c.Put("foes/foe.gd.uid", "uid://bg")
	users(1)
}

func TestReferencesArePaged(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	c.Put("many.gd", strings.Repeat("var a = load(\"res://score.gd\")\n", 1200))
	lines, pages := map[string]bool{}, 0
	for call := (args{"path": "score.gd", "limit": 5000}); ; pages++ {
		page := mcptest.As[api.ProjectReferencesGetResult](c.Call(contract.ToolProjectReferencesGet, call))
		for _, r := range page.UsedBy {
			lines[fmt.Sprint(r.From, r.Line)] = true
		}
		if call["cursor"] = page.NextCursor.Value; !page.NextCursor.Set {
			break
		}
	}
	if len(lines) != 1202 || pages == 0 {
		t.Errorf("%d references in %d pages", len(lines), pages+1)
	}
	c.Refused(contract.ToolProjectReferencesGet, args{"path": "score.gd", "cursor": "next"}, contract.CodeInvalidInput, "cursor")
}
