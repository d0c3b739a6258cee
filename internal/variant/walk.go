package variant

import (
	"slices"

	"godot-mcp/gen/contract"
)

// Map rebuilds v with f applied to every leaf, dictionary keys and the scripts of element types
// included. Array, Dictionary and Object are containers; a NewResource is a leaf.
func Map(v Value, f func(Value) (Value, error)) (Value, error) {
	m := mapper{leaf: f}
	mapped := m.value(v)
	if m.err != nil {
		return nil, m.err
	}
	return mapped, nil
}

type mapper struct {
	leaf func(Value) (Value, error)
	err  error
}

func (m *mapper) value(v Value) Value {
	if v == nil || m.err != nil {
		return v
	}
	switch v := v.(type) {
	case Array:
		v.Element.Script = m.value(v.Element.Script)
		v.Items = slices.Clone(v.Items)
		for i, item := range v.Items {
			v.Items[i] = m.value(item)
		}
		return v
	case Dictionary:
		v.Key.Script, v.Element.Script = m.value(v.Key.Script), m.value(v.Element.Script)
		v.Pairs = slices.Clone(v.Pairs)
		for i, pair := range v.Pairs {
			v.Pairs[i] = Pair{m.value(pair.Key), m.value(pair.Value)}
		}
		return v
	case Object:
		v.Properties = slices.Clone(v.Properties)
		for i, field := range v.Properties {
			v.Properties[i].Value = m.value(field.Value)
		}
		return v
	}
	v, m.err = m.leaf(v)
	return v
}

// Godot writes a longer byte array as base64, which needs format 4.
const longestListedBytes = 64

// NeedsFormat4 reports whether Godot would save a file that holds v as format=4.
func NeedsFormat4(v Value) bool {
	inField := func(f Field) bool { return NeedsFormat4(f.Value) }
	switch v := v.(type) {
	case Bytes:
		return len(v) > longestListedBytes
	case Floats:
		return v.Kind == contract.TypePackedVector4Array
	case Array:
		return slices.ContainsFunc(v.Items, NeedsFormat4)
	case Dictionary:
		return slices.ContainsFunc(v.Pairs, func(p Pair) bool { return NeedsFormat4(p.Key) || NeedsFormat4(p.Value) })
	case Object:
		return slices.ContainsFunc(v.Properties, inField)
	case NewResource:
		return slices.ContainsFunc(v.Properties, inField)
	}
	return false
}
