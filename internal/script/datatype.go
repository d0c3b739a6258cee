package script

import (
	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/variant"
)

// dataType is a GDScript type. The zero value is an unknown one.
type dataType struct {
	// kind is TypeNil for Variant, TypeInt for an enum and TypeObject for any class.
	kind   contract.ValueType
	native *classdb.Class
	script *class
	enum   *enum
	// items has the element type of a typed Array, or the key and value types of a typed Dictionary.
	items []dataType
}

var anyType = dataType{kind: contract.TypeNil}

func (t dataType) known() bool { return t.kind != "" }

func nativeType(native *classdb.Class) dataType {
	if native == nil {
		return dataType{}
	}
	return dataType{kind: contract.TypeObject, native: native}
}

func scriptType(script *class) dataType { return dataType{kind: contract.TypeObject, script: script} }

func builtinType(name string) (dataType, bool) {
	switch kind := contract.ValueType(name); kind {
	case "Variant":
		return anyType, true
	case contract.TypeNil, contract.TypeObject, contract.TypeNode, contract.TypeResource, contract.TypeSubResource:
		return dataType{}, false
	default:
		_, ok := contract.ValueForms[kind]
		return dataType{kind: kind}, ok
	}
}

func (c *class) typeOf(node *gdscript.Type) dataType {
	if node == nil {
		return dataType{}
	}
	first := node.Names[0].Name
	if first == "Variant" && len(node.Names) == 2 {
		first += "." + node.Names[1].Name
	}
	// As a type, a global enum such as Side hides the script's own of that name.
	if global := c.reader.classes.Class("Object").Enum(first); global != nil {
		return enumOf(global).asMeaning().dataType
	}
	result := c.lookup(node.Names[0].Name).follow(node.Names[1:]).asType()
	if result.kind == contract.TypeArray && len(node.Elements) == 1 ||
		result.kind == contract.TypeDictionary && len(node.Elements) == 2 {
		for _, element := range node.Elements {
			result.items = append(result.items, c.typeOf(element))
		}
	}
	return result
}

// element describes the type from outside, and tells whether it is known.
func (t dataType) element() (Element, bool) {
	if t.kind == contract.TypeNil {
		return Element{}, true
	}
	if t.kind != contract.TypeObject {
		return Element{Type: t.kind, Enum: t.enum.constants()}, t.known()
	}
	native := t.native
	if t.script != nil {
		if native = t.script.engineClass(); native == nil {
			return Element{}, false
		}
	}
	result := Element{Type: contract.TypeObject, Class: native.Name, Native: native.Name}
	if native.Is("Node") {
		result.Type = contract.TypeNode
	} else if native.Is("Resource") {
		result.Type = contract.TypeResource
	}
	// No path names an inner class or a built-in script.
	if t.script != nil && t.script.outer == nil {
		result.Script = t.script.path
	}
	for script := t.script; script != nil; script = script.base() {
		if name := script.globalName(); name != "" {
			result.Class = name
			break
		}
	}
	return result, t.script == nil || result.Script != ""
}

// containerTypes gives the key and element types, and tells whether a file can name them.
func (t dataType) containerTypes() (key, element Element, known bool) {
	known = true
	for _, item := range t.items {
		described, ok := item.element()
		if !ok {
			described = Element{}
		}
		key, element, known = element, described, known && ok
	}
	return key, element, known
}

// zero is the value of a variable that has no initial one, or nil if that is not known.
func (t dataType) zero() variant.Value {
	key, element, known := t.containerTypes()
	switch {
	case !known || !t.known():
		return nil
	case t.kind == contract.TypeObject:
		return variant.Nil{}
	case t.kind == contract.TypeArray:
		return variant.Array{Element: element.ElementType()}
	case t.kind == contract.TypeDictionary:
		return variant.Dictionary{Key: key.ElementType(), Element: element.ElementType()}
	}
	return variant.Zero(t.kind)
}
