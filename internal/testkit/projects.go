package testkit

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// RealProjects returns the folder of each project below GODOT_MCP_DEMOS, or else the example game's.
func RealProjects(t testing.TB) []string {
	t.Helper()
	demos := os.Getenv("GODOT_MCP_DEMOS")
	if demos == "" {
		return []string{filepath.Join(Repo(), "docs", "example")}
	}
	var dirs []string
	err := filepath.WalkDir(demos, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "project.godot" {
			dirs = append(dirs, filepath.Dir(path))
		}
		return err
	})
	if err != nil || len(dirs) == 0 {
		t.Fatalf("no project in %s: %v", demos, err)
	}
	return dirs
}
