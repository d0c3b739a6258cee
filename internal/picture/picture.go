// Package picture tells what an image file holds, without Godot having imported it.
package picture

import (
	"bufio"
	"errors"
	"image"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Godot's largest texture is 16,384 pixels a side. Reading the pixels of one would take a gigabyte.
const mostPixelsRead = 4096 * 4096

// Size gives the width and height that the file states.
func Size(root *project.Root, p project.Path) (image.Point, error) {
	file, err := root.Stream(p)
	if err != nil {
		return image.Point{}, err
	}
	defer file.Close()
	size, err := SizeIn(p, file)
	if err == nil && (size.X <= 0 || size.Y <= 0) {
		err = errors.New("it states no width and height")
	}
	if err != nil {
		return image.Point{}, fault.Unsupported("the size of %s cannot be read: %v", p, err).Next("Use a PNG, JPEG, WebP, BMP, TGA or SVG file.")
	}
	return size, nil
}

// readPixels decodes the file. It is nil for a drawing, a damaged file or a huge one.
func readPixels(root *project.Root, p project.Path) image.Image {
	if size, err := Size(root, p); err != nil || size.X*size.Y > mostPixelsRead {
		return nil
	}
	file, err := root.Stream(p)
	if err != nil {
		return nil
	}
	defer file.Close()
	pixels, _, _ := image.Decode(bufio.NewReader(file))
	return pixels
}
