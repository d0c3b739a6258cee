package resource

import (
	"image"

	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/picture"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// LinkTexture returns the file's reference to an image.
func (f *File) LinkTexture(given string) (project.Path, variant.ExtRef, error) {
	p, kind, err := f.Find(given)
	if err != nil {
		return "", "", err
	}
	if !kind.Class.Is("Texture2D") {
		return "", "", fault.Invalid("%s is %s, not a texture", p, kind).Next("Name an image.")
	}
	ref, err := f.Link(p, kind)
	return p, ref, err
}

// Sheet cuts up an image at the size at which Godot imports it.
func (l *Library) Sheet(p project.Path, grid picture.Grid) (*picture.Sheet, error) {
	return picture.Cut(l.Root, p, l.importScale(p), grid)
}

// ImageSize is the size at which Godot imports an image.
func (l *Library) ImageSize(p project.Path) (image.Point, error) {
	return picture.ScaledSize(l.Root, p, l.importScale(p))
}

func (l *Library) importScale(p project.Path) float64 {
	if scale, ok := l.sidecarValue(p, "params", "svg/scale").(variant.Float); ok {
		return float64(scale)
	}
	return 1
}

// importedFile returns where Godot keeps what it made of an asset.
func (l *Library) importedFile(asset project.Path) (project.Path, bool) {
	written := variant.TextOf(l.sidecarValue(asset, "remap", "path"))
	p, err := l.Root.Resolve(written)
	return p, written != "" && err == nil
}

// sidecarValue returns a value of an asset's .import file, or nil.
func (l *Library) sidecarValue(asset project.Path, section, key string) variant.Value {
	sidecar, _ := config.Open(l.Root, asset+".import")
	return config.Value(sidecar, section, key)
}

// font returns a font's file, or nothing if it cannot be read.
func (l *Library) font(p project.Path) []byte {
	if _, read := l.fonts[p]; !read {
		file, _ := l.Root.Read(p)
		l.fonts[p] = file.Data
	}
	return l.fonts[p]
}
