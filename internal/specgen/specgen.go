// Package specgen turns spec/ into code and docs, in a short pipeline: load the files into one
// document, expand its shorthands into plain OpenAPI, let ogen build its IR, and render templates.
package specgen

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
)

// Files maps a path from the top of the checkout to its content.
type Files map[string][]byte

// Generate returns every file that derives from the spec.
func Generate(spec fs.FS) (Files, error) {
	doc, err := load(spec)
	if err != nil {
		return nil, err
	}
	model, err := expand(doc)
	if err != nil {
		return nil, err
	}
	files := Files{}
	if err := model.runOgen(files); err != nil {
		return nil, err
	}
	return files, model.render(files)
}

// Run brings a checkout's generated files up to date, and touches none that is current.
func Run(checkout string) error {
	files, err := Generate(os.DirFS(filepath.Join(checkout, "spec")))
	if err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(checkout, name)
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return fs.WalkDir(os.DirFS(checkout), "gen", func(name string, entry fs.DirEntry, err error) error {
		if _, current := files[name]; err != nil || entry.IsDir() || current {
			return err
		}
		return os.Remove(filepath.Join(checkout, name))
	})
}
