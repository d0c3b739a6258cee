package safety_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// tree is a project's files by path. An empty folder ends in a slash.
type tree map[string]string

// minted matches the ids that the server draws at random for a scene.
var minted = regexp.MustCompile(` unique_id=\d+| uid="[^"]*"`)

// treeOf reads a project, and leaves out the minted ids.
func treeOf(t testing.TB, dir string) tree {
	t.Helper()
	files := tree{}
	testkit.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == project.StateFolder:
			return fs.SkipDir
		}
		delete(files, filepath.ToSlash(filepath.Dir(name))+"/")
		if entry.IsDir() {
			files[name+"/"] = ""
			return nil
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if files[name] = string(data); strings.HasSuffix(name, ".tscn") {
			files[name] = minted.ReplaceAllString(files[name], "")
		}
		return err
	}))
	return files
}

// below returns the sorted paths that start with prefix.
func (files tree) below(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// against names what differs from want.
func (files tree) against(want tree) (differences []string) {
	all := maps.Clone(files)
	maps.Copy(all, want)
	for _, name := range all.below("") {
		got, there := files[name]
		if wanted, due := want[name]; there != due || got != wanted {
			differences = append(differences, fmt.Sprintf("\n%.60s: %v %.200q, want %v %.200q", name, there, got, due, wanted))
		}
	}
	return differences[:min(len(differences), 5)]
}
