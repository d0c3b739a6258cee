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
			o.Put(field.Name, field.Value, false)
		}
	}
	if kind.Script != nil {
		if err := o.SetScript(variant.Resource(kind.Script.Path.String()), v); err != nil {
			return err
		}
		if uid := o.File.Root.UIDOf(kind.Script.Path); uid != "" && o.File.Since(4) {
			o.Put(customTypeProperty, variant.String(uid), false)
		}
	}
	return o.SetAll(properties, v)
}

// SetAll sets properties that were given in no order. The script goes first, a Control's place last,
// and the rest in the order of loading. One that fails is tried again as long as others succeed,
// since it may need them.
func (o *Object) SetAll(fields []variant.Field, v *Verdict) error {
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

// Store writes a value of the property's own type with no check, as an override if need be.
func (o *Object) Store(name string, value variant.Value, isNodeReference bool) {
	var fallback variant.Value
	if s, err := o.staticSlot(name); err == nil {
		fallback = s.fallback
	}
	if fallback == nil && value == (variant.Nil{}) {
		fallback = value
	}
	o.store(name, value, fallback, isNodeReference)
}

// staticSlot is slot for a name that needs no engine to look up.
func (o *Object) staticSlot(name string) (*slot, error) {
	if class, source := o.Class(), o.Script(); class != nil && class.Property(name) != nil || source != nil && source.Export(name) != nil {
		return o.slot(name)
	}
	return nil, fault.Invalid("%s has no property %q", o.Kind(), name)
}

// store writes a line, or none where the object would have the value anyway.
func (o *Object) store(name string, value, fallback variant.Value, isNodeReference bool) {
	if o.hasAnyway(name, value, fallback) {
		o.Delete(name)
	} else if !o.hasLine(name, value) {
		o.Put(name, value, isNodeReference)
	}
}

// hasLine keeps an older spelling of the same value from showing up in the diff.
func (o *Object) hasLine(name string, value variant.Value) bool {
	return o.Section != nil && o.Section.Get(name) != nil && value.Type() != variant.NodePath("").Type() &&
		variant.Equal(o.Section.Get(name).Value(), value)
}

func (o *Object) hasAnyway(name string, value, fallback variant.Value) bool {
	if entry, layer := lookup(o.Inherited, name); entry != nil {
		inherited := layer.File.Portable(entry.Value())
		foreign := false
		Leaves(inherited, func(leaf variant.Value) { _, isSub := leaf.(variant.SubRef); foreign = foreign || isSub })
		return !foreign && variant.Equal(o.File.Portable(value), inherited)
	}
	return fallback != nil && !o.Opaque && variant.Equal(o.File.Portable(value), fallback)
}

// Clear takes a property back to what it inherits, or to its default.
func (o *Object) Clear(path string, v *Verdict) error {
	holder, name, err := o.reach(path, v)
	if err != nil {
		return err
	}
	if holder.Section != nil && holder.Section.Get(name) != nil {
		return holder.clearLine(name, v)
	}
	s, err := holder.slot(name)
	if err != nil {
		return err
	}
	if s.property != nil && !s.property.Stored {
		return fault.At(holder.clearDerived(s, v), "%s.%s", holder.Kind(), name)
	}
	v.Notef("%s was not set in this file", name)
	return nil
}

func (o *Object) clearLine(name string, v *Verdict) error {
	if name == ScriptProperty {
		o.changeScript(func() { o.Delete(name) }, v)
		return nil
	}
	// The line goes whatever Godot says. It is asked about the lines that depend on this one.
	if s, err := o.staticSlot(name); err == nil && s.property != nil && s.fallback != nil && !s.property.Unsafe &&
		!o.Class().StoresAsGiven(s.property, s.fallback, o.Holds, o.parentClass()) {
		value := s.fallback
		if entry, layer := lookup(o.Inherited, name); entry != nil {
			value = o.File.Import(layer.File, entry.Value())
		}
		if err := o.settle(name, value, v); o.File.ctx.Err() != nil {
			return err
		} else if err != nil && !mayDependOnOthers(err) {
			v.Notef("the properties that depend on %s were not checked: %s", name, fault.From(err).Message)
		}
	}
	o.Delete(name)
	return nil
}

// clearDerived resets a property that Godot saves under other names, as position is in transform.
func (o *Object) clearDerived(s *slot, v *Verdict) error {
	base := &Object{File: o.File, ClassName: o.ClassName, Inherited: o.Inherited, Host: o.Host}
	values, err := base.Read(s.name)
	if err != nil {
		return err
	}
	return o.settle(s.name, values[0], v)
}
