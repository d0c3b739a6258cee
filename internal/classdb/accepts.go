package classdb

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"godot-mcp/internal/variant"
)

// accepts is the set of values that a bare object stores as given, changing nothing else.
type accepts struct {
	Any bool `json:"any,omitempty"`
	// Line is any text without a line break or a tab.
	Line bool `json:"line,omitempty"`
	// Mask is any combination of these bits.
	Mask int64 `json:"mask,omitempty"`
	// Intervals are closed, and apply to each number of a tuple.
	Intervals [][2]float64 `json:"intervals,omitempty"`
}

func (a accepts) empty() bool {
	return !a.Any && !a.Line && a.Mask == 0 && len(a.Intervals) == 0
}

func (a accepts) contains(v variant.Value) bool {
	switch v := v.(type) {
	case variant.Bool:
		return a.Any
	case variant.Int:
		return a.Mask != 0 && int64(v)&^a.Mask == 0 || a.spans(float64(v))
	case variant.Float:
		return a.spansFloat(float64(v))
	case variant.Tuple:
		return all(v.Numbers, a.spansFloat)
	case variant.String:
		return a.containsText(string(v))
	case variant.StringName:
		return a.containsText(string(v))
	case variant.NodePath:
		return a.containsText(string(v)) && isCanonical(string(v))
	case variant.Strings:
		return a.Any && all(v, accepts{Line: true}.containsText)
	case variant.Floats:
		return a.Any && all(v.Numbers, func(n float64) bool { return math.Abs(n) <= largestProbe })
	case variant.Ints:
		return a.Any && all(v.Numbers, func(n int64) bool { return n == int64(int32(n)) })
	}
	return false
}

const largestProbe = 1e9

func (a accepts) spans(n float64) bool {
	return slices.ContainsFunc(a.Intervals, func(i [2]float64) bool { return i[0] <= n && n <= i[1] })
}

func (a accepts) spansFloat(n float64) bool { return a.spans(float64(float32(n))) }

// Godot drops or replaces some control characters, and a byte order mark, as it reads a string.
func (a accepts) containsText(text string) bool {
	return (a.Any || a.Line) && !strings.ContainsFunc(text, func(r rune) bool {
		if r == '\n' || r == '\t' {
			return !a.Any
		}
		return unicode.IsControl(r) || r == '\uFEFF' || r == unicode.ReplacementChar
	})
}

// isCanonical reports whether a node path has no empty part, which Godot would drop.
func isCanonical(path string) bool {
	path += "\x00"
	return all([]string{"//", "::", "/:", "/\x00", ":\x00"}, func(gap string) bool { return !strings.Contains(path, gap) })
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
