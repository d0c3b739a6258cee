package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/options"
	"godot-mcp/internal/testkit"
)

// With -update it writes the embedded catalog anew.
func TestOptionCatalog(t *testing.T) {
	t.Parallel()
	godot := realGodot(t)
	data, err := godot.dumpOptions(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	catalog, err := options.Decode(data)
	if err != nil || catalog.Importer("texture").Options.Find("compress/lossy_quality") == nil || !catalog.IsSecret("keystore/release_user") {
		t.Fatalf("the dump is no whole catalog: %v", err)
	}
	path := filepath.Join(testkit.Repo(), "internal", "options", "snapshot.json")
	if *update {
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	snapshot, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if godot.Version != classdb.Embedded().Version() {
		return
	}
	for line := range strings.Lines(string(data)) {
		if !strings.Contains(string(snapshot), line) {
			t.Errorf("the snapshot lacks this line, so run this test with -update: %s", line)
		}
	}
}
