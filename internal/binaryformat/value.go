package binaryformat

import (
	"math"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// A value starts with a tag. These are not the numbers of Variant.Type.
const (
	tagNil        = 1
	tagBool       = 2
	tagInt32      = 3
	tagReal       = 4
	tagString     = 5
	tagNodePath   = 22
	tagRID        = 23
	tagObject     = 24
	tagDictionary = 26
	tagArray      = 30
	tagBytes      = 31
	tagInt32s     = 32
	tagStrings    = 34
	tagInt64      = 40
	tagFloat64    = 41
	tagCallable   = 42
	tagSignal     = 43
	tagStringName = 44
	tagInt64s     = 48
)

// numberLists has the remaining tags, whose values are a fixed or a counted run of numbers.
var numberLists = [...]contract.ValueType{
	10: contract.TypeVector2, 11: contract.TypeRect2, 12: contract.TypeVector3, 13: contract.TypePlane,
	14: contract.TypeQuaternion, 15: contract.TypeAABB, 16: contract.TypeBasis, 17: contract.TypeTransform3D,
	18: contract.TypeTransform2D, 20: contract.TypeColor, 33: contract.TypePackedFloat32Array,
	35: contract.TypePackedVector3Array, 36: contract.TypePackedColorArray, 37: contract.TypePackedVector2Array,
	45: contract.TypeVector2i, 46: contract.TypeRect2i, 47: contract.TypeVector3i,
	49: contract.TypePackedFloat64Array, 50: contract.TypeVector4, 51: contract.TypeVector4i,
	52: contract.TypeProjection, 53: contract.TypePackedVector4Array,
}

// The kinds of object.
const (
	objectNull     = 0
	objectInternal = 2
	objectExternal = 3
)

// topBit marks a name that is spelt out, and in old files a shared container.
const topBit = 1 << 31

func (d *decoder) value() variant.Value {
	switch tag := d.uint32(); tag {
	case tagNil:
		return variant.Nil{}
	case tagBool:
		return variant.Bool(d.uint32() != 0)
	case tagInt32:
		return variant.Int(int32(d.uint32()))
	case tagInt64:
		return variant.Int(d.uint64())
	case tagReal:
		return variant.Float(d.float(d.realBytes))
	case tagFloat64:
		return variant.Float(d.float(8))
	case tagString:
		return variant.String(d.string())
	case tagStringName:
		return variant.StringName(d.string())
	case tagNodePath:
		return d.nodePath()
	case tagRID:
		d.uint32()
		return variant.Unsaved{Kind: contract.TypeRID}
	case tagCallable:
		return variant.Unsaved{Kind: contract.TypeCallable}
	case tagSignal:
		return variant.Unsaved{Kind: contract.TypeSignal}
	case tagObject:
		return d.object()
	case tagArray:
		return variant.Array{Items: container(d, 4, d.value)}
	case tagDictionary:
		return variant.Dictionary{Pairs: container(d, 4+4, d.pair)}
	case tagBytes:
		data := d.take(d.count(1))
		d.take(-len(data) & 3) // Padding to a multiple of four.
		return variant.Bytes(data)
	case tagStrings:
		return variant.Strings(list(&d.reader, d.count(4), d.string))
	case tagInt32s:
		numbers := list(&d.reader, d.count(4), func() int64 { return int64(int32(d.uint32())) })
		return variant.Ints{Kind: contract.TypePackedInt32Array, Numbers: numbers}
	case tagInt64s:
		numbers := list(&d.reader, d.count(8), func() int64 { return int64(d.uint64()) })
		return variant.Ints{Kind: contract.TypePackedInt64Array, Numbers: numbers}
	default:
		if tag < uint32(len(numberLists)) && numberLists[tag] != "" {
			return d.numbers(numberLists[tag])
		}
		d.damaged("the value before byte %d has the unknown type %d", d.at, tag)
		return variant.Nil{}
	}
}

func (d *decoder) pair() variant.Pair { return variant.Pair{Key: d.value(), Value: d.value()} }

func container[T any](d *decoder, leastBytes int, read func() T) []T {
	if d.depth++; d.depth > contract.MaxValueDepth {
		d.fail(fault.Invalid("a value in the binary resource is nested deeper than the limit of %d", contract.MaxValueDepth).Next("Flatten it."))
	}
	items := list(&d.reader, d.fitting(d.uint32()&^topBit, leastBytes), read)
	d.depth--
	return items
}

func (r *reader) float(size int) float64 {
	if size == 8 {
		return math.Float64frombits(r.uint64())
	}
	return float64(math.Float32frombits(r.uint32()))
}

func (r *reader) numbers(kind contract.ValueType) variant.Value {
	size := r.realBytes
	switch kind {
	case contract.TypeColor, contract.TypePackedColorArray, contract.TypePackedFloat32Array:
		size = 4
	case contract.TypePackedFloat64Array:
		size = 8
	}
	float := func() float64 { return r.float(size) }
	switch form := contract.ValueForms[kind]; {
	case form.Integer:
		return variant.Tuple{Kind: kind, Numbers: list(r, form.Width, func() float64 { return float64(int32(r.uint32())) })}
	case form.Element == "":
		return variant.Tuple{Kind: kind, Numbers: list(r, form.Width, float)}
	default:
		width := max(1, contract.ValueForms[form.Element].Width)
		return variant.Floats{Kind: kind, Numbers: list(r, width*r.count(width*size), float)}
	}
}

// name reads an index into the table of names, or a name that is spelt out.
func (d *decoder) name() string {
	index := d.uint32()
	if index&topBit != 0 {
		return d.stringOf(index &^ topBit)
	}
	return item(&d.reader, d.nameTable, int(index), "name")
}

func (d *decoder) nodePath() variant.NodePath {
	const absolute = 1 << 15
	part := func() string {
		name := d.name()
		d.spend(len(name))
		return name
	}
	names, subnames := d.uint16(), d.uint16()
	parts := [2][]string{list(&d.reader, int(names), part), list(&d.reader, int(subnames&^absolute), part)}
	if d.err != nil {
		return ""
	}
	path := strings.Join(parts[0], "/")
	if subnames&absolute != 0 {
		path = "/" + path
	}
	if len(parts[1]) > 0 {
		path += ":" + strings.Join(parts[1], ":")
	}
	return variant.NodePath(path)
}

func (d *decoder) object() variant.Value {
	switch kind := d.uint32(); kind {
	case objectNull:
	case objectInternal:
		index := int(d.uint32())
		if index == len(d.resources)-1 { // Godot loads a reference to the file's own resource as null.
			break
		}
		id := item(&d.reader, d.resources, index, "sub-resource").id
		d.spend(len(id))
		return variant.SubRef(id)
	case objectExternal:
		index := int(d.uint32())
		item(&d.reader, d.header.Dependencies, index, "external resource")
		return variant.ExtRef(externalID(index))
	default:
		d.damaged("the object before byte %d has the unknown kind %d", d.at, kind)
	}
	return variant.Nil{}
}

// item looks up an index that the file gave.
func item[T any](r *reader, table []T, index int, what string) (found T) {
	if index < 0 || index >= len(table) {
		r.damaged("it refers to %s %d of %d", what, index, len(table))
		return found
	}
	return table[index]
}
