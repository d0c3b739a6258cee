package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/files"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

const tree = `
-- a.gd --
-- a.gd.uid --
-- a/b.tscn --
-- a/deep/c.gd --
-- a/icon.png --
-- a/icon.png.import --
-- .godot/cache.gd --
`

func list(c *mcptest.Client, arguments args) *api.ProjectFilesListResult {
	return mcptest.As[api.ProjectFilesListResult](c.Call(contract.ToolProjectFilesList, arguments))
}

func names(result *api.ProjectFilesListResult) []string {
	var names []string
	for _, file := range result.Files {
		names = append(names, strings.TrimPrefix(file.Path, "res://"))
	}
	return names
}

func TestListFilters(t *testing.T) {
	c := mcptest.NewProject(t, tree).Serve()
	for want, arguments := range map[string]args{
		"a/b.tscn a/deep/c.gd a/icon.png a.gd project.godot": {},
		"a/deep/c.gd a.gd":             {"glob": "*.gd"},
		"a/b.tscn a/icon.png":          {"glob": "a/*"},
		"a/deep/c.gd":                  {"path": "res://a/", "glob": "deep/", "digest": false},
		"a/b.tscn":                     {"path": "a", "glob": "res://a/*.tscn"},
		"a.gd":                         {"glob": "a.gd*"},
		"a/icon.png.import a.gd.uid":   {"glob": "**/*.{uid,import}"},
		"a/icon.png a/icon.png.import": {"glob": "icon*", "sidecars": true},
		"a/b.tscn a/deep/c.gd":         {"glob": "a/{deep/c.gd,b.*}"},
		"a.gd.uid":                     {"path": "a.gd.uid"},
		"":                             {"glob": "*.cs"},
	} {
		if got := list(c, arguments); strings.Join(names(got), " ") != want || got.Total != len(got.Files) {
			t.Errorf("%v: got %q of %d, want %q", arguments, names(got), got.Total, want)
		}
	}
	c.Call(contract.ToolProjectFilesList, args{}).Says(fmt.Sprintf("res://project.godot %d %s", len(c.Read("project.godot")), c.Sum("project.godot")))
	for _, glob := range []string{"[a", "{a,b", "../*", strings.Repeat("{*,*}", 30)} {
		c.Refused(contract.ToolProjectFilesList, args{"glob": glob}, contract.CodeInvalidInput, "glob")
	}
	c.Refused(contract.ToolProjectFilesList, args{"cursor": "17"}, contract.CodeInvalidInput, "cursor")
	c.Refused(contract.ToolProjectFilesList, args{"path": "nowhere"}, contract.CodeNotFound)
}

func TestPagesSurviveChanges(t *testing.T) {
	c := mcptest.NewProject(t, tree).Serve()
	want := names(list(c, args{}))
	var got []string
	for next := (args{"limit": 1}); ; {
		page := list(c, next)
		if got = append(got, names(page)...); !page.NextCursor.Set {
			break
		}
		if err := os.Remove(filepath.Join(c.Dir, got[len(got)-1])); err != nil {
			t.Fatal(err)
		}
		next["cursor"] = page.NextCursor.Value
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPageFitsTheResult(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	for i := range 150 {
		c.Put(fmt.Sprint("d/", strings.Repeat("x", 200), i), "")
	}
	first := list(c, args{"path": "d", "limit": 1000})
	second := list(c, args{"path": "d", "limit": 1000, "cursor": first.NextCursor.Value})
	if len(first.Files)+len(second.Files) != 150 || second.Total != 150 || second.NextCursor.Set {
		t.Errorf("pages of %d and %d", len(first.Files), len(second.Files))
	}
}

func TestDigestCoversTheWholeFolder(t *testing.T) {
	c := mcptest.NewProject(t, tree).Serve()
	root, err := project.Open(c.Dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	seen := map[string]bool{}
	for _, name := range []string{"a/icon.png.import", "a/deep/c.gd", "a/.hidden"} {
		c.Put(name, "changed")
		folder, err := files.FolderDigest(t.Context(), root, "a")
		if got := list(c, args{"path": "a", "glob": "other/*.tscn"}).SHA256.Value; err != nil || got != folder.Digest || seen[got] {
			t.Errorf("after %s: listed %q, digest %q, %v", name, got, folder.Digest, err)
		}
		seen[folder.Digest] = true
	}
	if list(c, args{}).SHA256.Set {
		t.Error("the root has a digest")
	}
}

func TestAHugeFolderIsHashedOnlyOnRequest(t *testing.T) {
	c := mcptest.NewProject(t, "-- d/a.gd --\n-- d/movie.ogv --\n").Serve()
	if err := os.Truncate(filepath.Join(c.Dir, "d", "movie.ogv"), 1<<30+1); err != nil {
		t.Fatal(err)
	}
	c.Call(contract.ToolProjectFilesList, args{"path": "d", "glob": "*.gd"}).Says("res://d/a.gd", "digest: true")
}
