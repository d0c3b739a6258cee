package variant

import (
	"slices"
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

// MapLeaves is Map for a function that cannot fail.
func MapLeaves(v Value, f func(Value) Value) Value {
	mapped, _ := Map(v, func(leaf Value) (Value, error) { return f(leaf), nil })
	return mapped
}

// Leaves visits what Map would, in the same order, and copies nothing.
func Leaves(v Value, visit func(Value)) {
	switch v := v.(type) {
	case nil:
	case Array:
		Leaves(v.Element.Script, visit)
		for _, item := range v.Items {
			Leaves(item, visit)
		}
	case Dictionary:
		Leaves(v.Key.Script, visit)
		Leaves(v.Element.Script, visit)
		for _, pair := range v.Pairs {
			Leaves(pair.Key, visit)
			Leaves(pair.Value, visit)
		}
	case Object:
		for _, field := range v.Properties {
			Leaves(field.Value, visit)
		}
	default:
		visit(v)
	}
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
