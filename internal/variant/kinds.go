package variant

import (
	"slices"

	"godot-mcp/gen/contract"
)

// builtins lists Godot's own types in the order of its Variant.Type, by which it sorts keys.
var builtins = []contract.ValueType{
	contract.TypeNil, contract.TypeBool, contract.TypeInt, contract.TypeFloat, contract.TypeString,
	contract.TypeVector2, contract.TypeVector2i, contract.TypeRect2, contract.TypeRect2i,
	contract.TypeVector3, contract.TypeVector3i, contract.TypeTransform2D, contract.TypeVector4,
	contract.TypeVector4i, contract.TypePlane, contract.TypeQuaternion, contract.TypeAABB,
	contract.TypeBasis, contract.TypeTransform3D, contract.TypeProjection, contract.TypeColor,
	contract.TypeStringName, contract.TypeNodePath, contract.TypeRID, contract.TypeObject,
	contract.TypeCallable, contract.TypeSignal, contract.TypeDictionary, contract.TypeArray,
	contract.TypePackedByteArray, contract.TypePackedInt32Array, contract.TypePackedInt64Array,
	contract.TypePackedFloat32Array, contract.TypePackedFloat64Array, contract.TypePackedStringArray,
	contract.TypePackedVector2Array, contract.TypePackedVector3Array, contract.TypePackedColorArray,
	contract.TypePackedVector4Array,
}

// Builtin gives the type that has this number in Godot's Variant.Type, or TypeNil.
func Builtin(number int) contract.ValueType {
	if number < 0 || number >= len(builtins) {
		return contract.TypeNil
	}
	return builtins[number]
}

// builtinOf gives the type that Godot holds a value of type t in.
func builtinOf(t contract.ValueType) contract.ValueType {
	if t == contract.TypeResource || t == contract.TypeSubResource || t == contract.TypeNode {
		return contract.TypeObject
	}
	return t
}

// IsAny reports whether the container takes every value.
func (e ElementType) IsAny() bool { return e.Name == "" && e.Script == nil }

// fit gives v as a container of this type holds it. Which objects a class or script accepts is
// for the class model to say.
func (e ElementType) fit(v Value) (Value, bool) {
	if e.IsAny() {
		return v, true
	}
	if t := contract.ValueType(e.Name); t != contract.TypeObject && slices.Contains(builtins, t) {
		return Convert(v, t)
	}
	return v, v.Type() == contract.TypeNil || builtinOf(v.Type()) == contract.TypeObject
}

// stride gives how many numbers make one item of a Floats.
func stride(kind contract.ValueType) int {
	return max(1, contract.ValueForms[contract.ValueForms[kind].Element].Width)
}

// isWide reports whether the numbers of a Tuple or a Floats keep more than a 32-bit float would.
func isWide(kind contract.ValueType) bool {
	return kind == contract.TypePackedFloat64Array || contract.ValueForms[kind].Integer
}

// Convert gives v as a value of another type, where nothing is lost.
func Convert(v Value, to contract.ValueType) (Value, bool) {
	if v.Type() == to {
		return v, true
	}
	switch v := v.(type) {
	case Int:
		if x := float64(v); to == contract.TypeFloat && x < 1<<63 && Int(x) == v {
			return Float(x), true
		}
	case String:
		if to == contract.TypeStringName {
			return StringName(v), true
		}
		if to == contract.TypeNodePath {
			return NodePath(v), true
		}
	}
	return nil, false
}

// Zero gives what a variable of the type starts as: null for objects, the identity for transforms.
func Zero(t contract.ValueType) Value {
	switch t {
	case contract.TypeBool:
		return Bool(false)
	case contract.TypeInt:
		return Int(0)
	case contract.TypeFloat:
		return Float(0)
	case contract.TypeString:
		return String("")
	case contract.TypeStringName:
		return StringName("")
	case contract.TypeNodePath:
		return NodePath("")
	case contract.TypeArray:
		return Array{}
	case contract.TypeDictionary:
		return Dictionary{}
	case contract.TypePackedByteArray:
		return Bytes{}
	case contract.TypePackedStringArray:
		return Strings{}
	case contract.TypePackedInt32Array, contract.TypePackedInt64Array:
		return Ints{Kind: t}
	case contract.TypeRID, contract.TypeCallable, contract.TypeSignal:
		return Unsaved{t}
	}
	switch form := contract.ValueForms[t]; {
	case form.Element != "":
		return Floats{Kind: t}
	case form.Width > 0:
		numbers := make([]float64, form.Width)
		for _, i := range startAtOne[t] {
			numbers[i] = 1
		}
		return Tuple{t, numbers}
	}
	return Nil{}
}

var startAtOne = map[contract.ValueType][]int{
	contract.TypeColor:       {3},
	contract.TypeQuaternion:  {3},
	contract.TypeTransform2D: {0, 3},
	contract.TypeBasis:       {0, 4, 8},
	contract.TypeTransform3D: {0, 4, 8},
	contract.TypeProjection:  {0, 5, 10, 15},
}
