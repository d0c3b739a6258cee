package files_test

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// loadAll also complains of a stale path, which a UID would hide.
const loadAll = `func run() -> void:
	var loaded := 0
	for file: String in OS.get_cmdline_user_args():
		for dependency in ResourceLoader.get_dependencies(file):
			if not FileAccess.file_exists(ResourceUID.ensure_path(dependency.split("::")[-1])):
				push_error("stale path " + dependency)
		var resource := load(file)
		if resource is PackedScene:
			resource.instantiate().free()
		loaded += 1 if resource else 0
	print("loaded ", loaded)
`

var (
	folders     = regexp.MustCompile(`res://([^'":]*/)?`)
	loadedCount = regexp.MustCompile(`loaded \d+`)
)

// importAndLoad returns what Godot complains of, without folders, and how many files it loaded.
func importAndLoad(p *mcptest.Project) (complaints []string, loaded string) {
	output := p.Godot("--import")
	var loadable []string
	for _, name := range slices.Sorted(maps.Keys(p.Files())) {
		if slices.Contains([]string{".tscn", ".scn", ".tres", ".res", ".gd", ".gdshader"}, path.Ext(name)) {
			loadable = append(loadable, "res://"+name)
		}
	}
	output += p.Script(loadAll, loadable...)
	return mcptest.Complaints(folders.ReplaceAllString(output, "")), loadedCount.FindString(output)
}

// Each file goes to a folder of its own depth, so that no relative path survives by luck.
func TestGodotLoadsARealProjectWithEveryFileMoved(t *testing.T) {
	t.Parallel()
	for _, dir := range testkit.RealProjects(t) {
		t.Run(filepath.Base(filepath.Dir(dir))+"-"+filepath.Base(dir), func(t *testing.T) {
			p := mcptest.CopyProject(t, dir)
			known, loaded := importAndLoad(p)
			before, c := p.Files(), p.Serve()
			root, err := project.Open(p.Dir)
			if err != nil {
				t.Fatal(err)
			}
			defer root.Close()
			var moves []args
			for i, file := range root.Snapshot().Paths() {
				// A translation goes with its table.
				if !file.IsSidecar() && file != project.Settings && file.Base() != "export_presets.cfg" && file.Ext() != ".translation" {
					to := fmt.Sprintf("moved/%s%d/%s", strings.Repeat("down/", i%3), i, file.Base())
					moves = append(moves, args{"tool": contract.ToolFileMove, "arguments": moving(c, string(file), to)})
				}
			}
			result := c.Call(contract.ToolTransactionApply, args{"steps": moves})
			moved := p.Files()
			complaints, loadedAfter := importAndLoad(p)
			for _, complaint := range complaints {
				if !slices.Contains(known, complaint) {
					t.Error(complaint)
				}
			}
			if loadedAfter != loaded || loaded == "" {
				t.Errorf("%s before, and %s after", loaded, loadedAfter)
			}
			t.Logf("moved %d files, %s, %d complaints before", len(moves), loaded, len(known))
			// Godot writes a table's translations anew on each import, and a revert would rightly refuse to undo that.
			for name, content := range moved {
				if path.Ext(name) == ".translation" {
					p.Put(name, content)
				}
			}
			revert(c, mcptest.As[api.WriteResult](result))
			c.Holds(before)
		})
	}
}
