package project

import (
	"os"
	"path/filepath"
	"testing"

	"godot-mcp/internal/testkit"
)

type tree map[string]string

func newRoot(t testing.TB, files tree) *Root {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my gäme")
	testkit.Must(t, os.Mkdir(dir, 0o755))
	testkit.Plant(t, dir, files)
	root, err := Open(dir)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, root.Close()) })
	return root
}
