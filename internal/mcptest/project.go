package mcptest

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// NoGodot makes the server use no engine.
const NoGodot = "none"

const defaultSettings = `config_version=5

[application]

config/name="Test"
config/features=PackedStringArray("4.6")
`

// Project is a scratch project.
type Project struct {
	t   testing.TB
	Dir string
}

// NewProject lays out the files of a txtar archive, with a project.godot unless it has one.
func NewProject(t testing.TB, archive string) *Project {
	t.Helper()
	p := emptyProject(t)
	p.Put("project.godot", defaultSettings)
	for _, file := range txtar.Parse([]byte(archive)).Files {
		p.Put(file.Name, string(file.Data))
	}
	return p
}

// CopyProject copies a real project.
func CopyProject(t testing.TB, dir string) *Project {
	t.Helper()
	p := emptyProject(t)
	if err := os.CopyFS(p.Dir, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return p
}

// Example copies the example game.
func Example(t testing.TB) *Project {
	t.Helper()
	return CopyProject(t, filepath.Join(testkit.Repo(), "docs", "example"))
}

func emptyProject(t testing.TB) *Project {
	return &Project{t: t, Dir: filepath.Join(t.TempDir(), "my gäme")}
}

// For returns the same project for a subtest, so that a server started there ends with it.
func (p *Project) For(t testing.TB) *Project { return &Project{t: t, Dir: p.Dir} }

// Put writes a file behind the server's back.
func (p *Project) Put(name, content string) {
	p.t.Helper()
	testkit.Plant(p.t, p.Dir, map[string]string{name: content})
}

// Remove deletes a file or folder behind the server's back.
func (p *Project) Remove(name string) {
	p.t.Helper()
	if err := os.RemoveAll(filepath.Join(p.Dir, name)); err != nil {
		p.t.Fatal(err)
	}
}

// Read returns a file's content.
func (p *Project) Read(name string) string {
	p.t.Helper()
	return string(testkit.Read(p.t, p.Dir, name))
}

// Sum returns a file's SHA-256.
func (p *Project) Sum(name string) string {
	p.t.Helper()
	return project.Sum([]byte(p.Read(name)))
}

// Files returns every file but the server's own and Godot's cache.
func (p *Project) Files() map[string]string {
	p.t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".godot-mcp" || name == ".godot":
			return fs.SkipDir
		case err == nil && entry.Type().IsRegular():
			files[name] = p.Read(name)
		}
		return err
	})
	if err != nil {
		p.t.Fatal(err)
	}
	return files
}

// Holds fails the test unless the project has exactly these files.
func (p *Project) Holds(want map[string]string) {
	p.t.Helper()
	got := p.Files()
	for name, content := range want {
		if now, ok := got[name]; !ok {
			p.t.Errorf("%s is missing", name)
		} else if now != content {
			p.t.Errorf("%s differs:\n%s", name, udiff.Unified("want", "got", content, now))
		}
		delete(got, name)
	}
	for name := range got {
		p.t.Errorf("%s should not exist", name)
	}
}
