package project

import (
	"crypto/sha256"
	"encoding/hex"
	"sync"
	"unsafe"
)

// File is a file's whole content.
type File struct {
	Path Path
	Data []byte
}

// SHA256 gives the hash that a write to this file must name.
func (f File) SHA256() string { return Sum(f.Data) }

// Hashing starts on the hash, and returns the way to wait for it.
func (f File) Hashing() func() string {
	sum := sync.OnceValue(f.SHA256)
	go sum()
	return sum
}

// Text gives the content without copying it, so Data must not be changed afterwards.
func (f File) Text() string { return unsafe.String(unsafe.SliceData(f.Data), len(f.Data)) }

// Sum gives the SHA-256 of data in lower-case hex.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
