package resource

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// reach follows a path such as shape:radius to the object that has its last property. On the way
// it may step into an array by index and a dictionary by key.
func (o *Object) reach(path string, v *Verdict) (*Object, string, error) {
	// Some names have a colon of their own, as a tile's 0:0/0 does.
	for at, r := range path {
		if r != ':' {
			continue
		}
		name := path[:at]
		entry, layer := o.Lookup(name)
		if entry == nil {
			if s, err := o.staticSlot(name); err == nil && s.valueType == contract.TypeResource {
				return nil, "", emptySlot(name)
			}
			continue
		}
		value, rest := stepInto(entry.Value(), path[at+1:])
		switch ref := value.(type) {
		case variant.Nil:
			return nil, "", emptySlot(name)
		case variant.ExtRef:
			return nil, "", Refuse(contract.ReasonEmbeddedInOtherResource,
				fmt.Sprintf("%s is the file %s", name, layer.File.Portable(ref)),
				"Change that file with resource_batch_apply, or give this object its own with set_subresource.")
		case variant.SubRef:
			if layer.File != o.File {
				return nil, "", Refuse(contract.ReasonEmbeddedInOtherResource,
					fmt.Sprintf("%s is stored in %s", name, layer.File.Path),
					"Change it in that scene, or give this node its own with set_subresource.")
			}
			sub := o.File.Sub(ref)
			if sub == nil {
				return nil, "", o.File.missingSub(ref)
			}
			if sub.Class().Is("Script") {
				return nil, "", fault.Unsupported("a built-in script cannot be changed as a resource").Next("Use %s.", contract.ToolFilePatch)
			}
			o.File.noteShared(ref, v)
			return sub.reach(rest, v)
		}
	}
	return o, path, nil
}

func (f *File) noteShared(ref variant.Value, v *Verdict) {
	if uses := f.usesOf(ref); uses > 1 {
		v.Notef("%s is used in %d places, and changed in all of them", ref, uses)
	}
}

func emptySlot(name string) error {
	return fault.Invalid("%s holds no resource to reach into", name).Next("Give it one with set_subresource.")
}

func stepInto(value variant.Value, path string) (variant.Value, string) {
	step, rest, more := strings.Cut(path, ":")
	if !more {
		return value, path
	}
	switch container := value.(type) {
	case variant.Array:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(container.Items) {
			return stepInto(container.Items[i], rest)
		}
	case variant.Dictionary:
		for _, pair := range container.Pairs {
			if fmt.Sprint(pair.Key) == step {
				return stepInto(pair.Value, rest)
			}
		}
	}
	return value, path
}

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
