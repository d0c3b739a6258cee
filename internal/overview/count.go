package overview

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
)

// countFiles leaves out sidecars, and the hidden files that Godot does not show either.
func countFiles(ctx context.Context, root *project.Root, result *api.ProjectInfoGetResult) error {
	kinds, folders := map[string]int{}, map[string]int{}
	err := root.Walk(project.Top, func(p project.Path, entry fs.DirEntry) error {
		switch hidden := strings.HasPrefix(entry.Name(), "."); {
		case entry.IsDir() && hidden:
			return fs.SkipDir
		case entry.IsDir():
			return ctx.Err()
		case hidden || p.IsSidecar():
			return nil
		}
		kinds[kindOf(p)]++
		if top, _, nested := strings.Cut(string(p), "/"); nested {
			folders[top]++
		}
		return nil
	})
	result.Kinds = largestFirst(kinds)
	result.Folders, result.OmittedFolders = cut(largestFirst(folders))
	return err
}

func kindOf(p project.Path) string {
	switch p.Ext() {
	case ".tscn", ".scn", ".escn":
		return "scenes"
	case ".gd", ".cs":
		return "scripts"
	case ".tres", ".res", ".material", ".mesh", ".theme", ".anim":
		return "resources"
	case ".gdshader", ".gdshaderinc", ".glsl":
		return "shaders"
	case ".png", ".jpg", ".jpeg", ".webp", ".svg", ".bmp", ".tga", ".exr", ".hdr", ".dds", ".ktx":
		return "images"
	case ".wav", ".ogg", ".mp3":
		return "audio"
	case ".glb", ".gltf", ".obj", ".fbx", ".dae", ".blend":
		return "models"
	case ".ttf", ".otf", ".woff", ".woff2", ".fnt":
		return "fonts"
	}
	return "other"
}

func largestFirst(counts map[string]int) []api.FileCount {
	list := make([]api.FileCount, 0, len(counts))
	for name, count := range counts {
		list = append(list, api.FileCount{Name: short(name), Files: count})
	}
	slices.SortFunc(list, func(a, b api.FileCount) int {
		return cmp.Or(cmp.Compare(b.Files, a.Files), cmp.Compare(a.Name, b.Name))
	})
	return list
}
