package binaryformat

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"io"
	"math"
	"sync"

	"github.com/klauspost/compress/zstd"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

// The values of Godot's Compression::Mode. It saves resources with zstd, and loads any.
const (
	modeFastLZ = iota
	modeDeflate
	modeZstd
	modeGzip
	modeBrotli
)

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(contract.MaxTextFileBytes))
})

// blocks is the content of a compressed file. Each block is packed alone, so one that is passed
// over is never unpacked.
type blocks struct {
	file   io.Reader
	unpack func(packed []byte, size int) ([]byte, error)
	// size is that of a full block, and left that of all the blocks to come, both unpacked.
	size, left int
	// packedSizes has four bytes for each block to come.
	packedSizes []byte
	packed      bytes.Buffer
}

func openBlocks(file io.Reader) (*blocks, error) {
	var packing struct{ Mode, BlockSize, Total uint32 }
	if err := binary.Read(file, binary.LittleEndian, &packing); err != nil {
		return nil, readError(err)
	}
	if packing.BlockSize == 0 || packing.BlockSize > contract.MaxTextFileBytes {
		return nil, damage("its blocks have a size of %d", packing.BlockSize)
	}
	b := &blocks{file: file, size: int(packing.BlockSize), left: int(min(packing.Total, math.MaxInt32))}
	switch packing.Mode {
	case modeZstd:
		b.unpack = unpackZstd
	case modeDeflate:
		b.unpack = unpackWith(zlib.NewReader)
	case modeGzip:
		b.unpack = unpackWith(gzip.NewReader)
	case modeFastLZ, modeBrotli:
		return nil, fault.Unsupported("the file is compressed with FastLZ or Brotli, which Godot itself never picks for a resource").
			Next("Open it in Godot and save it again.")
	default:
		return nil, damage("its compression mode %d is unknown", packing.Mode)
	}
	tableBytes := 4 * (int64(packing.Total/packing.BlockSize) + 1)
	if tableBytes > contract.MaxTextFileBytes {
		return nil, tooLarge("unpacked")
	}
	var table bytes.Buffer
	if _, err := io.CopyN(&table, file, tableBytes); err != nil {
		return nil, readError(err)
	}
	b.packedSizes = table.Bytes()
	return b, nil
}

func (b *blocks) next(skip int) ([]byte, error) {
	for b.left > 0 {
		size, packedSize := min(b.size, b.left), binary.LittleEndian.Uint32(b.packedSizes)
		b.left, b.packedSizes = b.left-size, b.packedSizes[4:]
		b.packed.Reset()
		if _, err := io.CopyN(&b.packed, b.file, int64(packedSize)); err != nil {
			return nil, err
		}
		if skip >= size {
			skip -= size
			continue
		}
		block, err := b.unpack(b.packed.Bytes(), size)
		if err != nil || len(block) != size {
			return nil, damage("a compressed block cannot be unpacked")
		}
		return block[skip:], nil
	}
	return nil, io.EOF
}

func unpackZstd(packed []byte, size int) ([]byte, error) {
	decoder, err := zstdDecoder()
	if err != nil {
		return nil, err
	}
	// With this much room to spare, the decoder copies in wide strides.
	const slack = 16
	return decoder.DecodeAll(packed, make([]byte, 0, size+slack))
}

func unpackWith[R io.Reader](open func(io.Reader) (R, error)) func([]byte, int) ([]byte, error) {
	return func(packed []byte, size int) ([]byte, error) {
		content, err := open(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(io.LimitReader(content, int64(size)+1))
	}
}
