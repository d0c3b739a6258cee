package asset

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

// imageSize gives zeros for a file whose size it cannot tell, and an error for one that is no such image.
func imageSize(p project.Path, content io.Reader) (width, height int, err error) {
	read := headerReaders[p.Ext()]
	if read == nil {
		return 0, 0, nil
	}
	config, err := read(io.LimitReader(content, headerBytes))
	if errors.Is(err, bmp.ErrUnsupported) {
		err = nil
	}
	return config.Width, config.Height, err
}

func tgaConfig(content io.Reader) (image.Config, error) {
	var header struct {
		_             [12]byte
		Width, Height uint16
	}
	err := binary.Read(content, binary.LittleEndian, &header)
	return image.Config{Width: int(header.Width), Height: int(header.Height)}, err
}

// svgConfig knows a size in pixels, or else that of the view box.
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
	width, height := attributes["width"], attributes["height"]
	if box := strings.Fields(strings.ReplaceAll(attributes["viewBox"], ",", " ")); len(box) == 4 && width+height == "" {
		width, height = box[2], box[3]
	}
	pixels := func(length string) int {
		number, err := strconv.ParseFloat(strings.TrimSuffix(length, "px"), 64)
		if err != nil || !(number > 0 && number < math.MaxInt32) {
			return 0
		}
		return int(math.Round(number))
	}
	return image.Config{Width: pixels(width), Height: pixels(height)}, nil
}
