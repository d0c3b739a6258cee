package binaryformat_test

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// This file builds what the Godot at hand cannot save: other versions, 64-bit reals and damage.

// pack lays out ints at 32 bits, strings with their length, and anything else as it is in memory.
func pack(parts ...any) []byte {
	var out []byte
	for _, part := range parts {
		switch part := part.(type) {
		case int:
			out = binary.LittleEndian.AppendUint32(out, uint32(part))
		case string:
			out = append(append(append(out, pack(len(part)+1)...), part...), 0)
		default:
			out, _ = binary.Append(out, binary.LittleEndian, part)
		}
	}
	return out
}

// stored is a resource with the one property.
func stored(class, property string, value ...any) []byte {
	return pack(class, 1, uint32(len(property)|1<<31), []byte(property), pack(value...))
}

func holding(value ...any) file {
	return file{resources: [][]byte{stored("Resource", "v", value...)}}
}

// scene has the given names, one value, and nodes as their numbers.
func scene(names []string, value []byte, nodeCount int, nodes ...int32) file {
	nameList := pack(34, len(names))
	for _, name := range names {
		nameList = append(nameList, pack(name)...)
	}
	return file{resources: [][]byte{stored("PackedScene", "_bundled", 26, 6,
		5, "names", nameList, 5, "variants", 30, 1, value, 5, "node_count", 3, nodeCount,
		5, "nodes", 32, len(nodes), nodes, 5, "conn_count", 3, 0, 5, "conns", 32, 0)}}
}

type file struct {
	major, format, flags int
	resources            [][]byte
}

func (f file) content(start int) []byte {
	out := pack(0, 0, cmp.Or(f.major, 4), 0, cmp.Or(f.format, 6), "Resource", int64(0), 3|f.flags, int64(-1), make([]byte, 44), 0, 0, len(f.resources))
	entry := func(i, offset int) []byte { return pack("local://"+string(rune('A'+i)), int64(offset)) }
	offset := start + len(out)
	for i := range f.resources {
		offset += len(entry(i, 0))
	}
	for i, resource := range f.resources {
		out = append(out, entry(i, offset)...)
		offset += len(resource)
	}
	return slices.Concat(out, slices.Concat(f.resources...), []byte("RSRC"))
}

func (f file) plain() []byte { return append([]byte("RSRC"), f.content(4)...) }

func (f file) compressed() []byte {
	const blockSize = 4096
	encoder, _ := zstd.NewWriter(nil, zstd.WithZeroFrames(true))
	content := f.content(0)
	table, blocks := pack([]byte("RSCC"), 2, blockSize, len(content)), []byte{}
	for at := 0; at <= len(content); at += blockSize {
		block := encoder.EncodeAll(content[at:min(at+blockSize, len(content))], nil)
		table, blocks = append(table, pack(len(block))...), append(blocks, block...)
	}
	return slices.Concat(table, blocks, []byte("RSCC"))
}
