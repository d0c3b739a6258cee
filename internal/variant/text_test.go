package variant

import (
	"errors"
	"math"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
)

func mustParse(t testing.TB, text string) Value {
	t.Helper()
	v, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return v
}

func TestTextFollowsTheFilesStyle(t *testing.T) {
	lines := Dictionary{Pairs: []Pair{{String("k"), String("a\nb\r\n")}}}
	for _, c := range []struct {
		value Value
		style Style
		want  string
	}{
		{lines, Style{}, "{\n\"k\": \"a\nb\\r\n\"\n}"},
		{lines, Style{CRLF: true}, "{\r\n\"k\": \"a\\nb\\r\\n\"\r\n}"},
		{Bytes{1, 2, 3}, Style{Format: 3}, `PackedByteArray(1, 2, 3)`},
		{Bytes{1, 2, 3}, Style{Format: 4}, `PackedByteArray("AQID")`},
		{Float(math.Inf(-1)), Style{Format: 3}, `inf_neg`},
		{Float(math.Inf(-1)), Style{Format: 4}, `-inf`},
		{Float(float32(0.1)), Style{}, `0.1`},
		{Float(float32(0.8)), Style{}, `0.8`},
		{Float(1 << 31), Style{}, `2147483648.0`},
		{Float(1e15), Style{}, `1e+15`},
		{Float(1e14), Style{}, `100000000000000.0`},
		{Float(0.00001), Style{}, `1e-05`},
		{Node("A/B"), Style{}, `NodePath("A/B")`},
		{Array{Element: ElementType{Script: ExtRef("1")}, Items: []Value{SubRef("a")}}, Style{}, `Array[ExtResource("1")]([SubResource("a")])`},
	} {
		if got := Text(c.value, c.style); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestParseReadsReferencesAndEscapes(t *testing.T) {
	for text, want := range map[string]Value{
		`ExtResource( 1 )`:                    ExtRef("1"),
		`Resource("uid://a", "res://a.tres")`: Resource("res://a.tres"),
		`Resource("res://a.tres", "uid://a")`: Resource("res://a.tres"),
		`Array[Resource("res://a.gd")]([])`:   Array{Element: ElementType{Script: Resource("res://a.gd")}},
		`"\ud83d\ude42\U01F642"`:              String("🙂🙂"),
		`inf_neg.0`:                           Float(math.Inf(-1)),
	} {
		if got := mustParse(t, text); !Equal(got, want) {
			t.Errorf("%s: got %#v", text, got)
		}
	}
}

func TestNestingIsBounded(t *testing.T) {
	for _, form := range [][2]string{{"[", "]"}, {"{1: ", "}"}, {`Object(A,"a":`, ")"}, {"Array[Array]([", "])"}} {
		nested := func(depth int) string { return strings.Repeat(form[0], depth) + "1" + strings.Repeat(form[1], depth) }
		mustParse(t, nested(contract.MaxValueDepth))
		for _, depth := range []int{contract.MaxValueDepth + 1, 100_000} {
			if _, err := Parse(nested(depth)); err == nil || !strings.Contains(err.Error(), "limit") {
				t.Errorf("%s at depth %d: %v", form[0], depth, err)
			}
		}
	}
}

const mixedValue = `{"a\n": [1.5, 700, &"b", Vector3(1, 2, 3), ExtResource("1"), Array[int]([1000])], 2: PackedByteArray("AQID"),
3: PackedVector2Array(1, inf), 4: Object(A,"b":NodePath("c")), 5: PackedStringArray("a"), 6: PackedInt32Array(1), 7: true}`

func TestScanAllocatesNothing(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		if end, err := Scan("x = "+mixedValue+"\nrest", 3); err != nil || end != len(mixedValue)+4 {
			t.Fatal(end, err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{`Vector2(0.1, nan)`, `Vector2(0.10000000149, nan)`, true},
		{`{Color(1, 1, 1, 1): 1, Color(0, 0, 0, 1): 2}`, `{Color(0, 0, 0, 1): 2, Color(1, 1, 1, 1): 1}`, true},
		{`Vector2i(16777216, 0)`, `Vector2i(16777217, 0)`, false},
		{`PackedFloat64Array(0.1)`, `PackedFloat64Array(0.10000000149)`, false},
		{`Vector4(0, 0, 0, 1)`, `Quaternion(0, 0, 0, 1)`, false},
		{`1`, `1.0`, false},
		{`1`, `[1]`, false},
		{`Array[int]([])`, `[]`, false},
		{`{1: 2}`, `{1: 3}`, false},
	} {
		if a, b := mustParse(t, c.a), mustParse(t, c.b); Equal(a, b) != c.want || Equal(b, a) != c.want {
			t.Errorf("%s and %s: want %v", c.a, c.b, c.want)
		}
	}
}

func TestConvertLosesNothing(t *testing.T) {
	for _, c := range []struct {
		from Value
		to   contract.ValueType
		want Value
	}{
		{Int(3), contract.TypeFloat, Float(3)},
		{String("a"), contract.TypeStringName, StringName("a")},
		{String("a"), contract.TypeNodePath, NodePath("a")},
		{Int(1<<53 + 1), contract.TypeFloat, nil},
		{Int(math.MaxInt64), contract.TypeFloat, nil},
		{Float(3), contract.TypeInt, nil},
	} {
		if got, ok := Convert(c.from, c.to); got != c.want || ok != (c.want != nil) {
			t.Errorf("%#v to %s: got %#v", c.from, c.to, got)
		}
	}
}

func TestMapReachesEveryLeafAndLeavesItsInput(t *testing.T) {
	const text = `Dictionary[ExtResource("1"), Variant]({
ExtResource("1"): Array[ExtResource("1")]([Object(A,"a":ExtResource("1"))
])
})`
	given := mustParse(t, text)
	mapped, err := Map(given, func(Value) (Value, error) { return ExtRef("2"), nil })
	if err != nil || Text(mapped, Style{}) != strings.ReplaceAll(text, "1", "2") || Text(given, Style{}) != text {
		t.Errorf("got %v, %v", mapped, err)
	}
	if _, err := Map(given, func(Value) (Value, error) { return nil, errors.ErrUnsupported }); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range append(spellings, mixedValue) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := Parse(text)
		end, scanErr := Scan(text, 0)
		if scanned := scanErr == nil && SkipSpace(text, end) == len(text); scanned != (err == nil) {
			t.Fatalf("Parse says %v, but Scan says %d, %v", err, end, scanErr)
		}
		if err != nil {
			return
		}
		JSON(v)
		for _, style := range []Style{{}, {Format: 4, CRLF: true}} {
			mustParse(t, Text(v, style))
		}
		if _, ok := keyText(v); ok && mustParse(t, Text(v, Style{})) != v {
			t.Fatalf("%q changed", v)
		}
	})
}
