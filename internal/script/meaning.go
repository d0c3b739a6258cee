package script

import (
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/variant"
)

// meaning is what is known about an expression. The zero value is nothing.
type meaning struct {
	dataType
	// isType is whether the expression names its type, as Vector2 does, and is not a value of it.
	isType bool
	// value is nil unless it is a constant that could be worked out.
	value variant.Value
	// size counts the values in a container, at every depth.
	size int
	// returns is for a method.
	returns *dataType
}

func constant(value variant.Value) meaning {
	if value == nil {
		return meaning{}
	}
	return meaning{dataType: dataType{kind: value.Type()}, value: value}
}

// asType is the type that the expression names.
func (m meaning) asType() dataType {
	if !m.isType {
		return dataType{}
	}
	return m.dataType
}

// instanceType is the type of the expression's value.
func (m meaning) instanceType() dataType {
	switch {
	case !m.isType:
		return m.dataType
	case m.script != nil:
		return nativeType(m.script.reader.classes.Class("GDScript"))
	case m.enum != nil:
		return dataType{kind: contract.TypeDictionary}
	}
	return dataType{}
}

func (m meaning) follow(names []*gdscript.Ident) meaning {
	for _, name := range names {
		m = m.attribute(name.Name)
	}
	return m
}

func (m meaning) attribute(name string) meaning {
	switch {
	case m.isType && m.enum != nil:
		return m.enum.member(name)
	case m.isType && m.script != nil:
		if found, ok := m.script.member(name); ok || m.script.engineClass() == nil {
			return found
		}
		return engineMember(m.script.engineClass(), name)
	case m.isType && m.native != nil:
		return engineMember(m.native, name)
	case m.isType:
		return builtinMember(m.kind, name)
	}
	form := contract.ValueForms[m.kind]
	if tuple, ok := m.value.(variant.Tuple); ok && len(name) == 1 && strings.Contains(form.Keys, name) {
		number := tuple.Numbers[strings.Index(form.Keys, name)]
		if form.Integer {
			return constant(variant.Int(number))
		}
		return constant(variant.Float(float32(number)))
	}
	return meaning{}
}

// convertedTo is the meaning once it is assigned to a variable of that type.
func (m meaning) convertedTo(wanted dataType) meaning {
	if wanted.kind == contract.TypeNil {
		return meaning{dataType: wanted, value: m.value, size: m.size}
	}
	return meaning{dataType: wanted, value: wanted.convert(m.value), size: m.size}
}
