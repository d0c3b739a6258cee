package resource

import (
	"fmt"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

// Resolve returns the resource that a value of this file stands for, to be read. It is nil for null.
func (f *File) Resolve(value variant.Value) (*Object, error) {
	switch ref := value.(type) {
	case variant.SubRef:
		if sub := f.Sub(ref); sub != nil {
			return sub, nil
		}
		return nil, f.missingSub(ref)
	case variant.ExtRef:
		p, _ := f.Target(ref)
		other, err := f.Open(p)
		if err != nil {
			return nil, err
		}
		return other.MainResource()
	}
	return nil, nil
}

// Held returns the resource in a property, in whichever file it is, or nil.
func (o *Object) Held(name string) (*Object, error) {
	entry, layer := o.Lookup(name)
	if entry == nil {
		return nil, nil
	}
	return layer.File.Resolve(entry.Value())
}

// Own refuses a resource that an edit of this file cannot change, and notes one that has other users.
func (f *File) Own(o *Object, op string, v *Verdict) error {
	if o.File == f {
		f.noteShared(refOf(o.Section), v)
		return nil
	}
	tool := contract.ToolResourceBatchApply
	if o.File.IsScene() {
		tool = contract.ToolSceneBatchApply
	}
	return Refuse(contract.ReasonEmbeddedInOtherResource, fmt.Sprintf("the %s is stored in %s", o.ClassName, o.File.Path),
		fmt.Sprintf("Apply %s to that file, with %s.", op, tool))
}

// OwnOrNew returns the sub-resource in a property, to be changed, and makes one if it is empty.
func (o *Object) OwnOrNew(name, class, op string, v *Verdict) (*Object, error) {
	held, err := o.Held(name)
	if err != nil {
		return nil, err
	}
	if held != nil {
		return held, o.File.Own(held, op, v)
	}
	ref, held := o.File.NewSub(class)
	o.Put(name, ref)
	return held, nil
}

// NewSub declares a sub-resource with no lines. Unless something comes to refer to it, it is dropped again.
func (f *File) NewSub(class string) (variant.SubRef, *Object) {
	ref, _ := f.declareSub(class)
	return ref, f.Sub(ref)
}
