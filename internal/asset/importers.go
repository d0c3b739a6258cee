// Package asset writes binary files, describes them and sets how Godot imports them.
package asset

import (
	"slices"
	"strings"

	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
)

const (
	images = ".png .jpg .jpeg .webp .svg .bmp .tga .hdr .exr"
	models = ".gltf .glb .fbx .blend .dae .escn .obj"

	// These two import nothing. An export has a kept file as it is, and lacks a skipped one.
	keepImporter = "keep"
	skipImporter = "skip"
)

type importerKind struct{ name, class, extensions string }

// importerKinds has what the editor does not tell scripts. The first for an extension is its default.
var importerKinds = []importerKind{
	{"texture", "CompressedTexture2D", images},
	{"svg", "DPITexture", ".svg"},
	{"image", "Image", images},
	{"bitmap", "BitMap", images},
	{"texture_atlas", "Texture2D", images},
	{"2d_array_texture", "CompressedTexture2DArray", images},
	{"3d_texture", "CompressedTexture3D", images},
	{"cubemap_texture", "CompressedCubemap", images},
	{"cubemap_array_texture", "CompressedCubemapArray", images},
	{"font_data_image", "FontFile", images},
	{"font_data_dynamic", "FontFile", ".ttf .ttc .otf .otc .woff .woff2 .pfb .pfm"},
	{"font_data_bmfont", "FontFile", ".fnt .font"},
	{"wav", "AudioStreamWAV", ".wav"},
	{"oggvorbisstr", "AudioStreamOggVorbis", ".ogg"},
	{"mp3", "AudioStreamMP3", ".mp3"},
	{"wavefront_obj", "Mesh", ".obj"},
	{"scene", "PackedScene", models},
	{"animation_library", "AnimationLibrary", models},
	{"csv_translation", "Translation", ".csv"},
	{"glsl", "RDShaderFile", ".glsl"},
}

// loadedDirectly are the assets that are not imported, and keep their UID in a .uid file.
const loadedDirectly = ".ogv .dds .ktx"

// optionExtensions names, by prefix, the options that only some of an importer's files have.
var optionExtensions = map[string]string{
	"svg/": ".svg", "editor/": ".svg", "gltf/": ".gltf .glb .blend", "fbx/": ".fbx", "blender/": ".blend",
}

func hasExtension(p project.Path, extensions string) bool {
	return slices.Contains(strings.Fields(extensions), p.Ext())
}

// importersOf returns the engine's importers that take a file, the default first.
func importersOf(p project.Path) []importerKind {
	return slices.DeleteFunc(slices.Clone(importerKinds), func(kind importerKind) bool { return !hasExtension(p, kind.extensions) })
}

func importerNames(p project.Path) []string {
	var names []string
	for _, kind := range importersOf(p) {
		names = append(names, kind.name)
	}
	return append(names, keepImporter, skipImporter)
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
