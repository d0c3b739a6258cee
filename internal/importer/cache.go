package importer

import (
	"bytes"
	"crypto/md5"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/config"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// isRecorded reports whether a file of the cache has p's MD5, as it does when only p's time changed.
func (inv *inventory) isRecorded(cache fs.FS, p project.Path, records string) bool {
	file, err := inv.root.Stream(p)
	if err != nil {
		return false
	}
	defer file.Close()
	sum := md5.New()
	if _, err := io.Copy(sum, file); err != nil {
		return false
	}
	return bytes.Contains(inv.record(cache, records), fmt.Appendf(nil, "%x", sum.Sum(nil)))
}

// record reads a file of the cache once. A name that ends in * stands for each version of the file.
func (inv *inventory) record(cache fs.FS, name string) []byte {
	if !strings.HasSuffix(name, "*") {
		data, _ := fs.ReadFile(cache, name)
		return data
	}
	if inv.scanned == nil {
		inv.scanned = []byte{}
		versions, _ := fs.Glob(cache, name)
		for _, version := range versions {
			inv.scanned = append(inv.scanned, inv.record(cache, version)...)
		}
	}
	return inv.scanned
}

// cachedClasses maps each global class that Godot knows to its script.
func cachedClasses(text []byte) map[string]string {
	classes := map[string]string{}
	doc, _ := config.Parse(project.File{Data: text})
	for _, item := range variant.ItemsOf(config.Value(doc, "", "list")) {
		classes[variant.TextOf(variant.At(item, "class"))] = variant.TextOf(variant.At(item, "path"))
	}
	return classes
}

// cachedUIDs reads a count and then entries of an id, a length and a path. A later entry wins.
func cachedUIDs(data []byte) map[string]string {
	const countBytes, headBytes = 4, 12
	pathOf := map[string]string{}
	for data = data[min(countBytes, len(data)):]; len(data) >= headBytes; {
		end := headBytes + int64(binary.LittleEndian.Uint32(data[8:]))
		if end > int64(len(data)) {
			break
		}
		pathOf[binaryformat.FormatUID(int64(binary.LittleEndian.Uint64(data)))] = string(data[headBytes:end])
		data = data[end:]
	}
	return pathOf
}
