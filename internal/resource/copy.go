package resource

import "godot-mcp/internal/variant"

// Import turns a value of another file into one of this file, with copies of its sub-resources.
func (f *File) Import(from *File, value variant.Value) variant.Value {
	return f.importValue(from, value, map[variant.SubRef]variant.SubRef{})
}

func (f *File) importValue(from *File, value variant.Value, copies map[variant.SubRef]variant.SubRef) variant.Value {
	if from == f {
		return value
	}
	return variant.MapLeaves(value, func(leaf variant.Value) variant.Value {
		switch ref := leaf.(type) {
		case variant.ExtRef:
			if target, ok := from.Target(ref); ok {
				return f.link(target, from.declared[ref].AttrString("type"), from.declared[ref].AttrString("uid"))
			}
			return variant.Nil{}
		case variant.SubRef:
			original := from.declared[ref]
			if original == nil {
				return variant.Nil{}
			}
			if _, done := copies[ref]; !done {
				id, section := f.declareSub(original.AttrString("type"))
				copies[ref] = id
				for i, entry := range original.Entries() {
					f.SetEntry(section, i, entry.Key(), f.importValue(from, entry.Value(), copies))
				}
			}
			return copies[ref]
		}
		return leaf
	})
}
