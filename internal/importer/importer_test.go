package importer_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"godot-mcp/internal/importer"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/workspace"
)

const icon = `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4"/></svg>`

const files = `
-- art/é [1].svg --
` + icon + `
-- hero.gd --
class_name Hero
extends Node
-- level.tscn --
[gd_scene format=3 uid="uid://b5xq1w7ok3m2a"]

[node name="Level" type="Node"]
-- notes/.gdignore --
-- notes/sketch.svg --
` + icon

func ensure(t *testing.T, dir, godot string) (importer.Report, error) {
	t.Helper()
	w := workspace.New(workspace.Config{Project: dir, Godot: godot})
	defer w.Close()
	view, err := w.View()
	if err != nil {
		t.Fatal(err)
	}
	return importer.Ensure(t.Context(), view)
}

func TestImportsOnlyWhatTheCacheLacks(t *testing.T) {
	imported := mcptest.NewProject(t, files)
	report, err := ensure(t, imported.Dir, testkit.Godot(t))
	if want := []string{"res://art/é [1].svg.import", "res://hero.gd.uid"}; err != nil || !slices.Equal(report.Written, want) || report.Errors != nil {
		t.Fatalf("the first import gave %+v, %v; want it to write %q", report, err, want)
	}
	const settings = "art/é [1].svg.import"
	for name, test := range map[string]struct{ put, content, remove, reason string }{
		"nothing changed":     {},
		"a script's body":     {put: "hero.gd", content: "class_name Hero\nextends Node\nvar lives\n"},
		"an asset is touched": {put: "art/é [1].svg", content: imported.Read("art/é [1].svg")},
		"settings touched":    {put: settings, content: imported.Read(settings)},
		"an ignored asset":    {put: "notes/other.svg", content: icon},
		"a new asset":         {put: "new.svg", content: icon, reason: "res://new.svg is new"},
		"a changed asset":     {put: "art/é [1].svg", content: icon + "<!-- -->", reason: "changed"},
		"changed settings":    {put: settings, content: strings.Replace(imported.Read(settings), "svg/scale=1.0", "svg/scale=2.0", 1), reason: "changed"},
		"a new extension":     {put: "x.gdextension", content: "[configuration]\n", reason: "res://x.gdextension is new"},
		"a new class":         {put: "foe.gd", content: "class_name Foe\n", reason: "class_name of res://foe.gd"},
		"a class is gone":     {remove: "hero.gd", reason: "no longer"},
		"a moved scene":       {put: "moved.tscn", content: imported.Read("level.tscn"), remove: "level.tscn", reason: "UID of res://moved.tscn"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			err := os.CopyFS(dir, os.DirFS(imported.Dir))
			if later := time.Now().Add(time.Hour); err == nil && test.put != "" {
				_ = os.WriteFile(filepath.Join(dir, test.put), []byte(test.content), 0o600)
				err = os.Chtimes(filepath.Join(dir, test.put), later, later)
			}
			if err == nil && test.remove != "" {
				err = os.Remove(filepath.Join(dir, test.remove))
			}
			if err != nil {
				t.Fatal(err)
			}
			// With no Godot, an import that is tried fails.
			report, err := ensure(t, dir, mcptest.NoGodot)
			if (err != nil) != (test.reason != "") || !strings.Contains(report.Reason, test.reason) {
				t.Errorf("got the reason %q and %v, want %q", report.Reason, err, test.reason)
			}
		})
	}
}

func TestWhatImportingDoesNotCureIsTriedOnce(t *testing.T) {
	p, godot := mcptest.NewProject(t, files), testkit.Godot(t)
	p.Put("twin.tscn", p.Read("level.tscn"))
	for i, step := range []struct{ put, reason string }{
		{reason: "it had not been imported yet"},
		{},
		{put: "new.svg", reason: "res://new.svg is new"},
	} {
		if step.put != "" {
			p.Put(step.put, icon)
		}
		if report, err := ensure(t, p.Dir, godot); err != nil || report.Reason != step.reason {
			t.Errorf("server %d: got the reason %q and %v, want %q", i, report.Reason, err, step.reason)
		}
	}
}

func TestATwinIsImportedOnceItsRivalIsGone(t *testing.T) {
	for _, twins := range [][2]string{{"hero.gd", "twin.gd"}, {"level.tscn", "twin.tscn"}} {
		t.Run(twins[0], func(t *testing.T) {
			t.Parallel()
			p, godot := mcptest.NewProject(t, files), testkit.Godot(t)
			p.Put(twins[1], p.Read(twins[0]))
			_, err := ensure(t, p.Dir, godot)
			testkit.Must(t, err)
			// Of the two, Godot's cache has one.
			cache := p.Read(".godot/global_script_class_cache.cfg")
			if filepath.Ext(twins[0]) == ".tscn" {
				cache = p.Read(".godot/uid_cache.bin")
			}
			if strings.Contains(cache, twins[1]) {
				twins[0], twins[1] = twins[1], twins[0]
			}
			p.Remove(twins[0])
			if report, err := ensure(t, p.Dir, godot); err != nil || !strings.Contains(report.Reason, twins[1]) {
				t.Errorf("without %s: got the reason %q and %v, want an import for %s", twins[0], report.Reason, err, twins[1])
			}
		})
	}
}
