package engine

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/testkit"
)

var update = flag.Bool("update", false, "write the embedded class model anew, from the Godot of the tests")

func TestSnapshot(t *testing.T) {
	t.Parallel()
	godot := realGodot(t)
	model, err := godot.dumpClasses(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(testkit.Repo(), "internal", "classdb", "snapshot.txt")
	if *update {
		if err := os.WriteFile(path, model, 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	db, err := classdb.Decode(model)
	if err != nil || !db.Class("Sprite2D").Is("Node2D") {
		t.Fatalf("the dump is no model: %v", err)
	}
	if godot.Version != classdb.Embedded().Version() {
		return
	}
	snapshot, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(model)) {
		if !strings.Contains(string(snapshot), line) {
			name, _, _ := strings.Cut(line, " ")
			t.Errorf("the snapshot's line for %s is stale: run this test with -update", name)
		}
	}
}

func realGodot(t *testing.T) Godot {
	t.Helper()
	e := New(testkit.Godot(t))
	t.Cleanup(e.Close)
	godot, err := e.Godot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return godot
}
