package bench_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// subjects are the files that the jobs work on.
type subjects struct {
	main, scene, script, resource, image string
}

var exampleSubjects = subjects{"main.tscn", "player.tscn", "player.gd", "player_stats.tres", "coin.svg"}

// ground is a project on which every tool is timed.
type ground struct {
	*mcptest.Project
	subjects
	b       *testing.B
	isLarge bool
	blank   *mcptest.Project
	scratch string
	// served is the folder of the last server, which is the project's unless a job makes another.
	served string
	person *mcptest.Editor
	// imported is whether the engine has seen the project.
	imported bool
}

// smallGround is the role-playing demo, which no other benchmark or test uses, or else the example game.
func smallGround(b *testing.B) *ground {
	g := &ground{b: b, blank: mcptest.NewProject(b, ""), scratch: b.TempDir()}
	if dir, ok := testkit.Demo(b, "2d/role_playing_game"); ok {
		g.Project = mcptest.CopyProject(b, dir)
		g.subjects = subjects{"game.tscn", "grid_movement/exploration.tscn", "grid_movement/pawns/walker.gd", "theme/foreground_stylebox_red.tres", "theme/images/button_rect.png"}
	} else {
		g.Project = mcptest.Example(b)
		g.subjects = exampleSubjects
	}
	return g
}

func (g *ground) command(arguments ...string) *exec.Cmd {
	command := g.Command(append(arguments, "--godot", testkit.Godot(g.b), "--profile", "full")...)
	command.Env = append(command.Env, "XDG_DATA_HOME="+g.scratch)
	return command
}

// ask makes a call that must succeed, outside the clock.
func (g *ground) ask(d door, tool string, arguments mcptest.Args) mcptest.Result {
	g.b.Helper()
	result, _ := d.try(tool, arguments)
	if result.IsError {
		g.b.Fatalf("%s: %s", tool, result.Text)
	}
	return result
}

func (g *ground) mustBeImported() {
	if !g.imported {
		g.Godot("--import")
		g.imported = true
	}
}

// editor opens the editor when it is first needed. It stays, so its jobs come last.
func (g *ground) editor() *mcptest.Editor {
	if g.person == nil {
		g.mustBeImported()
		check(os.RemoveAll(filepath.Join(g.Dir, "addons", "godot_mcp")))
		g.ask(shell(g.command), contract.ToolEditorAddonInstall, mcptest.Args{"enable": true})
		g.person = g.OpenEditor()
	}
	return g.person
}
