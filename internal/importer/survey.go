package importer

import (
	"io/fs"
	"strings"

	"godot-mcp/internal/project"
)

// inventory is the files that Godot's editor would scan.
type inventory struct {
	root  *project.Root
	order []project.Path
	files map[project.Path]fs.FileInfo
	// hasCache is whether the project was ever imported, once gaps has looked.
	hasCache bool
	// scanned is what the editor recorded of its last scan, once it has been read.
	scanned []byte
}

func survey(root *project.Root) (*inventory, error) {
	inv := &inventory{root: root, files: map[project.Path]fs.FileInfo{}}
	return inv, root.Walk(project.Top, func(p project.Path, entry fs.DirEntry) error {
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() {
			if hidden || has(root, p.Join(".gdignore")) || has(root, p.Join(string(project.Settings))) {
				return fs.SkipDir
			}
			return nil
		}
		// A file that has just gone is no reason to fail.
		if info, err := entry.Info(); err == nil && !hidden {
			inv.order, inv.files[p] = append(inv.order, p), info
		}
		return nil
	})
}

func has(root *project.Root, p project.Path) bool {
	_, err := root.Stat(p)
	return err == nil
}
