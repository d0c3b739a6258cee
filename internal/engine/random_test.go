package engine

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/variant"
)

// randomValues knows a property's type, and nothing of what the probes found.
type randomValues struct {
	*rand.Rand
	db *classdb.DB
}

func (r randomValues) object(class *classdb.Class) object {
	o := untouched(class, pick(r, parentsOf(r.db, class)...))
	for range pick(r, 0, 2, 5, 10, 25) {
		p := r.property(class)
		v := r.value(p)
		// No probe vouches for a held value, and a large count takes Godot minutes.
		if n, ok := v.(variant.Int); ok && p.Enum == nil {
			v = n % 9
		}
		if v != nil && !p.Unsafe {
			o = o.with(p, v)
		}
	}
	return o
}

// property favours those that are the class's own.
func (r randomValues) property(class *classdb.Class) *classdb.Property {
	stored := slices.DeleteFunc(slices.Clone(class.Properties()), func(p *classdb.Property) bool {
		return !p.Stored || p.Name == "script" || strings.HasPrefix(p.Name, "theme_override") && r.IntN(8) > 0
	})
	if r.IntN(2) == 0 {
		stored = stored[len(stored)*2/3:]
	}
	return pick(r, stored...)
}

// value is nil for a type that is left to the engine.
func (r randomValues) value(p *classdb.Property) variant.Value {
	if p.Default != nil && r.IntN(8) == 0 {
		return p.Default
	}
	switch form := contract.ValueForms[p.Type]; {
	case p.Type == contract.TypeBool:
		return variant.Bool(r.IntN(2) == 0)
	case p.Type == contract.TypeInt && p.Enum != nil:
		return r.constant(p)
	case p.Type == contract.TypeInt:
		return variant.Int(r.number())
	case p.Type == contract.TypeFloat:
		return variant.Float(r.number())
	case p.Type == contract.TypeString:
		return variant.String(r.text())
	case p.Type == contract.TypeStringName:
		return variant.StringName(r.text())
	case p.Type == contract.TypeNodePath:
		return variant.NodePath(pick(r, "..", "../Other", "A/B:c", "%Unique", "A//B", "A/"))
	case p.Type == contract.TypePackedStringArray:
		return variant.Strings{r.text(), r.text()}
	case p.Type == contract.TypeResource:
		return r.resource(p)
	case p.Type == contract.TypePackedInt32Array:
		return variant.Ints{Kind: p.Type, Numbers: []int64{r.Int64N(9), r.Int64N(9), r.Int64N(9)}}
	case slices.Contains([]contract.ValueType{contract.TypePackedVector2Array, contract.TypePackedVector3Array, contract.TypePackedColorArray}, p.Type):
		return variant.Floats{Kind: p.Type, Numbers: r.numbers(r.IntN(6)*contract.ValueForms[form.Element].Width, false)}
	case form.Width > 1 && form.Element == "":
		return variant.Tuple{Kind: p.Type, Numbers: r.numbers(form.Width, form.Integer)}
	}
	return nil
}

func (r randomValues) constant(p *classdb.Property) variant.Value {
	constants := slices.DeleteFunc(slices.Clone(p.Enum), func(c classdb.EnumValue) bool { return strings.HasSuffix(c.Name, "_MAX") })
	if p.Flags {
		first, second := pick(r, constants...), pick(r, constants...)
		return variant.Int(first.Value | second.Value)
	}
	return variant.Int(pick(r, constants...).Value)
}

func (r randomValues) number() float64 {
	n := r.Float64() * pick(r, 1.0, 1, 1, 4, 10, 100, 500, 0.01)
	scale := pick(r, 1.0, 10, 1000, 1e9)
	return math.Round(n*scale*pick(r, 1.0, 1, 1, 1, -1))/scale + 0 // Adding 0 turns -0 into 0.
}

func (r randomValues) numbers(count int, whole bool) []float64 {
	numbers := make([]float64, count)
	for i := range numbers {
		if numbers[i] = float64(float32(r.number())); whole {
			numbers[i] = float64(int(numbers[i]))
		}
	}
	return numbers
}

func (r randomValues) text() string {
	return pick(r, "x", "Hello, world", "default", "two\nlines", "\ttab ", "é \"quoted\" \\ 日本", "12", "a/b.c", "[b]bold[/b]")
}

func (r randomValues) resource(p *classdb.Property) variant.Value {
	var classes []string
	for _, class := range saveable(r.db) {
		if p.Takes(class) && class.Fresh(nil) == nil {
			classes = append(classes, class.Name)
		}
	}
	if classes == nil {
		return nil
	}
	return variant.NewResource{Class: pick(r, classes...)}
}

func pick[T any](r randomValues, choices ...T) T { return choices[r.IntN(len(choices))] }
