package binaryformat

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"strings"
	"unicode/utf8"
)

// source gives a file's content piece by piece.
type source interface {
	// next passes over skip bytes and gives some of those that follow, in a slice of their own.
	next(skip int) ([]byte, error)
}

// stream is the content of a file that is not compressed.
type stream struct{ file *bufio.Reader }

func (s stream) next(skip int) ([]byte, error) {
	if _, err := s.file.Discard(skip); err != nil {
		return nil, err
	}
	piece := make([]byte, s.file.Size())
	n, err := io.ReadAtLeast(s.file, piece, 1)
	return piece[:n], err
}

// reader moves forwards through the content. After its first error it gives only zeros.
type reader struct {
	buffer []byte
	// source follows the buffer. It is nil if the buffer holds all that is left.
	source source
	// at is the offset of the buffer, and left the most that can follow that offset.
	at, left  int
	order     binary.ByteOrder
	realBytes int
	err       error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err, r.buffer, r.left = err, nil, 0
	}
}

func (r *reader) damaged(format string, args ...any) {
	if r.err == nil {
		r.fail(damage(format, args...))
	}
}

func (r *reader) refill(skip int) bool {
	var err error
	if r.buffer, err = r.source.next(skip); err != nil {
		r.fail(readError(err))
	}
	return err == nil
}

// take gives the next n bytes, or nil.
func (r *reader) take(n int) []byte {
	if n > r.left {
		r.damaged("it is cut off")
		return nil
	}
	r.at, r.left = r.at+n, r.left-n
	if n <= len(r.buffer) {
		taken := r.buffer[:n:n]
		r.buffer = r.buffer[n:]
		return taken
	}
	taken := append(make([]byte, 0, n), r.buffer...)
	for len(taken) < n {
		if !r.refill(0) {
			return nil
		}
		part := min(n-len(taken), len(r.buffer))
		taken, r.buffer = append(taken, r.buffer[:part]...), r.buffer[part:]
	}
	return taken
}

// skipTo never goes back: Godot stores resources in order, and so no byte is decoded twice.
func (r *reader) skipTo(offset uint64) {
	if offset < uint64(r.at) || offset-uint64(r.at) > uint64(r.left) {
		r.damaged("a resource lies outside the file or inside another")
		return
	}
	n := int(offset) - r.at
	r.at, r.left = r.at+n, r.left-n
	if n <= len(r.buffer) {
		r.buffer = r.buffer[n:]
	} else {
		r.refill(n - len(r.buffer))
	}
}

func (r *reader) uint16() uint16 {
	if b := r.take(2); b != nil {
		return r.order.Uint16(b)
	}
	return 0
}

func (r *reader) uint32() uint32 {
	if b := r.take(4); b != nil {
		return r.order.Uint32(b)
	}
	return 0
}

func (r *reader) uint64() uint64 {
	if b := r.take(8); b != nil {
		return r.order.Uint64(b)
	}
	return 0
}

// count reads how many items follow, each of at least leastBytes.
func (r *reader) count(leastBytes int) int { return r.fitting(r.uint32(), leastBytes) }

func (r *reader) fitting(count uint32, leastBytes int) int {
	if uint64(count)*uint64(leastBytes) > uint64(r.left) {
		r.damaged("it is cut off, or the count of %d before byte %d is wrong", count, r.at)
		return 0
	}
	return int(count)
}

func (r *reader) string() string { return r.stringOf(r.uint32()) }

// stringOf ends a string at its NUL and mends its UTF-8, as Godot does.
func (r *reader) stringOf(length uint32) string {
	text, _, _ := bytes.Cut(r.take(r.fitting(length, 1)), []byte{0})
	return strings.ToValidUTF8(string(text), string(utf8.RuneError))
}

// list grows as items arrive, since lists within lists may each claim the whole rest of the file.
func list[T any](r *reader, count int, read func() T) []T {
	if count == 0 {
		return nil
	}
	const trusted = 256
	items := make([]T, 0, min(count, trusted))
	for len(items) < count && r.err == nil {
		items = append(items, read())
	}
	return items
}
