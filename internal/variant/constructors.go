package variant

import (
	"encoding/base64"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
)

// extResource is a constructor of the text form only. Its tagged type is Resource.
const extResource contract.ValueType = "ExtResource"

const uidScheme = "uid://"

type constructor struct {
	kind    contract.ValueType
	width   int
	integer bool
}

var olderNames = map[contract.ValueType][]string{
	contract.TypeTransform2D:        {"Matrix32"},
	contract.TypeQuaternion:         {"Quat"},
	contract.TypeAABB:               {"Rect3"},
	contract.TypeBasis:              {"Matrix3"},
	contract.TypeTransform3D:        {"Transform"},
	contract.TypePackedByteArray:    {"PoolByteArray", "ByteArray"},
	contract.TypePackedInt32Array:   {"PackedIntArray", "PoolIntArray", "IntArray"},
	contract.TypePackedFloat32Array: {"PackedRealArray", "PoolRealArray", "FloatArray"},
	contract.TypePackedStringArray:  {"PoolStringArray", "StringArray"},
	contract.TypePackedVector2Array: {"PoolVector2Array", "Vector2Array"},
	contract.TypePackedVector3Array: {"PoolVector3Array", "Vector3Array"},
	contract.TypePackedVector4Array: {"PoolVector4Array", "Vector4Array"},
	contract.TypePackedColorArray:   {"PoolColorArray", "ColorArray"},
}

var constructors = func() map[string]constructor {
	byName := map[string]constructor{string(extResource): {kind: extResource}}
	for kind, form := range contract.ValueForms {
		switch kind {
		case contract.TypeNil, contract.TypeBool, contract.TypeInt, contract.TypeFloat,
			contract.TypeString, contract.TypeStringName, contract.TypeNode:
			continue
		}
		c := constructor{kind, form.Width, form.Integer}
		byName[string(kind)] = c
		for _, name := range olderNames[kind] {
			byName[name] = c
		}
	}
	return byName
}()

// constructed reads what follows a constructor's name.
func (p *parser) constructed(c constructor) Value {
	switch c.kind {
	case contract.TypeArray:
		return p.typedArray()
	case contract.TypeDictionary:
		return p.typedDictionary()
	case contract.TypeObject:
		return p.object()
	}
	p.expect('(')
	v := p.arguments(c)
	p.expect(')')
	return v
}

func (p *parser) arguments(c constructor) Value {
	if c.width > 0 {
		return p.tuple(c)
	}
	switch c.kind {
	case extResource:
		return built(p, ExtRef(p.resourceID()))
	case contract.TypeSubResource:
		return built(p, SubRef(p.resourceID()))
	case contract.TypeResource:
		return built(p, Resource(p.resourcePath()))
	case contract.TypeNodePath:
		return built(p, NodePath(p.text()))
	case contract.TypeRID, contract.TypeCallable, contract.TypeSignal:
		if c.kind == contract.TypeRID && p.peek() != ')' {
			p.number()
		}
		return built(p, Unsaved{c.kind})
	case contract.TypePackedStringArray:
		return built(p, p.strings())
	case contract.TypePackedByteArray:
		return built(p, p.bytes())
	case contract.TypePackedInt32Array:
		numbers, _ := readNumbers(p, 0, func(n numeral) int64 { return int64(int32(n.int())) })
		return built(p, Ints{c.kind, numbers})
	case contract.TypePackedInt64Array:
		numbers, _ := readNumbers(p, 0, numeral.int)
		return built(p, Ints{c.kind, numbers})
	}
	numbers, _ := readNumbers(p, 0, numeral.float)
	if !p.build {
		return nil
	}
	// Godot drops numbers that do not fill the last item.
	return Floats{c.kind, numbers[:len(numbers)-len(numbers)%stride(c.kind)]}
}

// readNumbers reads up to a closing bracket. Here no comma may follow the last item. It counts
// them if it is told how many to expect.
func readNumbers[T any](p *parser, expected int, convert func(numeral) T) (numbers []T, count int) {
	if p.build {
		numbers = make([]T, 0, expected)
	}
	more := p.peek() != ')'
	if !p.build && expected == 0 {
		p.skimNumbers()
	}
	for ; more; more = p.accept(',') {
		if p.at < len(p.src) && p.src[p.at] == ' ' {
			p.at++
		}
		n := p.number()
		if count++; p.build {
			numbers = append(numbers, convert(n))
		}
	}
	return numbers, count
}

func (p *parser) tuple(c constructor) Value {
	convert := numeral.float
	if c.integer {
		convert = func(n numeral) float64 { return float64(int32(n.int())) }
	}
	numbers, count := readNumbers(p, c.width, convert)
	if count != c.width && p.peek() == ')' {
		p.fail("%s takes %d numbers, not %d", c.kind, c.width, count)
	}
	return built(p, Tuple{c.kind, numbers})
}

// resourceID reads an id, which older files give as a number.
func (p *parser) resourceID() string {
	if p.peek() == '"' {
		return p.text()
	}
	if n := p.number(); p.build {
		return strconv.FormatInt(n.int(), 10)
	}
	return ""
}

// resourcePath reads a path, a UID or both, and prefers the path.
func (p *parser) resourcePath() string {
	path := p.text()
	if p.accept(',') {
		if second := p.text(); strings.HasPrefix(path, uidScheme) {
			return second
		}
	}
	return path
}

func (p *parser) strings() (texts Strings) {
	for p.peek() != ')' {
		if texts = collect(p, texts, p.text()); !p.accept(',') {
			break
		}
	}
	return texts
}

func (p *parser) bytes() (data Bytes) {
	if p.peek() != '"' {
		data, _ = readNumbers(p, 0, func(n numeral) byte { return byte(n.int()) })
		return data
	}
	start := p.at
	encoded := p.quoted()
	if p.err == nil && !isBase64(encoded) {
		p.at = start
		p.fail("the text of a %s is not base64", contract.TypePackedByteArray)
	}
	if p.build {
		data, _ = base64.StdEncoding.DecodeString(encoded)
	}
	return data
}

var base64Digits = func() (digits [256]bool) {
	for _, c := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") {
		digits[c] = true
	}
	return digits
}()

// isBase64 accepts what base64.StdEncoding does, with no buffer to decode into.
func isBase64(text string) bool {
	digits := strings.TrimRight(text, "=\r\n")
	padding := strings.Count(text[len(digits):], "=")
	count := len(digits) + padding
	for i := range len(digits) {
		if c := digits[i]; !base64Digits[c] {
			if c != '\r' && c != '\n' {
				return false
			}
			count--
		}
	}
	return padding <= 2 && count%4 == 0
}
