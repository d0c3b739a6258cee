package specgen_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/internal/specgen"
	"godot-mcp/internal/testkit"
)

// The committed files come from another run, so this also shows that the output is deterministic.
func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	files, err := specgen.Generate(os.DirFS(filepath.Join(testkit.Repo(), "spec")))
	if err != nil || files["docs/tools.md"] == nil {
		t.Fatalf("%d files: %v", len(files), err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(testkit.Repo(), name)); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./...", name)
		}
	}
}

const soundTool = `paths:
  /thing.get:
    post:
      x-toolset: files
      x-safety: read
      summary: Get a thing
      description: Get it.
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              type: object
              properties:
                names: {type: array, x-limit: BatchOperations, items: {type: string}}
      responses: {'200': {$ref: '#/components/responses/Write'}}
`

func TestABadSpecIsRefusedWithItsLine(t *testing.T) {
	for _, bad := range []struct{ old, new, line, says string }{
		{"x-toolset: files", "x-toolset: fils", "4", "x-toolset"},
		{"x-safety: read", "x-safety: safe", "4", "x-safety"},
		{"x-safety: read", "x-safety: read\n      x-profile: root", "4", "x-profile"},
		{"            example: {}\n", "", "4", "example"},
		{"      description: Get it.\n", "", "3", "description"},
		{"summary: Get a thing", "summary: A\n      summary: B", "7", "repeated"},
		{"x-limit: BatchOperations", "x-limit: Things", "15", "Things"},
		{"{type: string}", "{$ref: '#/components/schemas/Thing'}", "15", "Thing"},
		{"{type: string}", "{type: string, description: One, two}", "15", "two"},
		{"/thing.get", "/file.get", "2", "twice"},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(testkit.Repo(), "spec"))); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "tools", "zz.yaml"), []byte(strings.Replace(soundTool, bad.old, bad.new, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := specgen.Generate(os.DirFS(dir))
		if err == nil || !strings.Contains(err.Error(), "spec/tools/zz.yaml:"+bad.line+":") || !strings.Contains(err.Error(), bad.says) {
			t.Errorf("%q for %q: %v", bad.new, bad.old, err)
		}
	}
}
