package variant

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"

	"godot-mcp/gen/contract"
)

// Style is the form of the file that a value is written into.
type Style struct {
	// Format is the file's format=3 or format=4.
	Format int
	CRLF   bool
}

// Newline gives the file's line end.
func (s Style) Newline() string {
	if s.CRLF {
		return "\r\n"
	}
	return "\n"
}

// Text writes v as Godot 4.6 does, except where Godot would then load something else.
// A Constant or a NewResource has no text: the caller resolves them first.
func Text(v Value, s Style) string {
	w := textWriter{style: s}
	w.value(v)
	return string(w.out)
}

type textWriter struct {
	out   []byte
	style Style
}

func (w *textWriter) write(parts ...string) {
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
}

func (w *textWriter) value(v Value) {
	switch v := v.(type) {
	case Nil:
		w.write("null")
	case Bool:
		w.out = strconv.AppendBool(w.out, bool(v))
	case Int:
		w.int(int64(v))
	case Float:
		w.floatLiteral(float64(v))
	case String:
		w.string(string(v))
	case StringName:
		w.write("&")
		w.name(string(v))
	case NodePath:
		construct(w, contract.TypeNodePath, []string{string(v)}, w.name)
	case Node:
		w.value(NodePath(v))
	case Resource:
		construct(w, contract.TypeResource, []string{string(v)}, w.string)
	case ExtRef:
		construct(w, extResource, []string{string(v)}, w.string)
	case SubRef:
		construct(w, contract.TypeSubResource, []string{string(v)}, w.string)
	case Unsaved:
		w.write(string(v.Kind), "()")
	case Tuple:
		w.numbers(v.Kind, v.Numbers)
	case Floats:
		w.numbers(v.Kind, v.Numbers)
	case Ints:
		construct(w, v.Kind, v.Numbers, w.int)
	case Strings:
		construct(w, v.Type(), v, w.name)
	case Bytes:
		w.bytes(v)
	case Array:
		w.array(v)
	case Dictionary:
		w.dictionary(v)
	case Object:
		w.object(v)
	default:
		panic(fmt.Sprintf("a %T has no text form", v))
	}
}

func construct[T any](w *textWriter, kind contract.ValueType, items []T, write func(T)) {
	w.write(string(kind), "(")
	writeList(w, items, ", ", write)
	w.write(")")
}

func writeList[T any](w *textWriter, items []T, separator string, write func(T)) {
	for i, item := range items {
		if i > 0 {
			w.write(separator)
		}
		write(item)
	}
}

func (w *textWriter) int(n int64) { w.out = strconv.AppendInt(w.out, n, 10) }

func (w *textWriter) float32(x float64) { w.out = appendFloat(w.out, x, 32, w.style) }

func (w *textWriter) float64(x float64) { w.out = appendFloat(w.out, x, printedBits(x), w.style) }

func (w *textWriter) floatLiteral(x float64) {
	start := len(w.out)
	w.float64(x)
	if !bytes.ContainsAny(w.out[start:], ".en") { // The n is that of inf and nan.
		w.write(".0")
	}
}

func (w *textWriter) numbers(kind contract.ValueType, numbers []float64) {
	switch {
	case contract.ValueForms[kind].Integer:
		construct(w, kind, numbers, func(x float64) { w.int(int64(x)) })
	case kind == contract.TypePackedFloat64Array:
		construct(w, kind, numbers, w.float64)
	default:
		construct(w, kind, numbers, w.float32)
	}
}

func (w *textWriter) name(text string) { w.out = appendQuoted(w.out, text, oneLineEscapes) }

func (w *textWriter) string(text string) {
	escapes := multiLineEscapes
	if w.style.CRLF {
		escapes = lineBreakEscapes
	}
	w.out = appendQuoted(w.out, text, escapes)
}

func (w *textWriter) bytes(data Bytes) {
	if w.style.Format < 4 || len(data) == 0 {
		construct(w, data.Type(), data, func(b byte) { w.int(int64(b)) })
		return
	}
	w.write(string(data.Type()), `("`)
	w.out = base64.StdEncoding.AppendEncode(w.out, data)
	w.write(`")`)
}

func (w *textWriter) elementType(e ElementType) {
	if e.Script != nil {
		w.value(e.Script)
		return
	}
	w.write(cmp.Or(e.Name, anyType))
}

func (w *textWriter) array(a Array) {
	if !a.Element.IsAny() {
		w.write("Array[")
		w.elementType(a.Element)
		w.write("](")
		defer w.write(")")
	}
	w.write("[")
	writeList(w, a.Items, ", ", w.value)
	w.write("]")
}

func (w *textWriter) dictionary(d Dictionary) {
	if !d.Key.IsAny() || !d.Element.IsAny() {
		w.write("Dictionary[")
		writeList(w, []ElementType{d.Key, d.Element}, ", ", w.elementType)
		w.write("](")
		defer w.write(")")
	}
	if len(d.Pairs) == 0 {
		w.write("{}")
		return
	}
	newline := w.style.Newline()
	w.write("{", newline)
	writeList(w, sortedPairs(d.Pairs), ","+newline, func(pair Pair) {
		w.value(pair.Key)
		w.write(": ")
		w.value(pair.Value)
	})
	w.write(newline, "}")
}

func (w *textWriter) object(o Object) {
	w.write("Object(", o.Class, ",")
	writeList(w, o.Properties, ",", func(field Field) {
		w.string(field.Name)
		w.write(":")
		w.value(field.Value)
	})
	w.write(")", w.style.Newline())
}

// Godot writes a longer byte array as base64, which needs format 4.
const longestListedBytes = 64

// NeedsFormat4 reports whether Godot would save a file that holds v as format=4.
func NeedsFormat4(v Value) bool {
	inField := func(f Field) bool { return NeedsFormat4(f.Value) }
	switch v := v.(type) {
	case Bytes:
		return len(v) > longestListedBytes
	case Floats:
		return v.Kind == contract.TypePackedVector4Array
	case Array:
		return slices.ContainsFunc(v.Items, NeedsFormat4)
	case Dictionary:
		return slices.ContainsFunc(v.Pairs, func(p Pair) bool { return NeedsFormat4(p.Key) || NeedsFormat4(p.Value) })
	case Object:
		return slices.ContainsFunc(v.Properties, inField)
	case NewResource:
		return slices.ContainsFunc(v.Properties, inField)
	}
	return false
}
