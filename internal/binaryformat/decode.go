// Package binaryformat reads Godot 4's binary resources (.scn, .res and their kin) without the
// engine, which would compile and start any script inside them.
//
// A file becomes the document that Godot would write for it as text, less what the binary format
// does not carry:
//
//   - Arrays and dictionaries have no element types.
//   - External resources have no ids, so they are numbered from 1 in the file's order.
//   - A null does not tell which type its property has. Godot's text leaves out the null objects of a
//     resource, so all of a resource's null properties are left out. A node keeps its own.
//
// The vectors of a double-precision build are read whole, and then written at 32 bits as all are.
// The document's sections have no line numbers.
package binaryformat

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

const (
	plainMagic      = "RSRC"
	compressedMagic = "RSCC"
	magicBytes      = len(plainMagic)
	sceneClass      = "PackedScene"
)

// Is reports whether data starts as a binary resource does.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte(plainMagic)) || bytes.HasPrefix(data, []byte(compressedMagic))
}

// resource is one of those stored in the file. The last is the file's own.
type resource struct {
	id, class  string
	offset     uint64
	properties []variant.Field
}

type decoder struct {
	reader
	header Header
	// pathsAt has the offset of each dependency's path.
	pathsAt []int
	// nameTable holds property names and the parts of node paths.
	nameTable []string
	resources []resource
	depth     int
	// unspent is how much more text the document may take. A file can refer to one long name or value
	// many times, so its own size is no bound.
	unspent int
}

// Decode gives a gd_scene for a PackedScene and a gd_resource for any other resource. A damaged or
// oversized file is invalid input, and one from another version of Godot is unsupported.
func Decode(data []byte) (*textformat.Document, error) {
	d := decoder{reader: reader{buffer: data, left: len(data)}, unspent: contract.MaxTextFileBytes}
	d.open(bytes.NewReader(data[min(magicBytes, len(data)):]))
	if d.left > contract.MaxTextFileBytes {
		d.fail(tooLarge("unpacked"))
	}
	d.readHeader()
	d.readResourceTable()
	for i := range d.resources {
		d.readResource(&d.resources[i], i == len(d.resources)-1)
	}
	if string(d.take(magicBytes)) != plainMagic {
		d.damaged("its end mark is missing")
	}
	if d.err != nil {
		return nil, d.err
	}
	doc := d.document()
	if d.err != nil {
		return nil, d.err
	}
	return doc, nil
}

func (d *decoder) readResourceTable() {
	const leastBytes = 4 + 8
	for range d.count(leastBytes) {
		id, isLocal := strings.CutPrefix(d.string(), "local://")
		if !isLocal { // A resource bundled from another file has that file's path here.
			id = "bundled_" + strconv.Itoa(len(d.resources))
		}
		if d.resources = append(d.resources, resource{id: id, offset: d.uint64()}); d.err != nil {
			return
		}
	}
	if len(d.resources) == 0 {
		d.damaged("it holds no resource")
	}
}

func (d *decoder) readResource(res *resource, isMain bool) {
	d.skipTo(res.offset)
	res.class = d.string()
	if isMain && res.class == sceneClass {
		// A scene's values lie two containers deep, and a connection's binds get one back.
		d.depth = -1
	}
	const leastBytes = 4 + 4
	for range d.count(leastBytes) {
		name, value := d.name(), d.value()
		if name == "" {
			d.damaged("a property has no name")
		}
		if d.err != nil {
			return
		}
		if _, isNull := value.(variant.Nil); !isNull {
			res.properties = append(res.properties, variant.Field{Name: name, Value: value})
		}
	}
}

// afford fails before text is made that there is no room for.
func (d *decoder) afford(textBytes int) {
	if textBytes > d.unspent && d.err == nil {
		d.fail(tooLarge("as text"))
	}
}

func (d *decoder) spend(textBytes int) {
	d.afford(textBytes)
	d.unspent -= textBytes
}

func (d *decoder) textFormat() variant.Int {
	for _, res := range d.resources {
		if slices.ContainsFunc(res.properties, func(f variant.Field) bool { return variant.NeedsFormat4(f.Value) }) {
			return 4
		}
	}
	return 3
}
