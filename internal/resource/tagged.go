package resource

import (
	"maps"
	"slices"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// Fields decodes a call's map of tagged values.
func Fields(properties api.Properties) ([]variant.Field, error) {
	fields := make([]variant.Field, 0, len(properties))
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		value, err := variant.FromJSON(properties[name])
		if err != nil {
			return nil, fault.At(err, "%s", name)
		}
		fields = append(fields, variant.Field{Name: name, Value: value})
	}
	return fields, nil
}

// SetTagged is Set for a value as a call gives it.
func (o *Object) SetTagged(path string, tagged jx.Raw, v *Verdict) error {
	value, err := variant.FromJSON(tagged)
	if err != nil {
		return fault.At(err, "value")
	}
	return o.Set(path, value, v)
}

// SetNew gives a property a new sub-resource.
func (o *Object) SetNew(path, class string, properties api.Properties, v *Verdict) error {
	fields, err := Fields(properties)
	if err != nil {
		return err
	}
	return o.Set(path, variant.NewResource{Class: class, Properties: fields}, v)
}

// Arguments turns the values that a connection binds into the array that the file has for them.
func (o *Object) Arguments(tagged []jx.Raw, v *Verdict) (variant.Value, error) {
	var array variant.Array
	for i, raw := range tagged {
		value, err := variant.FromJSON(raw)
		if err != nil {
			return nil, fault.At(err, "item %d", i)
		}
		array.Items = append(array.Items, value)
	}
	in := &intake{object: o, verdict: v}
	value, err := in.accept(nil, array)
	if err == nil && in.hasNode {
		return nil, fault.Invalid("a connection cannot bind a node").Next("Give a NodePath.")
	} else if err == nil {
		o.File.fitFormat(value)
	}
	return value, err
}
