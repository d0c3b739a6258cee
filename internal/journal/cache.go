package journal

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strings"

	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

const (
	uidCache   = project.EngineCache + "/uid_cache.bin"
	classCache = project.EngineCache + "/global_script_class_cache.cfg"
)

// mendCache tells Godot's cache of the files that have moved. Godot trusts a cached UID over any
// path, and loads autoloads before it scans, so its next start would fail on the old paths.
//
// This is no part of the transaction: Godot rewrites the cache at will, and repairs any of it with a
// scan. So a failure here is not one of the write, and is ignored.
func (h *home) mendCache(e effect) {
	moved := map[string]string{}
	stems := map[string]project.Path{}
	for _, a := range e.actions() {
		if a.source == nil {
			continue
		}
		if moved[a.source.Path.String()] = a.Path.String(); a.Path.Ext() == ".import" {
			stems[a.source.Path.Owner().ImportedStem().Base()] = a.Path.Owner().ImportedStem()
		}
	}
	if len(moved) == 0 {
		return
	}
	h.rewriteCached(uidCache, func(data []byte) []byte { return repointUIDs(data, moved) })
	h.rewriteCached(classCache, func(data []byte) []byte {
		var pairs []string
		for from, to := range moved {
			pairs = append(pairs, variant.Quote(from), variant.Quote(to))
		}
		return []byte(strings.NewReplacer(pairs...).Replace(string(data)))
	})
	if len(stems) > 0 {
		h.renameImported(stems)
	}
}

func (h *home) rewriteCached(p project.Path, change func([]byte) []byte) {
	before, err := h.root.ReadInto(p, new([]byte))
	if err != nil {
		return
	}
	name, after := h.nextStagingName(), change(before)
	if !bytes.Equal(before, after) && h.writeFile(name, defaultFile, writing(after)) == nil {
		_ = h.disk.Rename(name, string(p))
	}
}

// repointUIDs keeps the count and the order of the entries, since an open editor appends to them.
// Each has an id of 8 bytes, a length and a path.
func repointUIDs(data []byte, moved map[string]string) []byte {
	const countBytes, idBytes, headBytes = 4, 8, 12
	rest := data[min(countBytes, len(data)):]
	mended := bytes.Clone(data[:len(data)-len(rest)])
	for len(rest) >= headBytes {
		end := headBytes + int64(binary.LittleEndian.Uint32(rest[idBytes:]))
		if end > int64(len(rest)) {
			break
		}
		path := cmp.Or(moved[string(rest[headBytes:end])], string(rest[headBytes:end]))
		mended = append(binary.LittleEndian.AppendUint32(append(mended, rest[:idBytes]...), uint32(len(path))), path...)
		rest = rest[end:]
	}
	return append(mended, rest...)
}

// renameImported lets an asset load until it is imported again, which dropping its .md5 file brings about.
func (h *home) renameImported(stems map[string]project.Path) {
	const hashDigits = 32
	folder := project.EngineCache.Join("imported")
	names, _ := h.root.Names(folder)
	for _, name := range names {
		end := min(strings.LastIndexByte(name, '-')+1+hashDigits, len(name))
		switch stem, moved := stems[name[:end]]; {
		case !moved:
		case name[end:] == ".md5":
			_ = h.disk.Remove(string(folder.Join(name)))
		default:
			_ = h.disk.Rename(string(folder.Join(name)), string(stem)+name[end:])
		}
	}
}
