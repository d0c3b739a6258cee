package script

import (
	"math"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/variant"
)

var mathConstants = map[string]float64{"PI": math.Pi, "TAU": 2 * math.Pi, "INF": math.Inf(1), "NAN": math.NaN()}

// mathFunctions are those whose result is the same on every machine.
var mathFunctions = map[string]func(float64) float64{
	"deg_to_rad": func(degrees float64) float64 { return degrees * (float64(math.Pi) / 180) },
	"rad_to_deg": func(radians float64) float64 { return radians * (180 / float64(math.Pi)) },
	"sqrt":       math.Sqrt,
}

var directions = map[int]map[string][]float64{
	2: {"LEFT": {-1, 0}, "RIGHT": {1, 0}, "UP": {0, -1}, "DOWN": {0, 1}},
	3: {
		"LEFT": {-1, 0, 0}, "RIGHT": {1, 0, 0}, "UP": {0, 1, 0}, "DOWN": {0, -1, 0}, "FORWARD": {0, 0, -1}, "BACK": {0, 0, 1},
		"MODEL_LEFT": {1, 0, 0}, "MODEL_RIGHT": {-1, 0, 0}, "MODEL_TOP": {0, 1, 0}, "MODEL_BOTTOM": {0, -1, 0},
		"MODEL_FRONT": {0, 0, 1}, "MODEL_REAR": {0, 0, -1},
	},
}

var (
	uniformVectors = map[string]float64{"ZERO": 0, "ONE": 1, "INF": math.Inf(1), "MIN": math.MinInt32, "MAX": math.MaxInt32}
	axes           = []classdb.EnumValue{{Name: "AXIS_X"}, {Name: "AXIS_Y", Value: 1}, {Name: "AXIS_Z", Value: 2}, {Name: "AXIS_W", Value: 3}}
)

func isVector(kind contract.ValueType) bool { return strings.HasPrefix(string(kind), "Vector") }

// builtinMember gives a constant such as Vector2.ZERO or Color.RED, or the enum of a vector's axes.
func builtinMember(kind contract.ValueType, name string) meaning {
	width := contract.ValueForms[kind].Width
	switch {
	case kind == contract.TypeColor:
		return constant(namedColor(name))
	case name == "IDENTITY" && width > 0:
		return constant(variant.Zero(kind))
	case !isVector(kind):
		return meaning{}
	case name == "Axis":
		return enumOf(axes[:width]).asMeaning()
	case strings.HasPrefix(name, "AXIS_"):
		return enumOf(axes[:width]).member(name)
	}
	if number, ok := uniformVectors[name]; ok {
		return constant(tuple(kind, slices.Repeat([]float64{number}, width)...))
	}
	return constant(tuple(kind, directions[width][name]...))
}

// builder gives the result type of a constructor or a global function, and the way to its value,
// which is nil where it cannot be worked out.
func builder(name string) (dataType, func(arguments []variant.Value) variant.Value) {
	if result, ok := builtinType(name); ok {
		return result, result.construct
	}
	if name == "Color8" {
		return dataType{kind: contract.TypeColor}, color8
	}
	function := mathFunctions[name]
	if function == nil {
		return dataType{}, nil
	}
	return dataType{kind: contract.TypeFloat}, func(arguments []variant.Value) variant.Value {
		if given := numbersOf(arguments, ""); len(given) == 1 {
			return variant.Float(function(given[0]))
		}
		return nil
	}
}

func (t dataType) construct(arguments []variant.Value) variant.Value {
	switch {
	case len(arguments) == 0:
		return t.zero()
	case len(arguments) == 1:
		return t.convert(arguments[0])
	case t.kind == contract.TypeColor:
		return color(arguments)
	}
	return tuple(t.kind, numbersOf(arguments, partOf[t.kind])...)
}

// partOf has the types whose constructor lays vectors end to end.
var partOf = map[contract.ValueType]contract.ValueType{
	contract.TypeRect2: contract.TypeVector2, contract.TypeRect2i: contract.TypeVector2i,
	contract.TypeTransform2D: contract.TypeVector2, contract.TypeAABB: contract.TypeVector3,
	contract.TypePlane: contract.TypeVector3,
}

// numbersOf flattens numbers and tuples of one type. It is nil if there is anything else.
func numbersOf(arguments []variant.Value, part contract.ValueType) (numbers []float64) {
	for _, argument := range arguments {
		if single, ok := number(argument); ok {
			numbers = append(numbers, single)
		} else if several, ok := argument.(variant.Tuple); ok && several.Kind == part {
			numbers = append(numbers, several.Numbers...)
		} else {
			return nil
		}
	}
	return numbers
}
