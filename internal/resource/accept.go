package resource

import (
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// intake checks a value that a call gave, and turns it into the form that it has in the file.
type intake struct {
	object  *Object
	verdict *Verdict
	// hasNode is whether a NodePath in the result stands for a node.
	hasNode bool
}

func (in *intake) accept(want *shape, given variant.Value) (variant.Value, error) {
	if want == nil {
		want = &shape{}
	}
	switch given := given.(type) {
	case variant.Constant:
		number, err := in.constant(want, string(given))
		if err != nil {
			return nil, err
		}
		return in.accept(want, number)
	case variant.Resource, variant.SubRef, variant.NewResource:
		if !want.takes(contract.TypeResource) {
			return nil, want.mismatch(given)
		}
		return in.resource(want, given)
	case variant.Node:
		return in.node(want, string(given))
	case variant.Nil:
		if want.takes(contract.TypeResource) || want.takes(contract.TypeNode) {
			return given, nil
		}
	case variant.Object:
		return nil, fault.Invalid("an Object can be read, but not written").Next("Give it as a SubResource.")
	}
	value := given
	if !want.takes(given.Type()) {
		var ok bool
		if value, ok = variant.Convert(given, want.valueType); !ok {
			return nil, want.mismatch(given)
		}
	}
	switch value := value.(type) {
	case variant.Array:
		return in.array(want, value)
	case variant.Dictionary:
		return in.dictionary(want, value)
	}
	return value, want.checkChoice(value)
}

// constant resolves NAME, Class.NAME, or several flags joined with |.
func (in *intake) constant(want *shape, text string) (variant.Int, error) {
	var sum int64
	for name := range strings.SplitSeq(text, "|") {
		name = strings.TrimSpace(name)
		number, found := int64(0), false
		if i := slices.Index(want.choices(), name[strings.LastIndexByte(name, '.')+1:]); i >= 0 {
			number, found = want.enum[i].Value, true
		} else if class := in.object.Class(); class != nil && len(want.enum) == 0 {
			number, found = class.Constant(name)
		}
		if !found {
			return 0, fault.Invalid("has no constant %q", name).Next("Give a number, or one of: %s.", fault.Listed(want.choices())).Suggest(name, want.choices())
		}
		sum |= number
	}
	return variant.Int(sum), nil
}

func (in *intake) array(want *shape, given variant.Array) (variant.Value, error) {
	element, declared, err := in.items(want.element, given.Element)
	if err != nil {
		return nil, err
	}
	array := variant.Array{Element: declared, Items: make([]variant.Value, len(given.Items))}
	for i, item := range given.Items {
		if array.Items[i], err = in.accept(element, item); err != nil {
			return nil, fault.At(err, "item %d", i)
		}
	}
	if in.hasNode {
		array.Element = variant.ElementType{}
	}
	return array, nil
}

func (in *intake) dictionary(want *shape, given variant.Dictionary) (variant.Value, error) {
	key, declaredKey, err := in.items(want.key, given.Key)
	if err != nil {
		return nil, err
	}
	element, declaredElement, err := in.items(want.element, given.Element)
	if err != nil {
		return nil, err
	}
	dictionary := variant.Dictionary{Key: declaredKey, Element: declaredElement, Pairs: make([]variant.Pair, len(given.Pairs))}
	for i, pair := range given.Pairs {
		if dictionary.Pairs[i].Key, err = in.accept(key, pair.Key); err != nil {
			return nil, fault.At(err, "key %d", i)
		}
		if dictionary.Pairs[i].Value, err = in.accept(element, pair.Value); err != nil {
			return nil, fault.At(err, "value %d", i)
		}
	}
	if in.hasNode {
		dictionary.Key, dictionary.Element = variant.ElementType{}, variant.ElementType{}
	}
	return dictionary, nil
}

// items decides a container's element type: the property's if it has one, else the value's own.
func (in *intake) items(want *shape, given variant.ElementType) (*shape, variant.ElementType, error) {
	if want == nil {
		var err error
		if want, err = in.givenShape(given); want == nil {
			return nil, variant.ElementType{}, err
		}
	}
	declared := want.declared
	if want.valueType == contract.TypeNode {
		in.hasNode = true
		return want, variant.ElementType{}, nil
	}
	if declared.Script == nil {
		return want, declared, nil
	}
	var err error
	declared.Script, err = in.resource(&shape{classes: []string{"Script"}}, declared.Script)
	return want, declared, err
}

func (in *intake) givenShape(given variant.ElementType) (*shape, error) {
	l := in.object.File.Library
	if _, builtIn := contract.ValueForms[contract.ValueType(given.Name)]; given.Script == nil && (given.IsAny() || builtIn || l.Classes.Class(given.Name) != nil) {
		return l.shapeOf(given), nil
	}
	p, ok := l.Root.ByClassName(given.Name)
	if written, isPath := given.Script.(variant.Resource); isPath {
		var err error
		if p, _, err = l.Find(string(written)); err != nil {
			return nil, err
		}
	} else if !ok {
		return nil, fault.Invalid("there is no element type %q", given.Name).
			Next("Name a built-in type, a class or a script.").Suggest(given.Name, append(l.Classes.ClassNames(), l.Root.ClassNames()...))
	}
	s := l.shapeOf(variant.ElementType{Name: l.Scripts.Interface(p).Native})
	if s == nil {
		s = &shape{}
	}
	s.script, s.declared = p, variant.ElementType{Script: variant.Resource(p.String())}
	return s, nil
}
