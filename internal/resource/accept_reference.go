package resource

import (
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

func (in *intake) node(want *shape, given string) (variant.Value, error) {
	isPath := want.valueType == contract.TypeNodePath
	if !isPath && !want.takes(contract.TypeNode) {
		return nil, want.mismatch(variant.Node(given))
	}
	if in.object.Host == nil {
		return nil, fault.Invalid("a resource cannot refer to a node").Next("Give a NodePath.")
	}
	target, path, err := in.object.Host.Reference(given)
	if err != nil || isPath {
		return path, err
	}
	if want.valueType != contract.TypeNode && !in.object.mayHoldUnknown() {
		return nil, fault.Invalid("is not declared as a node, so Godot would not save a reference in it").Next("Give a NodePath, or type the export as a node.")
	}
	in.hasNode = true
	return path, in.checkKind(want, target.Kind(), given)
}

func (o *Object) mayHoldUnknown() bool {
	source := o.Script()
	return o.Class() == nil || o.Opaque || source != nil && !source.Complete
}

func (in *intake) resource(want *shape, given variant.Value) (variant.Value, error) {
	f := in.object.File
	switch given := given.(type) {
	case variant.Resource:
		p, kind, err := f.Find(string(given))
		if err != nil {
			return nil, err
		}
		if err := in.checkKind(want, kind, p.String()); err != nil {
			return nil, err
		}
		return f.Link(p, kind)
	case variant.SubRef:
		sub := f.Sub(given)
		if sub == nil {
			return nil, f.missingSub(given)
		}
		isHolder := func(ref variant.SubRef) bool { return f.declared[ref] == in.object.Section }
		if isHolder(given) || slices.ContainsFunc(f.SubsUsedBy(sub.Section), isHolder) {
			return nil, fault.Invalid("the sub-resource %s would contain itself", given).Next("Godot cannot load that. Use another one.")
		}
		return given, in.checkKind(want, sub.Kind(), string(given))
	case variant.NewResource:
		kind, err := f.KindNamed(given.Class, "Resource")
		if err != nil {
			return nil, err
		}
		if err := in.checkKind(want, kind, "a new "+given.Class); err != nil {
			return nil, err
		}
		ref, _ := f.declareSub(kind.ClassName)
		return ref, f.Sub(ref).Initialize(kind, given.Properties, in.verdict)
	}
	return nil, fmt.Errorf("%T is not a resource", given)
}

func (in *intake) checkKind(want *shape, kind Kind, what string) error {
	if kind.Class == nil {
		if len(want.classes) > 0 {
			in.verdict.Notef("the class of %s was not checked: the engine's model has no %s", what, kind)
		}
		return nil
	}
	if len(want.classes) > 0 && !slices.ContainsFunc(want.classes, kind.Class.Is) || slices.ContainsFunc(want.excluded, kind.Class.Is) {
		var fitting []string
		for _, class := range want.classes {
			fitting = append(fitting, in.object.File.creatable(class)...)
		}
		return fault.Invalid("takes %s, and %s is %s", strings.Join(want.classes, " or "), what, kind).Next("Classes that fit: %s.", fault.Listed(fitting))
	}
	switch {
	case want.script == "" || kind.Script != nil && kind.extends(want.script):
	case kind.Script != nil && kind.Script.Native == "":
		in.verdict.Notef("it was not checked that the script of %s extends %s", what, want.script)
	default:
		return fault.Invalid("takes an object whose script is or extends %s, and %s is %s", want.script, what, kind).Next("Give one that has that script.")
	}
	return nil
}
