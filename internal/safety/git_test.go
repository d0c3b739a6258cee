package safety_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// On the other branch each "wolf" is a "bear", so files keep their sizes. user.gd and caller.gd keep their
// bytes, and break.
const forest = `
-- project.godot --
config_version=5

[application]

config/name="wolf"
config/features=PackedStringArray("4.6")
-- wolf/wolf.gd --
class_name Beast
extends Node

@export var wolf := 1

func wolf_call() -> void:
	pass
-- wolf/wolf.gd.uid --
uid://bq3kq0x1v2m4a
-- main.tscn --
[gd_scene format=3]

[ext_resource type="Script" uid="uid://bq3kq0x1v2m4a" path="res://wolf/wolf.gd" id="1"]

[node name="wolf" type="Node"]
script = ExtResource("1")
-- user.gd --
extends Node

const Old = preload("res://wolf/wolf.gd")
-- caller.gd --
extends Node

var count: int = Beast.new().wolf
-- notes.txt --
wolf
`

func git(t *testing.T, p *mcptest.Project, arguments ...string) {
	t.Helper()
	run(t, "git", append([]string{"-C", p.Dir, "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false", "-c", "core.autocrlf=false"}, arguments...)...)
}

// newForest returns the project on its branch wolf.
func newForest(t *testing.T) *mcptest.Project {
	p := mcptest.NewProject(t, forest)
	commit := func(branch string) {
		git(t, p, "checkout", "-qb", branch)
		git(t, p, "add", "-A")
		git(t, p, "commit", "-qm", branch)
	}
	git(t, p, "init", "-q")
	files := treeOf(t, p.Dir)
	commit("wolf")
	for _, name := range files.below("") {
		if !strings.HasPrefix(name, ".git/") && name != "user.gd" && name != "caller.gd" {
			p.Put(strings.ReplaceAll(name, "wolf", "bear"), strings.ReplaceAll(p.Read(name), "wolf", "bear"))
		}
	}
	p.Put("bear/bear.gd", strings.Replace(p.Read("bear/bear.gd"), "var bear := 1", `var wolf := ""`, 1))
	p.Remove("wolf")
	commit("bear")
	git(t, p, "checkout", "-q", "wolf")
	return p
}

type question struct {
	tool      string
	arguments args
}

func TestReadsFollowAGitCheckout(t *testing.T) {
	t.Parallel()
	const uid = "uid://bq3kq0x1v2m4a"
	questions := []question{
		{"file_get", args{"path": uid}},
		{"project_info_get", args{}},
		{"project_files_list", args{}},
		{"project_search", args{"text": "wolf"}},
		{"project_references_get", args{"path": uid}},
		{"project_check", args{}},
		{"project_settings_get", args{}},
		{"scene_tree_get", args{"path": "main.tscn"}},
		{"script_outline_get", args{"path": uid}},
		{"docs_get", args{"class": "Beast"}},
	}
	p := newForest(t)
	running, answers := p.Start("--godot", mcptest.NoGodot), make([]string, len(questions))
	for _, branch := range []string{"wolf", "bear", "wolf"} {
		git(t, p, "checkout", "-q", branch)
		fresh := p.Serve(mcptest.WithProfile(contract.ProfileRead))
		for i, q := range questions {
			want := fresh.Call(q.tool, q.arguments).Text
			if got := running.Call(q.tool, q.arguments).Text; got != want || want == answers[i] {
				t.Errorf("on %s, %s answers:\n%s\nA new server answers:\n%s\nThe other branch had:\n%s", branch, q.tool, got, want, answers[i])
			}
			answers[i] = want
		}
	}
}

func TestScriptChecksFollowAGitCheckout(t *testing.T) {
	t.Parallel()
	godot, p := testkit.Godot(t), newForest(t)
	c := p.Start("--godot", godot)
	for _, branch := range []string{"wolf", "bear", "wolf"} {
		git(t, p, "checkout", "-q", branch)
		for script, complaint := range map[string]string{"user.gd": "res://wolf/wolf.gd", "caller.gd": "String"} {
			if result := c.Await("script_check", args{"path": script}); result.IsError || strings.Contains(result.Text, complaint) != (branch == "bear") {
				t.Errorf("on %s: %s", branch, result.Text)
			}
		}
	}
}

func TestWritesFollowAGitCheckout(t *testing.T) {
	t.Parallel()
	p := newForest(t)
	c, onWolf := p.Start(), p.Files()
	write := rewrite(p, "notes.txt", "lynx\n")
	revert := args{"transactionId": c.Write("file_patch", write).TransactionId.Value}
	git(t, p, "commit", "-qam", "lynx")

	git(t, p, "checkout", "-q", "bear")
	c.Refused("journal_revert", revert, contract.CodeConflict, "notes.txt")
	c.Refused("file_patch", write, contract.CodeConflict, "notes.txt")
	c.Call("file_move", args{"path": "bear/bear.gd", "to": "den.gd", "expectedSha256": p.Sum("bear/bear.gd")})
	if !strings.Contains(p.Read("main.tscn"), "res://den.gd") || p.Read("user.gd") != onWolf["user.gd"] {
		t.Errorf("the move followed the other branch's references:\n%s%s", p.Read("main.tscn"), p.Read("user.gd"))
	}

	git(t, p, "checkout", "-qf", "wolf")
	git(t, p, "clean", "-qfd")
	c.Call("journal_revert", revert)
	if notes := p.Read("notes.txt"); notes != onWolf["notes.txt"] {
		t.Errorf("after the revert: %q", notes)
	}
	git(t, p, "clean", "-qfdx") // which takes the journal
	c.Refused("journal_revert", revert, contract.CodeNotFound)
	c.Call("file_patch", write)
}
