package binaryformat

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/zstd"

	"godot-mcp/gen/contract"
)

// The size of the blocks that Godot packs a resource in.
const packedBlockBytes = 4096

// Repoint returns the file with other paths for its dependencies, one for each in the header's order.
// All else keeps its bytes, and a compressed file stays compressed.
func Repoint(data []byte, paths []string) ([]byte, error) {
	content, start, err := unpacked(data)
	if err != nil {
		return nil, err
	}
	d := decoder{reader: reader{buffer: content[start:], at: start, left: len(content) - start, order: binary.LittleEndian}}
	d.readHeader()
	tableAt := d.at
	var offsetsAt []int
	for range d.count(4 + 8) {
		d.string()
		offsetsAt = append(offsetsAt, d.at)
		d.uint64()
	}
	if d.err != nil {
		return nil, d.err
	}
	if len(paths) != len(d.header.Dependencies) {
		return nil, damage("it has %d dependencies, not %d", len(d.header.Dependencies), len(paths))
	}
	changed, copied := make([]byte, 0, len(content)), 0
	for i, path := range paths {
		at := d.pathsAt[i]
		changed = append(changed, content[copied:at+4]...)
		d.order.PutUint32(changed[len(changed)-4:], uint32(len(path)+1))
		changed, copied = append(append(changed, path...), 0), at+4+int(d.order.Uint32(content[at:]))
	}
	changed = append(changed, content[copied:tableAt]...)
	grown := len(changed) - tableAt
	changed = append(changed, content[tableAt:]...)
	for _, at := range offsetsAt {
		d.order.PutUint64(changed[at+grown:], d.order.Uint64(content[at:])+uint64(grown))
	}
	if start == 0 {
		return packed(changed)
	}
	return changed, nil
}

// unpacked returns the bytes that a file's offsets count in, and where its header starts in them.
func unpacked(data []byte) (content []byte, start int, err error) {
	if bytes.HasPrefix(data, []byte(plainMagic)) {
		return data, magicBytes, nil
	}
	r := reader{buffer: data, left: len(data)}
	if r.open(bytes.NewReader(data[min(magicBytes, len(data)):])); r.left > contract.MaxTextFileBytes {
		r.fail(tooLarge("unpacked"))
	}
	content = r.take(r.left)
	return content, 0, r.err
}

// packed writes what Godot's FileAccessCompressed does, in which the last block may be empty.
func packed(content []byte) ([]byte, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	head := []byte(compressedMagic)
	for _, field := range []int{modeZstd, packedBlockBytes, len(content)} {
		head = binary.LittleEndian.AppendUint32(head, uint32(field))
	}
	var body []byte
	for at := 0; at <= len(content); at += packedBlockBytes {
		before := len(body)
		body = encoder.EncodeAll(content[at:min(at+packedBlockBytes, len(content))], body)
		head = binary.LittleEndian.AppendUint32(head, uint32(len(body)-before))
	}
	return slices.Concat(head, body, []byte(compressedMagic)), nil
}
