package variant

import (
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-faster/jx"

	"godot-mcp/gen/contract"
)

// builtInScript marks an element type that is a script inside the file, as in Godot's own paths.
const builtInScript = "::"

// JSON writes v as a tagged value. The caller maps each ExtRef to a Resource first; one that is
// left, as in a file that lacks its ext_resource, shows as its text.
func JSON(v Value) []byte {
	var w jsonWriter
	w.tagged(v)
	return w.Buf
}

type jsonWriter struct{ jx.Writer }

func (w *jsonWriter) string(text string) { w.Str(strings.ToValidUTF8(text, "\uFFFD")) }

func (w *jsonWriter) tagged(v Value) {
	w.RawStr(`{"type":`)
	w.Str(string(v.Type()))
	switch v := v.(type) {
	case Array:
		w.elementType(elementTypeField, v.Element)
	case Dictionary:
		w.elementType(keyTypeField, v.Key)
		w.elementType(valueTypeField, v.Element)
	}
	w.RawStr(`,"value":`)
	w.payload(v)
	w.ObjEnd()
}

func (w *jsonWriter) elementType(field string, e ElementType) {
	if e.IsAny() {
		return
	}
	w.Comma()
	w.FieldStart(field)
	switch script := e.Script.(type) {
	case nil:
		w.string(e.Name)
	case SubRef:
		w.string(builtInScript + string(script))
	default:
		w.payload(script)
	}
}

func (w *jsonWriter) payload(v Value) {
	switch v := v.(type) {
	case Bool:
		w.Bool(bool(v))
	case Int:
		w.int(int64(v))
	case Float:
		w.float(float64(v), 64)
	case String:
		w.string(string(v))
	case StringName:
		w.string(string(v))
	case NodePath:
		w.string(string(v))
	case Constant:
		w.string(string(v))
	case Resource:
		w.string(string(v))
	case Node:
		w.string(string(v))
	case ExtRef:
		w.string(Text(v, Style{}))
	case SubRef:
		w.RawStr(`{"id":`)
		w.string(string(v))
		w.ObjEnd()
	case Tuple:
		w.numbers(v.Kind, v.Numbers)
	case Floats:
		w.floats(v)
	case Ints:
		jsonList(w, v.Numbers, w.int)
	case Strings:
		jsonList(w, v, w.string)
	case Bytes:
		w.Buf = append(base64.StdEncoding.AppendEncode(append(w.Buf, '"'), v), '"')
	case Array:
		jsonList(w, v.Items, w.tagged)
	case Dictionary:
		jsonList(w, v.Pairs, w.pair)
	case Object:
		w.object(v.Class, v.Properties)
	case NewResource:
		w.object(v.Class, v.Properties)
	default:
		w.Null()
	}
}

func jsonList[T any](w *jsonWriter, items []T, write func(T)) {
	w.ArrStart()
	for i, item := range items {
		if i > 0 {
			w.Comma()
		}
		write(item)
	}
	w.ArrEnd()
}

func (w *jsonWriter) int(n int64) {
	if n > largestExactInt || n < -largestExactInt {
		w.Str(strconv.FormatInt(n, 10))
		return
	}
	w.Int64(n)
}

func (w *jsonWriter) float(x float64, bitSize int) {
	if bitSize == 32 {
		x = single(x)
	}
	switch size := math.Abs(x); {
	case x == 0:
		w.RawStr("0")
	case math.IsNaN(x) || math.IsInf(x, 0):
		w.ByteStr(appendFloat(nil, x, bitSize, Style{Format: 4}))
	case size < 1e-6 || size > largestExactInt:
		w.Buf = strconv.AppendFloat(w.Buf, x, 'e', -1, bitSize)
	case x == math.Trunc(x):
		w.Int64(int64(x))
	default:
		w.Buf = strconv.AppendFloat(w.Buf, x, 'f', -1, bitSize)
	}
}

func (w *jsonWriter) numbers(kind contract.ValueType, numbers []float64) {
	bitSize := 32
	if isWide(kind) {
		bitSize = 64
	}
	jsonList(w, numbers, func(x float64) { w.float(x, bitSize) })
}

func (w *jsonWriter) floats(v Floats) {
	width := stride(v.Kind)
	if width == 1 {
		w.numbers(v.Kind, v.Numbers)
		return
	}
	jsonList(w, slices.Collect(slices.Chunk(v.Numbers, width)), func(item []float64) { w.numbers(v.Kind, item) })
}

func (w *jsonWriter) pair(pair Pair) {
	w.RawStr(`{"key":`)
	w.tagged(pair.Key)
	w.RawStr(`,"value":`)
	w.tagged(pair.Value)
	w.ObjEnd()
}

func (w *jsonWriter) object(class string, properties []Field) {
	w.RawStr(`{"class":`)
	w.string(class)
	w.RawStr(`,"properties":{`)
	for i, field := range properties {
		if i > 0 {
			w.Comma()
		}
		w.string(field.Name)
		w.RawStr(":")
		w.tagged(field.Value)
	}
	w.RawStr("}}")
}
