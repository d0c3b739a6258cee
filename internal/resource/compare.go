package resource

import (
	"math"
	"slices"

	"godot-mcp/internal/variant"
)

// changedLines names the lines that were added, changed or removed.
func changedLines(were, are []variant.Field) []string {
	before := variant.ByName(were)
	var changed []string
	for _, field := range are {
		if old, ok := before[field.Name]; !ok || !variant.Equal(old, field.Value) {
			changed = append(changed, field.Name)
		}
		delete(before, field.Name)
	}
	for _, field := range were {
		if _, removed := before[field.Name]; removed {
			changed = append(changed, field.Name)
		}
	}
	return changed
}

func sameLines(a, b []variant.Field) bool { return len(changedLines(a, b)) == 0 }

// resembles is equality up to the rounding of a conversion, such as from degrees to radians and back.
func resembles(a, b variant.Value) bool {
	near := func(x, y float64) bool {
		return x == y || math.IsNaN(x) && math.IsNaN(y) || math.Abs(x-y) <= 1e-5*max(1, math.Abs(x))
	}
	if a == nil || b == nil {
		return false
	}
	if converted, ok := variant.Convert(b, a.Type()); ok {
		b = converted
	}
	switch a := a.(type) {
	case variant.String:
		return b == a || b == variant.StringName(a)
	case variant.Float:
		b, ok := b.(variant.Float)
		return ok && near(float64(a), float64(b))
	case variant.Tuple:
		b, ok := b.(variant.Tuple)
		return ok && a.Kind == b.Kind && slices.EqualFunc(a.Numbers, b.Numbers, near)
	case variant.Array:
		b, ok := b.(variant.Array)
		return ok && slices.EqualFunc(a.Items, b.Items, resembles)
	case variant.Dictionary:
		b, ok := b.(variant.Dictionary)
		return ok && variant.Equal(variant.Dictionary{Pairs: a.Pairs}, variant.Dictionary{Pairs: b.Pairs})
	}
	return variant.Equal(a, b)
}
