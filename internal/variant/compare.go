package variant

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
)

// Equal reports whether Godot would hold the same value for both: components count at 32 bits,
// NaN equals NaN, and the order of a dictionary or of properties does not matter.
func Equal(a, b Value) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	switch a := a.(type) {
	case Float:
		b, ok := b.(Float)
		return ok && cmp.Compare(a, b) == 0
	case Tuple:
		b, ok := b.(Tuple)
		return ok && a.Kind == b.Kind && compareNumbers(a.Kind, a.Numbers, b.Numbers) == 0
	case Floats:
		b, ok := b.(Floats)
		return ok && a.Kind == b.Kind && compareNumbers(a.Kind, a.Numbers, b.Numbers) == 0
	case Ints:
		b, ok := b.(Ints)
		return ok && a.Kind == b.Kind && slices.Equal(a.Numbers, b.Numbers)
	case Bytes:
		b, ok := b.(Bytes)
		return ok && bytes.Equal(a, b)
	case Strings:
		b, ok := b.(Strings)
		return ok && slices.Equal(a, b)
	case Array:
		b, ok := b.(Array)
		return ok && a.Element.equal(b.Element) && slices.EqualFunc(a.Items, b.Items, Equal)
	case Dictionary:
		b, ok := b.(Dictionary)
		return ok && a.Key.equal(b.Key) && a.Element.equal(b.Element) &&
			len(a.Pairs) == len(b.Pairs) && maps.EqualFunc(byKey(a.Pairs), byKey(b.Pairs), Equal)
	case Object:
		b, ok := b.(Object)
		return ok && a.Class == b.Class && equalFields(a.Properties, b.Properties)
	case NewResource:
		b, ok := b.(NewResource)
		return ok && a.Class == b.Class && equalFields(a.Properties, b.Properties)
	}
	return a == b
}

func (e ElementType) equal(other ElementType) bool {
	return Equal(e.Script, other.Script) && (e.Script != nil || e.Name == other.Name)
}

func equalFields(a, b []Field) bool {
	return len(a) == len(b) && maps.EqualFunc(ByName(a), ByName(b), Equal)
}

func byKey(pairs []Pair) map[string]Value {
	values := make(map[string]Value, len(pairs))
	for _, pair := range pairs {
		values[keyIdentity(pair.Key)] = pair.Value
	}
	return values
}

func compareNumbers(kind contract.ValueType, a, b []float64) int {
	if isWide(kind) {
		return slices.Compare(a, b)
	}
	return slices.CompareFunc(a, b, func(x, y float64) int { return cmp.Compare(float32(x), float32(y)) })
}

func keyText(v Value) (string, bool) {
	switch v := v.(type) {
	case String:
		return string(v), true
	case StringName:
		return string(v), true
	}
	return "", false
}

// keyIdentity is the same for two keys that a dictionary takes for one, as it does "a" and &"a".
func keyIdentity(key Value) string {
	if text, ok := keyText(key); ok {
		return `"` + text
	}
	return string(JSON(key))
}

// compareKeys is the order in which Godot writes a dictionary. It leaves some types unordered.
func compareKeys(a, b Value) int {
	if x, ok := keyText(a); ok {
		if y, ok := keyText(b); ok {
			return cmp.Compare(x, y)
		}
	}
	if a.Type() != b.Type() {
		return slices.Index(builtins, builtinOf(a.Type())) - slices.Index(builtins, builtinOf(b.Type()))
	}
	switch a := a.(type) {
	case Bool:
		if a != b && a {
			return 1
		} else if a != b {
			return -1
		}
	case Int:
		if b, ok := b.(Int); ok {
			return cmp.Compare(a, b)
		}
	case Float:
		return cmp.Compare(a, b.(Float))
	case Tuple:
		if strings.HasPrefix(string(a.Kind), "Vector") {
			return compareNumbers(a.Kind, a.Numbers, b.(Tuple).Numbers)
		}
	case Array:
		return slices.CompareFunc(a.Items, b.(Array).Items, compareKeys)
	}
	return 0
}

func sortedPairs(pairs []Pair) []Pair {
	inOrder := func(a, b Pair) int { return compareKeys(a.Key, b.Key) }
	if !slices.IsSortedFunc(pairs, inOrder) {
		pairs = slices.Clone(pairs)
		slices.SortStableFunc(pairs, inOrder)
	}
	return pairs
}

// withoutRepeats keeps one pair for each key, with the last value given, as Godot's reader does.
func withoutRepeats(pairs []Pair) []Pair {
	places := make(map[string]int, len(pairs))
	kept := pairs[:0]
	for _, pair := range pairs {
		identity := keyIdentity(pair.Key)
		if place, seen := places[identity]; seen {
			kept[place].Value = pair.Value
			continue
		}
		places[identity] = len(kept)
		kept = append(kept, pair)
	}
	return kept
}
