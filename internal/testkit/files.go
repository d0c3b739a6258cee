package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Read returns a file's content.
func Read(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return data
}

// Plant writes files below dir, with their folders. A name that ends in a slash is an empty folder.
func Plant(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		Must(t, os.MkdirAll(filepath.Dir(dir+"/"+name), 0o755))
		if !strings.HasSuffix(name, "/") {
			Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		}
	}
}
