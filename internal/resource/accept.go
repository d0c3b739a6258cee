package resource

import (
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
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
		return nil, fault.Invalid("an Object belongs only in the project settings").Next("Give it as a SubResource.")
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

func (s *shape) takes(t contract.ValueType) bool {
	return s.valueType == t || s.valueType == "" || s.valueType == contract.TypeNil
}

func (s *shape) mismatch(given variant.Value) error {
	problem := fault.Invalid("takes %s, and was given %s", s.valueType, given.Type())
	if s.valueType == contract.TypeResource {
		return problem.Next("Give a %s as %s, or make one as %s", strings.Join(s.classes, " or "),
			contract.ValueForms[contract.TypeResource].Example, contract.ValueForms[contract.TypeSubResource].Example)
	}
	if len(s.enum) > 0 && s.valueType == contract.TypeInt {
		return problem.Next(`The form is {"type":"int","value":%q}. The constants are: %s.`, s.enum[0].Name, Listed(s.choices()))
	}
	return problem.Next("The form is %s", contract.ValueForms[s.valueType].Example)
}

func (s *shape) choices() []string {
	names := make([]string, len(s.enum))
	for i, choice := range s.enum {
		names[i] = choice.Name
	}
	return names
}

// Key codes and the like take more values than they have names for.
const longestClosedEnum = 32

// checkChoice refuses what the inspector would not offer. Many setters would store it all the same.
func (s *shape) checkChoice(value variant.Value) error {
	if len(s.enum) == 0 || len(s.enum) > longestClosedEnum || s.flags {
		return nil
	}
	isChosen := func(choice classdb.EnumValue) bool {
		switch value := value.(type) {
		case variant.Int:
			return int64(value) == choice.Value || value == -1 // Godot's word for "none" or "custom".
		case variant.String:
			return string(value) == choice.Name || value == ""
		}
		return true
	}
	if slices.ContainsFunc(s.enum, isChosen) {
		return nil
	}
	return fault.Invalid("%v is not one of its choices", value).Next("They are: %s.", Listed(s.choices()))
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
			return 0, fault.Invalid("has no constant %q", name).Next("Give a number, or one of: %s.", Listed(want.choices())).Suggest(name, want.choices())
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
		return fault.Invalid("takes %s, and %s is %s", strings.Join(want.classes, " or "), what, kind).Next("Classes that fit: %s.", Listed(fitting))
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
