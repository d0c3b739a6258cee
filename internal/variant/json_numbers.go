package variant

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-faster/jx"

	"godot-mcp/gen/contract"
)

func (r *jsonReader) intOrConstant() Value {
	if r.in.Next() != jx.String {
		return Int(r.int(64))
	}
	text := r.text()
	if text != "" && isLetter(text[0]) {
		return Constant(text)
	}
	return Int(r.decimal(text, 64))
}

func (r *jsonReader) int(bitSize int) int64 {
	if r.in.Next() == jx.String {
		return r.decimal(r.text(), bitSize)
	}
	if !r.is(jx.Number, "a whole number") {
		return 0
	}
	text := string(r.raw())
	if strings.ContainsAny(text, ".eE") {
		// Clients that have only floats send 3.0 and 1e3.
		x, _ := strconv.ParseFloat(text, 64)
		if math.Abs(x) >= largestExactInt {
			r.fail("%.40s is too large to be exact; give its digits as a string", text)
		} else if x == math.Trunc(x) {
			text = strconv.FormatInt(int64(x), 10)
		}
	}
	return r.decimal(text, bitSize)
}

func (r *jsonReader) decimal(text string, bitSize int) int64 {
	n, err := strconv.ParseInt(text, 10, bitSize)
	if errors.Is(err, strconv.ErrRange) {
		r.fail("%.40s does not fit a %d-bit integer", text, bitSize)
	} else if err != nil {
		r.fail("%.40q is not a whole number", text)
	}
	return n
}

func (r *jsonReader) float(bitSize int) float64 {
	const wanted = `a number, "inf", "-inf" or "nan"`
	if r.in.Next() == jx.String {
		text := r.text()
		if text != "inf" && text != "-inf" && text != "nan" {
			r.fail("expected %s, but got %.40q", wanted, text)
		}
		return numeral{text: text}.float()
	}
	if !r.is(jx.Number, wanted) {
		return 0
	}
	text := r.raw()
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || bitSize == 32 && math.IsInf(single(x), 0) {
		r.fail("%.40s does not fit a %d-bit float", text, bitSize)
	}
	return x
}

// tuple appends the numbers of one value of the kind, from any of its forms.
func (r *jsonReader) tuple(numbers []float64, kind contract.ValueType) []float64 {
	form := contract.ValueForms[kind]
	component := func() float64 {
		if form.Integer {
			return float64(r.int(32))
		}
		return r.float(32)
	}
	switch next := r.in.Next(); {
	case next == jx.String && kind == contract.TypeColor:
		text := r.text()
		digits, marked := strings.CutPrefix(text, "#")
		color, ok := hexColor(digits)
		if !marked || !ok {
			r.fail(`expected "#rrggbb" or "#rrggbbaa", but got %.40q`, text)
		}
		return append(numbers, color[:]...)
	case next == jx.Object && form.Keys != "":
		return append(numbers, r.components(kind, component)...)
	}
	start := len(numbers)
	r.list("a list of numbers", func() { numbers = append(numbers, component()) })
	if count := len(numbers) - start; kind == contract.TypeColor && count == form.Width-1 {
		numbers = append(numbers, 1)
	} else if count != form.Width {
		r.fail("%s takes %d numbers, not %d", kind, form.Width, count)
	}
	return numbers
}

// components reads the {"x": 3, "y": 4} form.
func (r *jsonReader) components(kind contract.ValueType, component func() float64) []float64 {
	keys := strings.Split(contract.ValueForms[kind].Keys, "")
	numbers, given := make([]float64, len(keys)), make([]bool, len(keys))
	r.fields("an object", func(name string) {
		if i := slices.Index(keys, name); i >= 0 {
			numbers[i], given[i] = component(), true
		} else {
			r.fail("%s has only %s", kind, strings.Join(keys, ", "))
		}
	})
	if missing := slices.Index(given, false); missing >= 0 {
		r.fail("%q is missing", keys[missing])
	}
	return numbers
}

func (r *jsonReader) ints(bitSize int) Value {
	v := Ints{Kind: r.kind}
	r.list("a list of whole numbers", func() { v.Numbers = append(v.Numbers, r.int(bitSize)) })
	return v
}

func (r *jsonReader) floats() Value {
	v := Floats{Kind: r.kind}
	element, width, bitSize := contract.ValueForms[r.kind].Element, stride(r.kind), 32
	if r.kind == contract.TypePackedFloat64Array {
		bitSize = 64
	}
	flat := true
	r.list("a list", func() {
		if len(v.Numbers) == 0 {
			flat = width == 1 || r.atNumber()
		}
		if flat {
			v.Numbers = append(v.Numbers, r.float(bitSize))
		} else {
			v.Numbers = r.tuple(v.Numbers, element)
		}
	})
	if len(v.Numbers)%width != 0 {
		r.fail("%d numbers do not make whole items of %d", len(v.Numbers), width)
	}
	return v
}

// atNumber tells a number, which may be "inf", from a list, an object or a "#rrggbb".
func (r *jsonReader) atNumber() (number bool) {
	if r.in.Next() != jx.String {
		return r.in.Next() == jx.Number
	}
	r.check(r.in.Capture(func(ahead *jx.Decoder) error {
		text, err := ahead.Str()
		number = !strings.HasPrefix(text, "#")
		return err
	}))
	return number
}
