package resource

import (
	"cmp"
	"math"
	"slices"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// Initialize writes what the editor saves for a new object of the kind, and then the properties.
func (o *Object) Initialize(kind Kind, properties []variant.Field, v *Verdict) error {
	if kind.Class != nil {
		for _, field := range kind.Class.Fresh(o.parentClass()) {
			o.Put(field.Name, field.Value)
		}
	}
	if kind.Script != nil {
		if err := o.SetScript(variant.Resource(kind.Script.Path.String()), v); err != nil {
			return err
		}
		if uid := o.File.Root.UIDOf(kind.Script.Path); uid != "" && o.File.Since(4) {
			o.Put(customTypeProperty, variant.String(uid))
		}
	}
	return o.setAll(properties, v)
}

// setAll sets properties that were given in no order. The script goes first, a Control's place last,
// and the rest in the order of loading. One that fails is tried again as long as others succeed,
// since it may need them.
func (o *Object) setAll(fields []variant.Field, v *Verdict) error {
	rank := o.ranker()
	order := func(field variant.Field) int {
		if field.Name == ScriptProperty {
			return -1
		}
		position, _ := rank(field.Name)
		if o.isGeometry(field.Name) {
			return math.MaxInt32 + min(position, math.MaxInt32) // Its text and theme decide how small it can be.
		}
		return position
	}
	pending := slices.SortedStableFunc(slices.Values(fields), func(a, b variant.Field) int { return cmp.Compare(order(a), order(b)) })
	const mostRounds = 4
	for round := 1; ; round++ {
		var failed []variant.Field
		var first error
		for _, field := range pending {
			err := o.Set(field.Name, field.Value, v)
			if err != nil && !mayDependOnOthers(err) {
				return err
			} else if err != nil {
				failed, first = append(failed, field), cmp.Or(first, err)
			}
		}
		if len(failed) == 0 || len(failed) == len(pending) || round == mostRounds {
			return first
		}
		pending = failed
	}
}

// Set checks a value and writes it as the editor would. The path may reach into a sub-resource.
func (o *Object) Set(path string, given variant.Value, v *Verdict) error {
	holder, name, err := o.reach(path, v)
	if err != nil {
		return err
	}
	if name == ScriptProperty {
		return holder.SetScript(given, v)
	}
	if name, given, err = holder.widenComponent(name, given); err != nil {
		return err
	}
	s, err := holder.slot(name)
	if err != nil {
		return err
	}
	return fault.At(holder.set(s, given, v), "%s.%s", holder.Kind(), name)
}

func (o *Object) set(s *slot, given variant.Value, v *Verdict) error {
	in := &intake{object: o, verdict: v}
	value, err := in.accept(&s.shape, given)
	if err != nil {
		return err
	}
	switch {
	case s.unchecked != "":
		v.Notef("%s was written as given and not checked: %s", s.name, s.unchecked)
	case in.hasNode:
	case s.dynamic, o.isMovedBy(s.name):
		return o.settle(s.name, value, v)
	case s.property == nil || o.Class().StoresAsGiven(s.property, value, o.Holds, o.parentClass()):
	case s.property.Unsafe:
		v.Notef("%s was written as given and not checked: setting it outside a game is not safe", s.name)
	default:
		return o.settle(s.name, value, v)
	}
	if s.property != nil && s.property.IsDefault(value) {
		value = s.fallback
	} else if s.property != nil {
		value = s.property.AsStored(value)
	}
	o.store(s.name, value, s.fallback, in.hasNode)
	return nil
}
