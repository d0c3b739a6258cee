package importer

import (
	"context"
	"io/fs"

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

func survey(ctx context.Context, root *project.Root) (*inventory, error) {
	paths := root.Snapshot().Paths()
	infos := make([]fs.FileInfo, len(paths))
	err := project.InParallel(ctx, len(paths), func(i int, _ *[]byte) error {
		infos[i], _ = root.Stat(paths[i]) // A file that has just gone is no reason to fail.
		return nil
	})
	inv := &inventory{root: root, files: make(map[project.Path]fs.FileInfo, len(paths))}
	for i, p := range paths {
		if infos[i] != nil {
			inv.order, inv.files[p] = append(inv.order, p), infos[i]
		}
	}
	return inv, err
}
