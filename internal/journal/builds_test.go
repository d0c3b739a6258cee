package journal_test

import (
	"os"
	"path/filepath"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

func TestADeliveryReplacesOnlyWhatWasDelivered(t *testing.T) {
	p := mcptest.NewProject(t, "")
	deliver := func(files map[string]string) error {
		root, err := project.Open(p.Dir)
		if err != nil {
			t.Fatal(err)
		}
		defer root.Close()
		writes := journal.New(root, false)
		defer writes.Close()
		yard, err := writes.OpenYard(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer yard.Close()
		for name, content := range files {
			path := filepath.Join(yard.Dir, name)
			if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
				t.Fatalf("%s cannot be written", path)
			}
		}
		_, err = yard.Deliver(t.Context(), "out")
		return err
	}
	want := p.Files()
	for _, files := range []map[string]string{{"a": "1", "b.app/old": "1"}, {"a": "2", "b.app/new": "2"}} {
		if err := deliver(files); err != nil {
			t.Fatal(err)
		}
	}
	p.Put("out/b.app/save", "mine")
	if err := deliver(map[string]string{"a": "3", "b.app/new": "3"}); !fault.Is(err, contract.CodeConflict) {
		t.Errorf("a folder with a file of the user's gave %v", err)
	}
	want["out/.gdignore"], want["out/a"], want["out/b.app/new"], want["out/b.app/save"] = "", "2", "2", "mine"
	p.Holds(want)
}
