package resource

import (
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// Acceptor checks a value, and gives it the form that it has in the file.
type Acceptor func(variant.Value) (variant.Value, error)

// Accepting takes values of one type, or of any if it is empty, that the object is to hold.
func (o *Object) Accepting(valueType contract.ValueType, v *Verdict, classes ...string) Acceptor {
	return o.acceptor(&shape{valueType: valueType, classes: classes}, v)
}

func (o *Object) acceptor(want *shape, v *Verdict) Acceptor {
	return func(given variant.Value) (variant.Value, error) {
		return (&intake{object: o, verdict: v}).accept(want, given)
	}
}

// AcceptingFor takes the values that the object, an animation, can give to a property of target.
// The path is as in a track: position, position:x or material:albedo_color.
func (o *Object) AcceptingFor(target *Object, path string, v *Verdict) (Acceptor, error) {
	name, rest, deeper := strings.Cut(path, ":")
	s, err := target.runtimeSlot(name)
	switch {
	case fault.Is(err, contract.CodeUnavailable):
		s = &slot{unchecked: "there is no Godot to ask"}
	case err != nil:
		return nil, err
	}
	if s.unchecked != "" {
		v.Notef("the property %s was not checked: %s", path, s.unchecked)
	}
	if s.valueType == contract.TypeNode && !deeper {
		return nil, fault.Invalid("%s holds a node, which a key cannot", name).Next("Set it from a function that a method track calls.")
	} else if !deeper {
		return o.acceptor(&s.shape, v), nil
	}
	if s.valueType == contract.TypeResource {
		held, err := target.Held(name)
		if err != nil {
			return nil, err
		} else if held == nil {
			return nil, emptySlot(name)
		}
		return o.AcceptingFor(held, rest, v)
	}
	form := contract.ValueForms[s.valueType]
	parts := strings.Split(form.Keys, "")
	if s.valueType == contract.TypeColor {
		parts = []string{"r", "g", "b", "a", "h", "s", "v"}
	}
	switch {
	case len(parts) == 0 && (form.Width > 0 || s.takes("")):
		v.Notef("the part %s of %s was not checked", rest, name)
		return o.acceptor(nil, v), nil
	case !slices.Contains(parts, rest):
		return nil, fault.Invalid("%s is %s, and has no part %q", name, s.valueType, rest).Next("Its parts are: %s.", fault.Listed(parts))
	case form.Integer:
		return o.Accepting(contract.TypeInt, v), nil
	}
	return o.Accepting(contract.TypeFloat, v), nil
}

// HasMethod reports whether the object has a method, and whether that can be known.
func (o *Object) HasMethod(name string) (has, known bool) {
	kind := o.Kind()
	has = kind.Class != nil && kind.Class.Method(name) || kind.Script != nil && slices.Contains(kind.Script.Methods, name)
	return has, has || kind.Class != nil && (kind.Script == nil || kind.Script.Complete)
}
