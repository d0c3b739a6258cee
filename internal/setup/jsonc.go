package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tailscale/hujson"
)

// jsonc is JSON that may have comments and trailing commas.
type jsonc struct{}

func (jsonc) parse(text []byte) (hujson.Value, *hujson.Object, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	// The parser wants a line end after a last comment, and edits its input.
	root, err := hujson.Parse(slices.Concat(text, []byte("\n")))
	if err != nil {
		return root, nil, err
	}
	root.AfterExtra = root.AfterExtra[:len(root.AfterExtra)-1]
	top, ok := root.Value.(*hujson.Object)
	if !ok {
		return root, nil, errors.New("it does not hold an object")
	}
	return root, top, nil
}

func (j jsonc) decode(text []byte) (values map[string]any, err error) {
	root, _, err := j.parse(text)
	if err != nil {
		return nil, err
	}
	root.AfterExtra = nil
	root.Standardize()
	return values, json.Unmarshal(root.Pack(), &values)
}

func (j jsonc) set(text []byte, path []string, fields []field, newline string) ([]byte, error) {
	root, object, err := j.parse(text)
	if err != nil {
		return nil, err
	}
	step, margin := cmp.Or(indentOf(object), "  "), newline
	for _, key := range path {
		inner, ok := member(object, key, margin, step).Value.(*hujson.Object)
		if !ok {
			return nil, errors.New(key + " is not an object")
		}
		object, margin = inner, margin+step
	}
	for _, field := range slices.Backward(fields) {
		value, err := hujson.Parse([]byte(quote(field.value)))
		if err != nil {
			return nil, err
		}
		member(object, field.name, margin, step).Value = value.Value
	}
	return root.Pack(), nil
}

func indentOf(object *hujson.Object) string {
	if len(object.Members) == 0 {
		return ""
	}
	before := object.Members[0].Name.BeforeExtra
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func indexOf(object *hujson.Object, key string) int {
	return slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return m.Name.Value.(hujson.Literal).String() == key })
}

// member adds a missing key as an empty object. It goes first, where no other line needs a comma.
func member(object *hujson.Object, key, margin, step string) *hujson.Value {
	if i := indexOf(object, key); i >= 0 {
		return &object.Members[i].Value
	}
	if len(object.Members) == 0 && len(object.AfterExtra) == 0 {
		object.AfterExtra = hujson.Extra(margin)
	}
	object.Members = slices.Insert(object.Members, 0, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: hujson.Extra(margin + step), Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: &hujson.Object{}},
	})
	return &object.Members[0].Value
}

func (j jsonc) remove(text []byte, path []string) ([]byte, error) {
	root, object, err := j.parse(text)
	if err != nil {
		return nil, err
	}
	for _, key := range path[:len(path)-1] {
		inner, ok := member(object, key, "", "").Value.(*hujson.Object)
		if !ok {
			return nil, errors.New(key + " is not an object")
		}
		object = inner
	}
	i := indexOf(object, path[len(path)-1])
	if i < 0 {
		return nil, errors.New("the entry is not there")
	}
	gone := object.Members[i]
	object.Members = slices.Delete(object.Members, i, i+1)
	following := &object.AfterExtra
	if i < len(object.Members) {
		following = &object.Members[i].Name.BeforeExtra
	} else if i > 0 && gone.Value.AfterExtra == nil {
		// Anything after the last value would print as a trailing comma.
		last := &object.Members[i-1].Value
		*following, last.AfterExtra = slices.Concat(last.AfterExtra, *following), nil
	}
	// A comment before the entry may be about the line above it.
	if comments := gone.Name.BeforeExtra; len(bytes.TrimSpace(comments)) > 0 {
		if bytes.HasPrefix(bytes.TrimLeft(*following, " \t\r"), []byte("\n")) {
			comments = bytes.TrimRight(comments, " \t\r\n")
		}
		*following = slices.Concat(comments, *following)
	}
	return root.Pack(), nil
}
