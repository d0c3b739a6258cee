package binaryformat

import (
	"bufio"
	"encoding/binary"
	"io"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

const (
	godotMajor = 4
	// Format 4 gave sub-resources their ids, 5 added the script class and 6 PackedVector4Array.
	oldestFormat, newestFormat = 4, 6

	flagUIDs        = 2
	flagDoubleReals = 4
	flagScriptClass = 8

	reservedBytes = 11 * 4
)

// Header is what a file says of itself before its contents. A UID or ScriptClass may be empty.
type Header struct {
	Type, ScriptClass, UID string
	Dependencies           []Dependency
}

// Dependency is an external resource. Its Path may be relative to the file's folder.
type Dependency struct{ Type, Path, UID string }

// ReadHeader reads little more of r than the header, so the file may be of any size.
func ReadHeader(r io.Reader) (Header, error) {
	file := bufio.NewReader(r)
	magic := make([]byte, magicBytes)
	d := decoder{reader: reader{buffer: magic, source: stream{file}, left: contract.MaxTextFileBytes}}
	if _, err := io.ReadFull(file, magic); err != nil {
		return Header{}, readError(err)
	}
	d.open(file)
	d.left = min(d.left, contract.MaxTextFileBytes)
	if d.readHeader(); d.err != nil {
		return Header{}, d.err
	}
	return d.header, nil
}

// open takes the magic number, and turns to the packed blocks in afterMagic if it says so.
func (r *reader) open(afterMagic io.Reader) {
	r.order = binary.LittleEndian
	switch string(r.take(magicBytes)) {
	case plainMagic:
	case compressedMagic:
		packed, err := openBlocks(afterMagic)
		if err != nil {
			r.fail(err)
			return
		}
		// The unpacked content has no magic number, and its offsets count from its own start.
		r.buffer, r.source, r.at, r.left = nil, packed, 0, packed.left
	default:
		r.fail(fault.Invalid("the file is not one of Godot's binary resources"))
	}
}

func (d *decoder) readHeader() {
	if d.uint32() != 0 {
		d.order = binary.BigEndian
	}
	d.take(4) // Once the width of a real, which is now among the flags.
	d.checkVersion(d.uint32(), d.uint32(), d.uint32())
	d.header.Type = d.string()
	d.take(8) // The offset of import data, which Godot 4 never writes.
	flags := d.uint32()
	d.realBytes = 4
	if flags&flagDoubleReals != 0 {
		d.realBytes = 8
	}
	if uid := d.uid(); flags&flagUIDs != 0 {
		d.header.UID = uid
	}
	if flags&flagScriptClass != 0 {
		d.header.ScriptClass = d.string()
	}
	d.take(reservedBytes)

	d.nameTable = list(&d.reader, d.count(4), d.string)
	d.header.Dependencies = list(&d.reader, d.count(4+4), func() Dependency {
		dependency := Dependency{Type: d.string()}
		d.pathsAt = append(d.pathsAt, d.at)
		dependency.Path = d.string()
		if flags&flagUIDs != 0 {
			dependency.UID = d.uid()
		}
		return dependency
	})
}

func (r *reader) checkVersion(major, minor, format uint32) {
	switch {
	case major > godotMajor || format > newestFormat:
		r.fail(tooNew("Godot %d.%d saved the file in binary format %d, and the newest known is format %d of Godot %d",
			major, minor, format, newestFormat, godotMajor))
	case major < godotMajor || format < oldestFormat:
		r.fail(fault.Unsupported("Godot %d.%d saved the file in binary format %d, which is older than the release of Godot %d.0", major, minor, format, godotMajor).
			Next("Open it in Godot %d and save it again.", godotMajor))
	}
}
