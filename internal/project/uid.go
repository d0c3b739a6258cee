package project

import (
	"math"
	"math/rand/v2"
	"strings"

	"godot-mcp/internal/binaryformat"
)

func newUIDIndex() *index {
	return &index{
		carries:  func(p Path) bool { return isSidecar(p) || isTextResource(p) || isBinaryResource(p) },
		declared: (*Root).uidIn,
		tick:     clockTick,
	}
}

// UIDOf returns the UID of a file, from its own header or its .import or .uid sidecar, or "".
func (r *Root) UIDOf(p Path) string {
	if isSidecar(p) {
		return ""
	}
	if isTextResource(p) || isBinaryResource(p) {
		return r.uidIn(p)
	}
	if uid := r.uidIn(p + ".import"); uid != "" {
		return uid
	}
	return r.uidIn(p + ".uid")
}

// ByUID returns the file that has the UID. Godot's cache in .godot/ plays no part, as it can be stale.
func (r *Root) ByUID(uid string) (Path, bool) {
	if uid = canonicalUID(uid); uid == "" {
		return "", false
	}
	carrier, ok := r.uids.lookup(r, uid, func(carrier Path) bool {
		owner := ownerOf(carrier)
		if owner == carrier {
			return true
		}
		info, err := r.Stat(owner)
		return err == nil && info.Mode().IsRegular() && r.UIDOf(owner) == uid
	})
	return ownerOf(carrier), ok
}

// NewUID returns a fresh UID. Among 2^63 a clash is too unlikely to be worth a scan.
func (r *Root) NewUID() string { return binaryformat.FormatUID(rand.Int64()) }

// ImportedType returns the class that an asset is imported as, or "".
func (r *Root) ImportedType(p Path) string {
	return strings.Trim(r.setting(p+".import", "remap", "type"), `"`)
}

// uidIn returns the UID that is written in this very file.
func (r *Root) uidIn(carrier Path) string {
	switch {
	case carrier.Ext() == ".import":
		return canonicalUID(strings.Trim(r.setting(carrier, "remap", "uid"), `"`))
	case isBinaryResource(carrier):
		return r.binaryUID(carrier)
	}
	var header string
	for line := range r.lines(carrier) {
		if !isTextResource(carrier) {
			return canonicalUID(line)
		}
		if header += " " + line; strings.Contains(line, "]") || len(header) > longestLine {
			break
		}
	}
	header, _, _ = strings.Cut(header, "]")
	if _, rest, ok := strings.Cut(header, `"`+uidScheme); ok && strings.HasPrefix(header, " [gd_") {
		digits, _, _ := strings.Cut(rest, `"`)
		return canonicalUID(uidScheme + digits)
	}
	return ""
}

// canonicalUID spells a UID as Godot would write it back, or returns "" if Godot would not read it.
func canonicalUID(text string) string {
	digits, ok := strings.CutPrefix(text, uidScheme)
	if !ok || digits == "" {
		return ""
	}
	var id uint64
	for _, c := range []byte(digits) {
		id *= uint64(len(binaryformat.UIDDigits))
		switch {
		case c >= 'a' && c <= 'z':
			id += uint64(c - 'a')
		case c >= '0' && c <= '9':
			id += uint64(c-'0') + 'z' - 'a'
		default:
			return ""
		}
	}
	return binaryformat.FormatUID(int64(id & math.MaxInt64))
}

func isSidecar(p Path) bool { return p.Ext() == ".uid" || p.Ext() == ".import" }

func isTextResource(p Path) bool { return p.Ext() == ".tscn" || p.Ext() == ".tres" }

func ownerOf(carrier Path) Path {
	if isSidecar(carrier) {
		return carrier[:len(carrier)-len(carrier.Ext())]
	}
	return carrier
}
