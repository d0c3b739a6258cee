package resource

import (
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

// Put writes a line with no check, in Godot's order.
func (o *Object) Put(name string, value variant.Value) {
	o.putAt(-1, name, value)
	o.markNodeReference(name, false)
}

func (o *Object) putAt(index int, name string, value variant.Value) {
	if o.Section == nil {
		o.Section = o.Host.Materialize()
	}
	if index < 0 && o.Section.Get(name) == nil {
		index = o.placeOf(name)
	}
	o.File.SetEntry(o.Section, max(index, 0), name, value)
}

// Delete removes the object's own line for a property, with no check.
func (o *Object) Delete(name string) {
	if o.Section != nil {
		o.File.DeleteEntry(o.Section, name)
		o.markNodeReference(name, false)
	}
}

func (o *Object) markNodeReference(name string, isReference bool) {
	names := Layer{o.File, o.Section}.nodeReferences()
	if slices.Contains(names, name) == isReference {
		return
	}
	var marked variant.Strings
	for _, entry := range o.Section.Entries() {
		if key := entry.Key(); key == name && isReference || key != name && slices.Contains(names, key) {
			marked = append(marked, key)
		}
	}
	if len(marked) == 0 {
		o.Section.DeleteAttr(nodeReferences)
	} else {
		o.Section.SetAttr(nodeReferences, marked)
	}
}

// Store writes a value of the property's own type with no check, as an override if need be.
func (o *Object) Store(name string, value variant.Value) { o.StorePaths(name, value, false) }

// StorePaths is Store for a value whose NodePaths may stand for nodes.
func (o *Object) StorePaths(name string, value variant.Value, isNodeReference bool) {
	var fallback variant.Value
	if s, err := o.staticSlot(name); err == nil {
		fallback = s.fallback
	}
	if fallback == nil && value == (variant.Nil{}) {
		fallback = value
	}
	o.store(name, value, fallback, isNodeReference)
}

// store writes a line, or none where the object would have the value anyway.
func (o *Object) store(name string, value, fallback variant.Value, isNodeReference bool) {
	if o.hasAnyway(name, value, fallback) {
		o.Delete(name)
	} else if !o.hasLine(name, value) {
		o.putAt(-1, name, value)
		o.markNodeReference(name, isNodeReference)
	}
}

// hasLine keeps an older spelling of the same value from showing up in the diff.
func (o *Object) hasLine(name string, value variant.Value) bool {
	return o.Section != nil && o.Section.Get(name) != nil && value.Type() != contract.TypeNodePath &&
		variant.Equal(o.Section.Get(name).Value(), value)
}

func (o *Object) hasAnyway(name string, value, fallback variant.Value) bool {
	if entry, layer := lookup(o.Inherited, name); entry != nil {
		inherited := layer.File.Portable(entry.Value())
		foreign := false
		variant.Leaves(inherited, func(leaf variant.Value) { _, isSub := leaf.(variant.SubRef); foreign = foreign || isSub })
		return !foreign && variant.Equal(o.File.Portable(value), inherited)
	}
	return fallback != nil && !o.Opaque && variant.Equal(o.File.Portable(value), fallback)
}
