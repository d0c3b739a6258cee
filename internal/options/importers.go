package options

import (
	"strings"
	"sync"
)

const (
	images = ".png .jpg .jpeg .webp .svg .bmp .tga .hdr .exr"
	models = ".gltf .glb .fbx .blend .dae .escn .obj"
)

// These two import nothing. An export has a kept file as it is, and lacks a skipped one.
const (
	KeepImporter = "keep"
	SkipImporter = "skip"
)

// Importer is one of the engine's own, with the class that it makes.
type Importer struct{ Name, Class, extensions string }

// importers has what the editor does not tell scripts. The first for an extension is its default.
var importers = []Importer{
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

var importersByExtension = sync.OnceValue(func() map[string][]Importer {
	byExtension := map[string][]Importer{}
	for _, importer := range importers {
		for extension := range strings.FieldsSeq(importer.extensions) {
			byExtension[extension] = append(byExtension[extension], importer)
		}
	}
	return byExtension
})

// ImportersOf returns the importers that take files of an extension, the default first. The list
// must not be changed.
func ImportersOf(extension string) []Importer { return importersByExtension()[extension] }
