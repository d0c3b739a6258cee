package specgen

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
)

// object is a JSON object that keeps its keys in order and knows where it was written. Its
// readers accept nil, so that a chain of them needs one check at the end.
type object struct {
	keys   []string
	values map[string]any
	place  string
}

// obj builds an object from alternating keys and values.
func obj(pairs ...any) *object {
	o := &object{values: map[string]any{}}
	for pair := range slices.Chunk(pairs, 2) {
		o.set(pair[0].(string), pair[1])
	}
	return o
}

func (o *object) get(key string) any {
	if o == nil {
		return nil
	}
	return o.values[key]
}

func (o *object) has(key string) bool { return o != nil && slices.Contains(o.keys, key) }

// at follows a chain of keys.
func (o *object) at(keys ...string) *object {
	for _, key := range keys {
		o, _ = o.get(key).(*object)
	}
	return o
}

func field[T any](o *object, key string) T {
	value, _ := o.get(key).(T)
	return value
}

func (o *object) text(key string) string { return field[string](o, key) }
func (o *object) list(key string) []any  { return field[[]any](o, key) }

func (o *object) set(key string, value any) {
	if !o.has(key) {
		o.keys = append(o.keys, key)
	}
	o.values[key] = value
}

func (o *object) remove(keys ...string) {
	for _, key := range keys {
		delete(o.values, key)
	}
	o.keys = slices.DeleteFunc(o.keys, func(key string) bool { return slices.Contains(keys, key) })
}

// children yields the values that are objects.
func (o *object) children() iter.Seq2[string, *object] {
	return func(yield func(string, *object) bool) {
		if o == nil {
			return
		}
		for _, key := range slices.Clone(o.keys) {
			if child := o.at(key); child != nil && !yield(key, child) {
				return
			}
		}
	}
}

func (o *object) clone() *object { return cloneValue(o).(*object) }

func cloneValue(value any) any {
	switch value := value.(type) {
	case *object:
		copied := obj()
		copied.place = value.place
		for _, key := range value.keys {
			copied.set(key, cloneValue(value.values[key]))
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = cloneValue(item)
		}
		return copied
	}
	return value
}

func (o *object) errorf(format string, args ...any) error {
	return fmt.Errorf("spec/%s: %s", o.place, fmt.Sprintf(format, args...))
}

// MarshalJSON keeps the order of the keys.
func (o *object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, key := range o.keys {
		if i > 0 {
			out = append(out, ',')
		}
		out = fmt.Appendf(out, "%s:%s", compact(key), compact(o.values[key]))
	}
	return append(out, '}'), nil
}

func compact(value any) string { return string(bytes.TrimSpace(encode(value, ""))) }

func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // Everything here was decoded from YAML scalars.
	}
	return out.Bytes()
}
