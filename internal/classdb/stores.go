package classdb

import (
	"math"
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

// Fresh returns the lines that the editor saves for an untouched new object of the class. parent is
// the class of its parent node, or nil.
func (c *Class) Fresh(parent *Class) []variant.Field {
	var fields []variant.Field
	for _, field := range c.under(parent).Fresh {
		if value := parsed(field.Value); value != nil {
			fields = append(fields, variant.Field{Name: field.Name, Value: value})
		}
	}
	return fields
}

// Unsaved names the properties that Godot does not save under such a parent, as it does not a
// Control's offsets in a Container.
func (c *Class) Unsaved(parent *Class) []string { return c.under(parent).Unsaved }

func (c *Class) under(parent *Class) parentRecord {
	for ; parent != nil; parent = parent.Parent {
		if record, ok := c.record.Parents[parent.Name]; ok {
			return record
		}
	}
	return c.record.Parents[""]
}

// StoresAsGiven reports whether setting p to v makes Godot save exactly the line of p.AsStored(v), or
// none if p.IsDefault(v), and change no other. False means that only the engine can tell.
//
// v has p's type already, and the caller has checked the class of a resource that v refers to. holds
// tells whether the object has a value other than the default for a property.
func (c *Class) StoresAsGiven(p *Property, v variant.Value, holds func(property string) bool, parent *Class) bool {
	if !p.Stored || slices.Contains(c.Unsaved(parent), p.Name) {
		return false
	}
	if p.accepts.empty() || slices.ContainsFunc(p.guards, holds) {
		return false
	}
	if p.IsDefault(v) {
		settable := p.Type == contract.TypeResource || p.accepts.contains(v)
		return !holds(p.Name) || settable && !slices.ContainsFunc(p.movers, holds)
	}
	if p.Type == contract.TypeResource {
		return c.db.isResourceFor(p, v)
	}
	return v.Type() == p.Type && !nearly(v, p.Default) && p.accepts.contains(v)
}

func (db *DB) isResourceFor(p *Property, v variant.Value) bool {
	switch v := v.(type) {
	case variant.Resource, variant.ExtRef, variant.SubRef:
		return true
	case variant.NewResource:
		// Of a class that the model lacks, such as a script's, the caller knows more.
		class := db.Class(v.Class)
		return class == nil || p.Takes(class)
	}
	return false
}

// nearly reports whether Godot might take two values for the same: its saver leaves out a float that
// is nearly the default, and many setters ignore such a change.
func nearly(a, b variant.Value) bool {
	near := func(x, y float64) bool { return math.Abs(x-y) <= 2e-5*max(1, math.Abs(x)) }
	switch a := a.(type) {
	case variant.Float:
		b, ok := b.(variant.Float)
		return ok && near(float64(a), float64(b))
	case variant.Tuple:
		b, ok := b.(variant.Tuple)
		return ok && !contract.ValueForms[a.Kind].Integer && slices.EqualFunc(a.Numbers, b.Numbers, near)
	}
	return false
}
