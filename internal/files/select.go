package files

import (
	"context"
	"io/fs"

	"godot-mcp/internal/project"
)

// Select lists the files at or below a path that match a glob, as a listing does. It leaves out
// those that Godot ignores, unless the path itself is among them.
func Select(ctx context.Context, root *project.Root, given, glob string) ([]project.Path, error) {
	dir, err := root.Resolve(given)
	if err != nil {
		return nil, err
	}
	wanted, err := newFilter(dir, glob, false)
	if err != nil {
		return nil, err
	}
	switch info, err := root.Stat(dir); {
	case err != nil:
		return nil, root.Missing(dir)
	case !info.IsDir():
		return []project.Path{dir}, nil
	}
	var paths []project.Path
	if root.Ignores(dir.Join("*")) {
		err = root.Walk(dir, func(p project.Path, entry fs.DirEntry) error {
			if !entry.IsDir() && wanted.accepts(p) {
				paths = append(paths, p)
			}
			return ctx.Err()
		})
		return paths, err
	}
	for _, p := range root.Snapshot().Paths() {
		if dir.Holds(p) && ctx.Err() == nil && wanted.accepts(p) {
			paths = append(paths, p)
		}
	}
	return paths, ctx.Err()
}
