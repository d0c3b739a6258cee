package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

type tree map[string]string

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func plant(t testing.TB, dir string, files tree) {
	t.Helper()
	for name, content := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}

func newRoot(t testing.TB, files tree) *Root {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my gäme")
	check(t, os.Mkdir(dir, 0o755))
	plant(t, dir, files)
	root, err := Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, root.Close()) })
	return root
}

func wantFault(t testing.TB, err error, code contract.Code, phrases ...string) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Errorf("got %v, want %s", err, code)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q lacks %q", err, phrase)
		}
	}
}
