// Package asset writes binary files, describes them and sets how Godot imports them.
package asset

import (
	"slices"
	"strings"

	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
)

// loadedDirectly are the assets that are not imported, and keep their UID in a .uid file.
const loadedDirectly = ".ogv .dds .ktx"

// optionExtensions names, by prefix, the options that only some of an importer's files have.
var optionExtensions = map[string]string{
	"svg/": ".svg", "editor/": ".svg", "gltf/": ".gltf .glb .blend", "fbx/": ".fbx", "blender/": ".blend",
}

func hasExtension(p project.Path, extensions string) bool {
	return slices.Contains(strings.Fields(extensions), p.Ext())
}

func importerNames(p project.Path) []string {
	var names []string
	for _, kind := range options.ImportersOf(p.Ext()) {
		names = append(names, kind.Name)
	}
	return append(names, options.KeepImporter, options.SkipImporter)
}

// optionsOf returns the options that an importer has for a file. Those of a plugin's are not known.
func optionsOf(catalog *options.Catalog, importer string, p project.Path) options.List {
	group := catalog.Importer(importer)
	if group == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(group.Options), func(option *options.Option) bool {
		extensions, limited := optionExtensions[option.Name[:strings.IndexByte(option.Name, '/')+1]]
		return limited && !hasExtension(p, extensions)
	})
}
