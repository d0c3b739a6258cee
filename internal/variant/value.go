// Package variant models Godot's values, and converts them from and to Godot's text form and the
// contract's tagged JSON.
package variant

import "godot-mcp/gen/contract"

// Value is one of the types of this file.
type Value interface {
	Type() contract.ValueType
}

type (
	// Nil is null.
	Nil struct{}
	// Bool is true or false.
	Bool bool
	// Int is a 64-bit integer.
	Int int64
	// Float is a 64-bit float.
	Float float64
	// String is text.
	String string
	// StringName is interned text.
	StringName string
	// NodePath is a path from one node to another, with an optional property part.
	NodePath string
	// Constant is an int given by an enum constant's name. Only a class model can resolve it.
	Constant string
)

// Tuple is a fixed list of numbers: a vector, a rectangle, a transform or a colour.
type Tuple struct {
	Kind    contract.ValueType
	Numbers []float64
}

// ElementType constrains a container's items. The zero value allows any.
type ElementType struct {
	// Name is a built-in type or a class.
	Name string
	// Script is an ExtRef, a SubRef or a Resource, when a script is the type.
	Script Value
}

// Array is a list of values.
type Array struct {
	Element ElementType
	Items   []Value
}

// Pair is one entry of a Dictionary.
type Pair struct{ Key, Value Value }

// Dictionary maps values to values.
type Dictionary struct {
	Key, Element ElementType
	Pairs        []Pair
}

type (
	// Bytes is a PackedByteArray.
	Bytes []byte
	// Strings is a PackedStringArray.
	Strings []string
)

// Ints is a PackedInt32Array or a PackedInt64Array.
type Ints struct {
	Kind    contract.ValueType
	Numbers []int64
}

// Floats is a packed array of floats, vectors or colours, laid out flat.
type Floats struct {
	Kind    contract.ValueType
	Numbers []float64
}

// Field is a named value.
type Field struct {
	Name  string
	Value Value
}

type (
	// Resource names a file by its path or its UID.
	Resource string
	// ExtRef is ExtResource("id"), which means something only inside one file.
	ExtRef string
	// SubRef is SubResource("id").
	SubRef string
	// Node is an exported reference to a node, by its path.
	Node string
)

// NewResource is a sub-resource that is not in a file yet.
type NewResource struct {
	Class      string
	Properties []Field
}

// Object is an object written inline, as the input events of project.godot are.
type Object struct {
	Class      string
	Properties []Field
}

// Unsaved is an RID, a Callable or a Signal, of which Godot saves only the type.
type Unsaved struct{ Kind contract.ValueType }

func (Nil) Type() contract.ValueType         { return contract.TypeNil }
func (Bool) Type() contract.ValueType        { return contract.TypeBool }
func (Int) Type() contract.ValueType         { return contract.TypeInt }
func (Constant) Type() contract.ValueType    { return contract.TypeInt }
func (Float) Type() contract.ValueType       { return contract.TypeFloat }
func (String) Type() contract.ValueType      { return contract.TypeString }
func (StringName) Type() contract.ValueType  { return contract.TypeStringName }
func (NodePath) Type() contract.ValueType    { return contract.TypeNodePath }
func (v Tuple) Type() contract.ValueType     { return v.Kind }
func (Array) Type() contract.ValueType       { return contract.TypeArray }
func (Dictionary) Type() contract.ValueType  { return contract.TypeDictionary }
func (Bytes) Type() contract.ValueType       { return contract.TypePackedByteArray }
func (Strings) Type() contract.ValueType     { return contract.TypePackedStringArray }
func (v Ints) Type() contract.ValueType      { return v.Kind }
func (v Floats) Type() contract.ValueType    { return v.Kind }
func (Resource) Type() contract.ValueType    { return contract.TypeResource }
func (ExtRef) Type() contract.ValueType      { return contract.TypeResource }
func (SubRef) Type() contract.ValueType      { return contract.TypeSubResource }
func (NewResource) Type() contract.ValueType { return contract.TypeSubResource }
func (Node) Type() contract.ValueType        { return contract.TypeNode }
func (Object) Type() contract.ValueType      { return contract.TypeObject }
func (v Unsaved) Type() contract.ValueType   { return v.Kind }
