package game

import (
	"slices"

	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Scene finds the scene to run: the one given, or else the project's main one.
func Scene(root *project.Root, given string) (project.Path, error) {
	if given == "" {
		file, err := config.OpenSettings(root)
		if err != nil {
			return "", err
		}
		main := file.Text("application/run/main_scene")
		if main == "" {
			return "", fault.Invalid("the project has no main scene").Next("Name a scene, or set application/run/main_scene.")
		}
		p, err := Scene(root, main)
		if err != nil {
			return "", fault.At(err, "the main scene")
		}
		return p, nil
	}
	p, err := root.Resolve(given)
	if err != nil {
		return "", err
	}
	if _, err := root.Stat(p); err != nil {
		return "", root.Missing(p)
	}
	if !slices.Contains([]string{".tscn", ".scn", ".glb", ".gltf"}, p.Ext()) && root.ImportedType(p) != "PackedScene" {
		return "", fault.Invalid("%s is not a scene", p).Next("Name a .tscn, a .scn or an imported model.")
	}
	return p, nil
}
