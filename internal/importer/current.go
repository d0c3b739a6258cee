package importer

import (
	"io/fs"

	"godot-mcp/internal/project"
)

// IsCurrent reports whether Godot has tried to import an asset as it is now, with its present settings.
func IsCurrent(root *project.Root, asset project.Path) bool {
	inv := &inventory{root: root, files: map[project.Path]fs.FileInfo{}}
	for _, p := range []project.Path{asset, asset + ".import"} {
		info, err := root.Stat(p)
		if err != nil {
			return false
		}
		inv.files[p] = info
	}
	cache, _ := fs.Sub(root.Disk().FS(), string(inv.cacheFolder()))
	return inv.isImported(cache, asset)
}
