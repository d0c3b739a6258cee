package overview

import (
	"cmp"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
)

const sceneKind = "scenes"

// countFiles covers what Godot sees, but for sidecars.
func countFiles(root *project.Root, result *api.ProjectInfoGetResult) {
	kinds, folders := map[string]int{}, map[string]int{}
	var scenes []project.Path
	for _, p := range root.Snapshot().Paths() {
		if p.IsSidecar() {
			continue
		}
		kind := kindOf(p)
		if kinds[kind]++; kind == sceneKind && !strings.HasPrefix(string(p), "addons/") {
			scenes = append(scenes, p)
		}
		if top, _, nested := strings.Cut(string(p), "/"); nested {
			folders[top]++
		}
	}
	result.Kinds = largestFirst(kinds)
	result.Folders, result.OmittedFolders = cut(largestFirst(folders))
	// Those nearest the top tend to be the game's screens and levels.
	slices.SortStableFunc(scenes, func(a, b project.Path) int { return strings.Count(string(a), "/") - strings.Count(string(b), "/") })
	scenes, result.OmittedScenes = cut(scenes)
	for _, p := range scenes {
		result.Scenes = append(result.Scenes, short(p.String()))
	}
}

func kindOf(p project.Path) string {
	switch p.Ext() {
	case ".tscn", ".scn", ".escn":
		return sceneKind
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
