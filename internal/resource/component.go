package resource

import (
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// widenComponent turns a set of position:x into one of the whole position.
func (o *Object) widenComponent(path string, given variant.Value) (string, variant.Value, error) {
	name, component, found := strings.Cut(path, ":")
	if !found {
		return path, given, nil
	}
	s, err := o.staticSlot(name)
	if err != nil {
		if o.Class() != nil && !strings.Contains(path, "/") && !o.Holds(name) {
			return "", nil, o.noProperty(name, o.propertyNames())
		}
		return path, given, nil
	}
	keys := contract.ValueForms[s.valueType].Keys
	if s.valueType == contract.TypeColor {
		keys = "rgba"
	}
	at := strings.Index(keys, component)
	if len(component) != 1 || at < 0 {
		return "", nil, fault.Invalid("%s is %s, and has no part %q to set", name, s.valueType, component).Next("Set all of %s.", name)
	}
	part := &shape{valueType: contract.TypeFloat}
	if contract.ValueForms[s.valueType].Integer {
		part.valueType = contract.TypeInt
	}
	converted, ok := variant.Convert(given, part.valueType)
	if !ok {
		return "", nil, fault.At(part.mismatch(given), "%s", path)
	}
	whole, err := o.current(s)
	tuple, ok := whole.(variant.Tuple)
	if err != nil {
		return "", nil, err
	} else if !ok {
		return "", nil, fault.Invalid("the present value of %s is not known", name).Next("Set all of it.")
	}
	tuple.Numbers = slices.Clone(tuple.Numbers)
	number, _ := variant.Convert(converted, contract.TypeFloat)
	tuple.Numbers[at] = float64(number.(variant.Float))
	// The codec knows what a component can hold.
	value, err := variant.FromJSON(variant.JSON(tuple))
	return name, value, err
}

func (o *Object) current(s *slot) (variant.Value, error) {
	if entry, _ := o.Lookup(s.name); entry != nil {
		return entry.Value(), nil
	}
	if o.Opaque {
		return variant.Nil{}, nil
	}
	if s.property == nil || s.property.Stored {
		return s.fallback, nil
	}
	values, err := o.Read(s.name)
	if err != nil {
		return nil, err
	}
	return values[0], nil
}
