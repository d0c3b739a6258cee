package picture

import (
	"encoding/binary"
	"encoding/xml"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
	"golang.org/x/net/html/charset"

	"godot-mcp/internal/project"
)

// An image's size is near its start, unless the file is not what its name says.
const headerBytes = 16 << 20

// headerReaders go by the extension, as Godot does.
var headerReaders = map[string]func(io.Reader) (image.Config, error){
	".png": png.DecodeConfig, ".jpg": jpeg.DecodeConfig, ".jpeg": jpeg.DecodeConfig,
	".webp": webp.DecodeConfig, ".bmp": bmp.DecodeConfig, ".tga": tgaConfig, ".svg": svgConfig,
}

// SizeIn reads content that is meant for p. It gives zeros where it cannot tell the size, and an error
// for what is no image of p's kind.
func SizeIn(p project.Path, content io.Reader) (image.Point, error) {
	read := headerReaders[p.Ext()]
	if read == nil {
		return image.Point{}, nil
	}
	config, err := read(io.LimitReader(content, headerBytes))
	if errors.Is(err, bmp.ErrUnsupported) {
		err = nil
	}
	return image.Pt(config.Width, config.Height), err
}

func tgaConfig(content io.Reader) (image.Config, error) {
	var header struct {
		_             [12]byte
		Width, Height uint16
	}
	err := binary.Read(content, binary.LittleEndian, &header)
	return image.Config{Width: int(header.Width), Height: int(header.Height)}, err
}

func svgConfig(content io.Reader) (image.Config, error) {
	decoder := xml.NewDecoder(content)
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel
	for {
		token, err := decoder.Token()
		if err != nil {
			return image.Config{}, err
		}
		if top, ok := token.(xml.StartElement); ok {
			return svgSize(top)
		}
	}
}

func svgSize(top xml.StartElement) (image.Config, error) {
	if top.Name.Local != "svg" {
		return image.Config{}, errors.New("its first element is not <svg>")
	}
	attributes := map[string]string{}
	for _, attribute := range top.Attr {
		attributes[attribute.Name.Local] = attribute.Value
	}
	config := image.Config{Width: svgLength(attributes["width"]), Height: svgLength(attributes["height"])}
	if box := strings.Fields(strings.ReplaceAll(attributes["viewBox"], ",", " ")); config.Width*config.Height == 0 && len(box) == 4 {
		config.Width, config.Height = svgLength(box[2]), svgLength(box[3])
	}
	return config, nil
}

var pixelsPerUnit = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}

func svgLength(text string) int {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
	number, _ := strconv.ParseFloat(digits, 32)
	return int(math.Round(number * pixelsPerUnit[text[len(digits):]]))
}
