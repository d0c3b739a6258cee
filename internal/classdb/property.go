package classdb

import (
	"cmp"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

// Property is a property as one class has it. A subclass may have another default, or not save it.
type Property struct {
	Name string
	// Type is TypeResource or TypeNode for an object, and TypeNil where any value will do.
	Type contract.ValueType
	// Classes are those that an object may be or descend from, unless it is one of Excluded.
	Classes, Excluded []string
	// Element and Key constrain a container's items.
	Element, Key variant.ElementType
	// Default is the value for which Godot saves no line, or nil if it has none.
	Default variant.Value
	// Stored is whether Godot ever saves the property under this name. It saves some only while
	// another is set, as it does emission with emission_enabled.
	Stored bool
	// ReadOnly is whether it has no setter.
	ReadOnly bool
	// Single is whether a float is held in 32 bits, so that Godot would save it rounded.
	Single bool
	// Unsafe is whether setting it on a bare object can crash or hang Godot, or reach a device.
	Unsafe bool
	// Order is its index in Class.Properties.
	Order int
	// Enum holds the constants that an int takes, and Flags whether they combine.
	Enum  []EnumValue
	Flags bool

	accepts accepts
	// guards must all be at their defaults for any value to be stored as given, and movers too for
	// the default to be.
	guards, movers []string
}

type propertyTable struct {
	inOrder []*Property
	byName  map[string]*Property
}

// Property returns the property that the class has or inherits, or nil.
func (c *Class) Property(name string) *Property { return c.properties().byName[name] }

// Properties returns all the properties of a bare object, in the order in which Godot saves them.
func (c *Class) Properties() []*Property { return c.properties().inOrder }

// Takes reports whether an object of the class may be the property's value.
func (p *Property) Takes(class *Class) bool {
	return slices.ContainsFunc(p.Classes, class.Is) && !slices.ContainsFunc(p.Excluded, class.Is)
}

// AsStored rounds a float as the property would, so that writing it gives the line that Godot saves.
func (p *Property) AsStored(v variant.Value) variant.Value {
	f, ok := v.(variant.Float)
	if !ok || !p.Single {
		return v
	}
	widened := variant.Float(float32(f))
	shortest := variant.Float(variant.Shortest32(float64(widened)))
	// Godot's printer now and then misses the short form of a 64-bit number.
	if len(variant.Text(widened, variant.Style{})) < len(variant.Text(shortest, variant.Style{})) {
		return widened
	}
	return shortest
}

// IsDefault reports whether the property would hold v as its default.
func (p *Property) IsDefault(v variant.Value) bool {
	return p.Default != nil && variant.Equal(p.AsStored(v), p.AsStored(p.Default))
}

func (c *Class) decodeProperties() propertyTable {
	var all []Property
	for _, record := range c.record.Properties {
		if record.Inherit == nil {
			all = append(all, c.db.decodeProperty(record))
			continue
		}
		for _, inherited := range c.db.Class(c.record.Like).Properties()[record.Inherit[0]:record.Inherit[1]] {
			all = append(all, *inherited)
		}
	}
	table := propertyTable{make([]*Property, len(all)), make(map[string]*Property, len(all))}
	for i := range all {
		p := &all[i]
		p.Order = i
		table.inOrder[i], table.byName[p.Name] = p, p
	}
	return table
}

func (db *DB) decodeProperty(record propertyRecord) Property {
	p := Property{
		Name: record.Name, Type: record.Type, Flags: record.Flags,
		Element: variant.ElementType{Name: record.Element}, Key: variant.ElementType{Name: record.Key},
		Stored: record.Stored, ReadOnly: record.ReadOnly, Single: record.Single, Unsafe: record.Unsafe,
		accepts: record.Accepts, guards: strings.Fields(record.Guards), movers: strings.Fields(record.Movers),
	}
	p.Classes, p.Excluded = ClassesOfHint(strings.Fields(record.Classes))
	if record.Default != "" {
		p.Default = parsed(record.Default)
	}
	// Where no hint says so, the default shows that the setter takes a typed container.
	switch typed := p.Default.(type) {
	case variant.Array:
		p.Element = cmp.Or(typed.Element, p.Element)
	case variant.Dictionary:
		p.Key, p.Element = cmp.Or(typed.Key, p.Key), cmp.Or(typed.Element, p.Element)
	}
	if owner, enum, ok := strings.Cut(record.Enum, "."); ok {
		p.Enum = db.scope(owner).enums()[enum]
	}
	return p
}

// parsed gives nil for a text that only a newer Godot could read.
func parsed(text string) variant.Value {
	value, err := variant.Parse(text)
	if err != nil {
		return nil
	}
	return value
}
