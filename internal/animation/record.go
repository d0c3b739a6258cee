package animation

import (
	"slices"

	"godot-mcp/internal/variant"
)

// record is a Dictionary whose keys are names.
type record variant.Dictionary

func recordOf(value variant.Value) record {
	dictionary, _ := value.(variant.Dictionary)
	return record(dictionary)
}

func (r record) get(key string) variant.Value { return variant.At(variant.Dictionary(r), key) }

func (r record) keys() []string {
	keys := make([]string, len(r.Pairs))
	for i, pair := range r.Pairs {
		keys[i] = variant.TextOf(pair.Key)
	}
	return keys
}

// with returns the dictionary with another value under the key, or with none if it is nil.
func (r record) with(key, value variant.Value) variant.Dictionary {
	pairs := slices.DeleteFunc(slices.Clone(r.Pairs), func(pair variant.Pair) bool { return variant.TextOf(pair.Key) == variant.TextOf(key) })
	if value != nil {
		pairs = append(pairs, variant.Pair{Key: key, Value: value})
	}
	return variant.Dictionary{Pairs: pairs}
}

// fields makes a dictionary from names and values in turn.
func fields(namesAndValues ...any) variant.Dictionary {
	var dictionary variant.Dictionary
	for pair := range slices.Chunk(namesAndValues, 2) {
		dictionary.Pairs = append(dictionary.Pairs, variant.Pair{Key: variant.String(pair[0].(string)), Value: pair[1].(variant.Value)})
	}
	return dictionary
}
