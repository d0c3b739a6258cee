//go:build unix

package project

import (
	"path/filepath"
	"syscall"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/testkit"
)

func TestPipesNeverBlock(t *testing.T) {
	root := newRoot(t, nil)
	for _, name := range []Path{"a.tscn", "a.gd", Settings} {
		testkit.Must(t, syscall.Mkfifo(filepath.Join(root.Dir(), string(name)), 0o644))
		_, err := root.Read(name)
		testkit.WantFault(t, err, contract.CodePermissionDenied, "pipe")
	}
	_, _, versioned := root.GodotVersion()
	if _, err := Find(root.Dir(), "."); err == nil || versioned || root.UIDOf("a.tscn") != "" || len(root.ClassNames()) > 0 {
		t.Error("a pipe was taken for a file")
	}
}
