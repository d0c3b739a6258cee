package scaffold_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/workspace"
)

type args = mcptest.Args

func emptyFolder(t *testing.T, archive string) *mcptest.Project {
	t.Helper()
	p := mcptest.NewProject(t, archive)
	p.Remove("project.godot")
	return p
}

func named(dir string) mcptest.Option {
	return func(config *workspace.Config) { config.Project = dir }
}

func TestTheServerUsesTheNewProject(t *testing.T) {
	c := emptyFolder(t, "-- notes.md --\n").Serve(named(""))
	c.Refused(contract.ToolProjectInfoGet, args{}, contract.CodeUnavailable)
	c.Call(contract.ToolProjectCreate, args{"name": "Run", "folder": "games/my run", "dryRun": true}).Says(`config/name="Run"`)
	if entries, _ := os.ReadDir(c.Dir); len(entries) != 1 {
		t.Fatalf("the dry run left %v", entries)
	}
	create := args{"name": "Run", "folder": "games/my run", "idempotencyId": "once"}
	c.Write(contract.ToolProjectCreate, create)
	c.Call(contract.ToolProjectInfoGet, args{}).Says("Run", filepath.Join(c.Dir, "games", "my run"))
	if !c.Write(contract.ToolProjectCreate, create).Replayed.Value {
		t.Error("the repeat was not replayed")
	}
	c.Refused(contract.ToolProjectCreate, args{"name": "Other"}, contract.CodeConflict, "already has")
	c.Write(contract.ToolSceneCreate, args{"path": "main.tscn", "rootType": "Node"})
	c.Read("games/my run/main.tscn")
}

func TestTheNamedFolderIsMade(t *testing.T) {
	c := emptyFolder(t, "").Serve(named("new"))
	c.Refused(contract.ToolProjectCreate, args{"name": " "}, contract.CodeInvalidInput, "blank")
	if entries, _ := os.ReadDir(c.Dir); len(entries) != 0 {
		t.Fatalf("the refused call left %v", entries)
	}
	c.Write(contract.ToolProjectCreate, args{"name": "Run", "renderer": "mobile"})
	if got := c.Read("new/project.godot"); !strings.Contains(got, `renderer/rendering_method="mobile"`) {
		t.Errorf("got\n%s", got)
	}
}

func TestPlacesThatAreRefused(t *testing.T) {
	c := emptyFolder(t, "-- a/project.godot --\n-- b/project.godot --\n-- file --\n-- home/x --\n").Serve(named(""))
	t.Setenv("HOME", filepath.Join(c.Dir, "home"))
	t.Setenv("USERPROFILE", filepath.Join(c.Dir, "home"))
	for folder, code := range map[string]contract.Code{
		"": contract.CodeConflict, "a": contract.CodeConflict, "file": contract.CodeConflict,
		"../out": contract.CodePermissionDenied, t.TempDir(): contract.CodePermissionDenied, "home": contract.CodePermissionDenied,
	} {
		c.Refused(contract.ToolProjectCreate, args{"name": "Run", "folder": folder}, code)
	}
}

func TestGodotOpensItWithNoWarning(t *testing.T) {
	t.Parallel()
	c := emptyFolder(t, "-- .gitignore --\nmine\n").Serve()
	c.Call(contract.ToolProjectCreate, args{"name": `A "new" game`}).Says(".gitignore was there")
	before := c.Read("project.godot")
	if output := c.Godot("--import"); mcptest.Complaints(output) != nil {
		t.Errorf("Godot printed\n%s", output)
	}
	if c.Read("project.godot") != before || c.Read(".gitignore") != "mine\n" || !strings.Contains(c.Read("icon.svg.import"), ".ctex") {
		t.Errorf("the files are now %v", c.Files())
	}
}
