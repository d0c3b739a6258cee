package variant

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-faster/jx"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

const (
	elementTypeField = "elementType"
	keyTypeField     = "keyType"
	valueTypeField   = "valueType"
)

// FromJSON reads a tagged value. The error is an invalid_input that says where the value is wrong
// and shows the right form.
func FromJSON(raw []byte) (Value, error) {
	r := jsonReader{in: jx.DecodeBytes(raw)}
	v := r.tagged()
	if r.err == nil && !errors.Is(r.in.Skip(), io.EOF) {
		r.fail("more text follows the value")
	}
	if r.err != nil {
		return nil, r.err
	}
	return v, nil
}

// jsonReader decodes in one pass, and keeps its first error.
type jsonReader struct {
	in *jx.Decoder
	// kind is the type being read, whose form an error shows.
	kind  contract.ValueType
	path  []step
	depth int
	err   *fault.Error
}

// step is a field, or with no name an index.
type step struct {
	name  string
	index int
}

func (r *jsonReader) within(s step, read func()) {
	r.path = append(r.path, s)
	read()
	r.path = r.path[:len(r.path)-1]
}

func (r *jsonReader) fail(format string, args ...any) {
	if r.err != nil {
		return
	}
	var place strings.Builder
	for _, s := range r.path {
		if s.name == "" {
			fmt.Fprintf(&place, "[%d]", s.index)
		} else {
			fmt.Fprintf(&place, ".%.60s", s.name)
		}
	}
	if place.Len() > 0 {
		place.WriteString(": ")
	}
	r.err = fault.Invalid("%s%s", strings.TrimPrefix(place.String(), "."), fmt.Sprintf(format, args...))
	if r.kind == "" {
		r.err = r.err.Next("A value is tagged with its type, as in %s.", contract.ValueForms[contract.TypeVector2].Example)
	} else {
		r.err = r.err.Next("The form of %s is %s.", r.kind, contract.ValueForms[r.kind].Example)
	}
}

func (r *jsonReader) check(err error) {
	if err != nil {
		r.fail("this is not valid JSON, or is nested far past the limit of %d", contract.MaxValueDepth)
	}
}

func (r *jsonReader) raw() []byte {
	raw, err := r.in.Raw()
	r.check(err)
	return bytes.TrimSpace(raw)
}

// is reports whether the next JSON value is of the type, and fails if not.
func (r *jsonReader) is(t jx.Type, wanted string) bool {
	if r.err == nil && r.in.Next() != t {
		r.fail("expected %s, but got %.60s", wanted, r.raw())
	}
	return r.err == nil
}

func (r *jsonReader) stop() error {
	if r.err != nil {
		return r.err
	}
	return nil
}

func (r *jsonReader) list(wanted string, item func()) {
	if !r.is(jx.Array, wanted) {
		return
	}
	index := 0
	r.check(r.in.Arr(func(*jx.Decoder) error {
		r.within(step{index: index}, item)
		index++
		return r.stop()
	}))
}

func (r *jsonReader) fields(wanted string, field func(name string)) {
	if !r.is(jx.Object, wanted) {
		return
	}
	seen := map[string]bool{}
	r.check(r.in.Obj(func(_ *jx.Decoder, name string) error {
		if name == "" || seen[name] {
			r.fail("the field name %.60q is empty or given twice", name)
		} else {
			seen[name] = true
			r.within(step{name: name}, func() { field(r.storable(name)) })
		}
		return r.stop()
	}))
}

func (r *jsonReader) text() string {
	if !r.is(jx.String, "a string") {
		return ""
	}
	text, err := r.in.Str()
	r.check(err)
	return r.storable(text)
}

func (r *jsonReader) storable(text string) string {
	if strings.IndexByte(text, 0) >= 0 {
		r.fail("Godot's strings cannot hold a NUL character")
	} else if !utf8.ValidString(text) {
		r.fail("the text is not valid UTF-8")
	}
	return text
}

func (r *jsonReader) nonEmptyText() string {
	text := r.text()
	if text == "" {
		r.fail("the text is empty; no value is written as %s", contract.ValueForms[contract.TypeNil].Example)
	}
	return text
}

func (r *jsonReader) tagged() (v Value) {
	outer := r.kind
	r.kind = ""
	defer func() { r.kind = outer }()
	var early []byte
	var types containerTypes
	r.fields(`an object with "type" and "value"`, func(name string) {
		switch {
		case name == "type":
			r.kind = r.typeName()
		case name == "value" && r.kind == "":
			early = r.raw()
		case name == "value":
			v = r.payload()
		case name == elementTypeField:
			types.element = r.elementType()
		case name == keyTypeField:
			types.key = r.elementType()
		case name == valueTypeField:
			types.value = r.elementType()
		default:
			r.fail("a tagged value has no such field")
		}
	})
	switch {
	case r.kind == "":
		r.fail(`"type" is missing`)
	case early != nil && r.err == nil:
		rest := r.in
		r.in = jx.DecodeBytes(early)
		r.within(step{name: "value"}, func() { v = r.payload() })
		r.in = rest
	case v == nil && holdsNothing(r.kind):
		v = Zero(r.kind)
	case v == nil:
		r.fail(`"value" is missing`)
	}
	if r.err != nil {
		return Nil{}
	}
	return r.typed(v, types)
}

func holdsNothing(t contract.ValueType) bool {
	return t == contract.TypeNil || t == contract.TypeRID || t == contract.TypeCallable || t == contract.TypeSignal
}

func (r *jsonReader) typeName() contract.ValueType {
	name := r.text()
	if _, known := contract.ValueForms[contract.ValueType(name)]; !known && r.err == nil {
		names := make([]string, len(contract.ValueTypes))
		for i, t := range contract.ValueTypes {
			names[i] = string(t)
		}
		r.fail("there is no type %.60q", name)
		r.err = r.err.Suggest(name, names)
	}
	return contract.ValueType(name)
}

func (r *jsonReader) payload() Value {
	if holdsNothing(r.kind) {
		if r.is(jx.Null, "null") {
			r.check(r.in.Null())
		}
		return Zero(r.kind)
	}
	switch r.kind {
	case contract.TypeBool:
		return Bool(r.is(jx.Bool, "true or false") && string(r.raw()) == "true")
	case contract.TypeInt:
		return r.intOrConstant()
	case contract.TypeFloat:
		return Float(r.float(64))
	case contract.TypeString:
		return String(r.text())
	case contract.TypeStringName:
		return StringName(r.text())
	case contract.TypeNodePath:
		return NodePath(r.text())
	case contract.TypeResource:
		return Resource(r.nonEmptyText())
	case contract.TypeNode:
		return Node(r.nonEmptyText())
	case contract.TypeArray, contract.TypeDictionary, contract.TypeObject, contract.TypeSubResource:
		return r.container()
	case contract.TypePackedByteArray:
		return r.bytes()
	case contract.TypePackedStringArray:
		var texts Strings
		r.list("a list of strings", func() { texts = append(texts, r.text()) })
		return texts
	case contract.TypePackedInt32Array:
		return r.ints(32)
	case contract.TypePackedInt64Array:
		return r.ints(64)
	}
	if form := contract.ValueForms[r.kind]; form.Width > 0 {
		return Tuple{r.kind, r.tuple(nil, r.kind)}
	}
	return r.floats()
}

func (r *jsonReader) bytes() (data Bytes) {
	if r.in.Next() == jx.Array {
		r.list("a list of bytes", func() {
			n := r.int(64)
			if n < 0 || n > 255 {
				r.fail("%d is not a byte, from 0 to 255", n)
			}
			data = append(data, byte(n))
		})
		return data
	}
	data, err := base64.StdEncoding.DecodeString(r.text())
	if err != nil {
		r.fail("the text is not base64")
	}
	return data
}
