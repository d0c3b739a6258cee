package variant

// These read a value that comes from a file, and so may be of any type or missing.

// TextOf gives the text of a String, a StringName or a NodePath, and "" for any other value.
func TextOf(v Value) string {
	if path, ok := v.(NodePath); ok {
		return string(path)
	}
	text, _ := keyText(v)
	return text
}

// NumberOf gives an Int or a Float as a float, and 0 for any other value.
func NumberOf(v Value) float64 {
	switch v := v.(type) {
	case Float:
		return float64(v)
	case Int:
		return float64(v)
	}
	return 0
}

// ItemsOf gives the items of an Array, and none for any other value.
func ItemsOf(v Value) []Value {
	array, _ := v.(Array)
	return array.Items
}

// PairsOf gives the pairs of a Dictionary, and none for any other value.
func PairsOf(v Value) []Pair {
	dictionary, _ := v.(Dictionary)
	return dictionary.Pairs
}

// At gives what a Dictionary holds under a name, or nil.
func At(dictionary Value, name string) Value {
	for _, pair := range PairsOf(dictionary) {
		if text, ok := keyText(pair.Key); ok && text == name {
			return pair.Value
		}
	}
	return nil
}

// ByName indexes fields. Of a repeated name the last counts.
func ByName(fields []Field) map[string]Value {
	values := make(map[string]Value, len(fields))
	for _, field := range fields {
		values[field.Name] = field.Value
	}
	return values
}
