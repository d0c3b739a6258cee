package project

import (
	"bufio"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/zstd"
)

const (
	binaryHeadBytes = 1024
	compressionZstd = 2
	flagHasUID      = 2
)

// isBinaryResource knows the extensions under which Godot saves its binary format.
func isBinaryResource(p Path) bool {
	switch p.Ext() {
	case ".res", ".scn", ".anim", ".atlastex", ".curvetex", ".dpitex", ".fontdata", ".lmbake", ".material", ".mesh", ".meshlib", ".meshtex",
		".multimesh", ".occ", ".oggvorbisstr", ".mp3str", ".phymat", ".repl", ".sample", ".shape", ".stylebox",
		".tex", ".theme", ".translation":
		return true
	}
	return false
}

func (r *Root) binaryUID(p Path) string {
	file, err := r.Stream(p)
	if err != nil {
		return ""
	}
	defer file.Close()
	head := binaryHead(bufio.NewReader(file))
	// Byte order, float width, three versions and the length of the class name; then the class name;
	// then an offset, the flags and the UID.
	const beforeClass, afterClass = 24, 20
	if len(head) < beforeClass+afterClass {
		return ""
	}
	var order binary.ByteOrder = binary.LittleEndian
	if order.Uint32(head) != 0 {
		order = binary.BigEndian
	}
	classLength := order.Uint32(head[beforeClass-4:])
	if classLength > uint32(len(head)-beforeClass-afterClass) {
		return ""
	}
	rest := head[beforeClass+classLength:]
	if id := int64(order.Uint64(rest[12:])); order.Uint32(rest[8:])&flagHasUID != 0 && id >= 0 {
		return formatUID(id)
	}
	return ""
}

// binaryHead returns what follows the magic number, unpacked. A damaged file gives what it has.
func binaryHead(file *bufio.Reader) []byte {
	var magic [4]byte
	if _, err := io.ReadFull(file, magic[:]); err != nil {
		return nil
	}
	var content io.Reader = file
	switch string(magic[:]) {
	case "RSRC":
	case "RSCC":
		var packing struct{ Mode, BlockSize, Total uint32 }
		if binary.Read(file, binary.LittleEndian, &packing) != nil || packing.Mode != compressionZstd || packing.BlockSize == 0 {
			return nil
		}
		if _, err := file.Discard(4 * (int(packing.Total/packing.BlockSize) + 1)); err != nil {
			return nil
		}
		blocks, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(1<<20))
		if err != nil {
			return nil
		}
		defer blocks.Close()
		content = blocks
	default:
		return nil
	}
	head := make([]byte, binaryHeadBytes)
	n, _ := io.ReadFull(content, head)
	return head[:n]
}
