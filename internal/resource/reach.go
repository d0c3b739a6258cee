package resource

import (
	"fmt"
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
