package script

import (
	"math"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

// convert gives the value as a variable of this type would hold it, or nil if that is not known.
func (t dataType) convert(value variant.Value) variant.Value {
	if value == nil || !t.known() {
		return nil
	}
	switch zero := t.zero().(type) {
	case nil:
		return nil
	case variant.Nil:
		if from := value.Type(); t.kind == contract.TypeNil || from == contract.TypeNil || from == contract.TypeResource {
			return value
		}
		return nil
	case variant.Array:
		return t.convertArray(value, zero)
	case variant.Dictionary:
		return t.convertDictionary(value, zero)
	}
	if value.Type() == t.kind {
		return value
	}
	return convertBuiltin(value, t.kind)
}

func (t dataType) convertArray(value variant.Value, result variant.Array) variant.Value {
	array, ok := value.(variant.Array)
	if !ok {
		return nil
	}
	if t.items == nil {
		return array
	}
	for _, item := range array.Items {
		if item = t.items[0].convert(item); item == nil {
			return nil
		}
		result.Items = append(result.Items, item)
	}
	return result
}

func (t dataType) convertDictionary(value variant.Value, result variant.Dictionary) variant.Value {
	dictionary, ok := value.(variant.Dictionary)
	if !ok {
		return nil
	}
	if t.items == nil {
		return dictionary
	}
	for _, pair := range dictionary.Pairs {
		pair = variant.Pair{Key: t.items[0].convert(pair.Key), Value: t.items[1].convert(pair.Value)}
		if pair.Key == nil || pair.Value == nil {
			return nil
		}
		result.Pairs = append(result.Pairs, pair)
	}
	return result
}

// convertBuiltin adds the conversions that lose something, which GDScript makes and variant does not.
func convertBuiltin(value variant.Value, to contract.ValueType) variant.Value {
	switch value := value.(type) {
	case variant.Float:
		if to == contract.TypeInt && math.Abs(float64(value)) < math.MaxInt64 {
			return variant.Int(value)
		}
	case variant.String:
		if to == contract.TypeColor {
			return colorOf(string(value))
		}
	case variant.Tuple:
		if to == value.Kind+"i" || to+"i" == value.Kind {
			return tuple(to, value.Numbers...)
		}
		return nil
	case variant.Array:
		return packed(value, to)
	}
	if converted, ok := variant.Convert(value, to); ok {
		return converted
	}
	return nil
}

func packed(array variant.Array, to contract.ValueType) variant.Value {
	element := dataType{kind: contract.ValueForms[to].Element}
	if to == contract.TypePackedByteArray {
		element.kind = contract.TypeInt
	}
	if !element.known() {
		return nil
	}
	result := variant.Zero(to)
	for _, item := range array.Items {
		if item = element.convert(item); item == nil {
			return nil
		}
		result = appendPacked(result, item)
	}
	return result
}

// appendPacked adds an item that already has the array's element type.
func appendPacked(array, item variant.Value) variant.Value {
	text, _ := item.(variant.String)
	whole, _ := item.(variant.Int)
	switch array := array.(type) {
	case variant.Strings:
		return append(array, string(text))
	case variant.Bytes:
		return append(array, byte(whole))
	case variant.Ints:
		if array.Kind == contract.TypePackedInt32Array {
			whole = variant.Int(int32(whole))
		}
		array.Numbers = append(array.Numbers, int64(whole))
		return array
	case variant.Floats:
		array.Numbers = append(array.Numbers, numbersOf([]variant.Value{item}, item.Type())...)
		return array
	}
	return nil
}

// tuple is nil unless the numbers are as many as the type has. Those of an integer type are cut short.
func tuple(kind contract.ValueType, numbers ...float64) variant.Value {
	form := contract.ValueForms[kind]
	if form.Width == 0 || len(numbers) != form.Width {
		return nil
	}
	if !form.Integer {
		return variant.Tuple{Kind: kind, Numbers: numbers}
	}
	whole := make([]float64, len(numbers))
	for i, number := range numbers {
		if math.IsNaN(number) || number < math.MinInt32 || number > math.MaxInt32 {
			return nil
		}
		whole[i] = float64(int32(number))
	}
	return variant.Tuple{Kind: kind, Numbers: whole}
}

func number(value variant.Value) (float64, bool) {
	switch value := value.(type) {
	case variant.Int:
		return float64(value), true
	case variant.Float:
		return float64(value), true
	}
	return 0, false
}
