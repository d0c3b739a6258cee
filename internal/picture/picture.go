// Package picture tells what an image file holds, without Godot having imported it.
package picture

import (
	"bufio"
	"encoding/xml"
	"errors"
	"image"
	_ "image/jpeg" // A format that Godot imports.
	_ "image/png"  // Likewise.
	"io"
	"math"
	"strconv"
	"strings"

	_ "golang.org/x/image/bmp"  // Likewise.
	_ "golang.org/x/image/webp" // Likewise.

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
	var config image.Config
	if p.Ext() == ".svg" {
		config, err = svgConfig(file)
	} else {
		config, _, err = image.DecodeConfig(file)
	}
	if err != nil {
		return image.Point{}, fault.Unsupported("the size of %s cannot be read: %v", p, err).Next("Use a PNG, JPEG, WebP, BMP or SVG file.")
	}
	return image.Pt(config.Width, config.Height), nil
}

// Pixels decodes the file. It is nil for a drawing, a damaged file or a huge one.
func Pixels(root *project.Root, p project.Path) image.Image {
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

func svgConfig(r io.Reader) (image.Config, error) {
	decoder := xml.NewDecoder(r)
	for {
		token, err := decoder.Token()
		if err != nil {
			return image.Config{}, err
		}
		top, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		attrs := map[string]string{}
		for _, attr := range top.Attr {
			attrs[attr.Name.Local] = attr.Value
		}
		config := image.Config{Width: svgLength(attrs["width"]), Height: svgLength(attrs["height"])}
		if box := strings.Fields(strings.ReplaceAll(attrs["viewBox"], ",", " ")); config.Width*config.Height == 0 && len(box) == 4 {
			config.Width, config.Height = svgLength(box[2]), svgLength(box[3])
		}
		if config.Width <= 0 || config.Height <= 0 {
			return config, errors.New("it has no width and height")
		}
		return config, nil
	}
}

var pixelsPerUnit = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}

func svgLength(text string) int {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
	number, _ := strconv.ParseFloat(digits, 32)
	return int(math.Round(number * pixelsPerUnit[text[len(digits):]]))
}
