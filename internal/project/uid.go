package project

import (
	"bytes"
	"iter"
	"math"
	"math/rand/v2"
	"strings"

	"godot-mcp/internal/binaryformat"
)

var uidIndex = newIndex(
	func(p Path) bool { return p.IsSidecar() || p.HasOwnUID() },
	func(r *Root, carrier Path, _ *[]byte) string { return r.uidIn(carrier) },
)

// UIDOf returns the UID of a file, from its own header or its .import or .uid sidecar, or "".
func (r *Root) UIDOf(p Path) string {
	if p.IsSidecar() {
		return ""
	}
	if p.HasOwnUID() {
		return r.uidIn(p)
	}
	if uid := r.uidIn(p + ".import"); uid != "" {
		return uid
	}
	return r.uidIn(p + ".uid")
}

// ByUID returns the file that has the UID. Godot's cache in .godot/ plays no part, as it can be stale.
func (r *Root) ByUID(uid string) (Path, bool) {
	if uid = CanonicalUID(uid); uid == "" {
		return "", false
	}
	carrier, ok := uidIndex.lookup(r, uid, func(carrier Path) bool {
		owner := carrier.Owner()
		if owner == carrier {
			return true
		}
		info, err := r.Stat(owner)
		return err == nil && info.Mode().IsRegular() && r.UIDOf(owner) == uid
	})
	return carrier.Owner(), ok
}

// NewUID returns a fresh UID. Among 2^63 a clash is too unlikely to be worth a scan.
func (r *Root) NewUID() string { return binaryformat.FormatUID(rand.Int64()) }

// ImportedType returns the class that an asset is imported as, or "".
func (r *Root) ImportedType(p Path) string {
	return strings.Trim(r.setting(p+".import", "remap", "type"), `"`)
}

// uidIn returns the UID that is written in this very file.
func (r *Root) uidIn(carrier Path) string {
	if carrier.IsBinaryResource() {
		return r.binaryUID(carrier)
	}
	return uidInLines(carrier, r.lines(carrier))
}

// UIDIn returns the UID that a sidecar, a text scene or a text resource of this content carries, or "".
func UIDIn(carrier Path, text []byte) string {
	return uidInLines(carrier, func(yield func(string) bool) {
		for line := range bytes.Lines(text) {
			if !yieldLine(string(line), yield) {
				return
			}
		}
	})
}

func uidInLines(carrier Path, lines iter.Seq[string]) string {
	if carrier.Ext() == ".import" {
		return CanonicalUID(strings.Trim(settingIn(lines, "remap", "uid"), `"`))
	}
	var header string
	for line := range lines {
		if !carrier.IsTextResource() {
			return CanonicalUID(line)
		}
		if header += " " + line; strings.Contains(line, "]") || len(header) > longestLine {
			break
		}
	}
	header, _, _ = strings.Cut(header, "]")
	if _, rest, ok := strings.Cut(header, `"`+uidScheme); ok && strings.HasPrefix(header, " [gd_") {
		digits, _, _ := strings.Cut(rest, `"`)
		return CanonicalUID(uidScheme + digits)
	}
	return ""
}

// CanonicalUID spells a UID as Godot would write it back, or returns "" if Godot would not read it.
func CanonicalUID(text string) string {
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

func (r *Root) binaryUID(p Path) string {
	file, err := r.Stream(p)
	if err != nil {
		return ""
	}
	defer file.Close()
	header, _ := binaryformat.ReadHeader(file) // A damaged file has no UID.
	return header.UID
}
