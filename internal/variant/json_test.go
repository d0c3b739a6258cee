package variant

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

func mustDecode(t testing.TB, tagged string) Value {
	t.Helper()
	v, err := FromJSON([]byte(tagged))
	if err != nil {
		t.Fatalf("%s: %v", tagged, err)
	}
	return v
}

func tag(kind, value string) string { return `{"type":"` + kind + `","value":` + value + `}` }

func TestEveryExampleComesBackAsItWentIn(t *testing.T) {
	examples := []string{
		tag("int", `"9007199254740993"`), tag("int", `9007199254740992`), tag("int", `"Control.PRESET_CENTER"`),
		tag("float", `"-inf"`), tag("float", `1e300`), tag("Vector2", `[0.1,"nan"]`), tag("Vector2i", `[2147483647,16777217]`),
		tag("PackedInt64Array", `["-9223372036854775808",1]`), tag("SubResource", `{"id":"a"}`), tag("String", `"\"\n\u0001é"`),
		`{"type":"Array","elementType":"res://a.gd","value":[]}`, `{"type":"Array","elementType":"::GDScript_1","value":[]}`,
		`{"type":"Dictionary","keyType":"int","valueType":"Texture2D","value":[]}`,
	}
	for _, kind := range contract.ValueTypes {
		examples = append(examples, contract.ValueForms[kind].Example)
	}
	for _, example := range examples {
		var got, want any
		out := JSON(mustDecode(t, example))
		if json.Unmarshal(out, &got) != nil || json.Unmarshal([]byte(example), &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s came back as %s", example, out)
		}
	}
}

func TestInputForms(t *testing.T) {
	for tagged, want := range map[string]string{
		`{"type":"Nil"}`: `null`,
		` { "value" : [ 3 , 4 ] , "type" : "Vector2" } `:                           `Vector2(3, 4)`,
		`{"type": "bool", "value": true}`:                                          `true`,
		tag("int", `3.0`):                                                          `3`,
		tag("int", `1e3`):                                                          `1000`,
		tag("int", `9007199254740993`):                                             `9007199254740993`,
		tag("float", `3`):                                                          `3.0`,
		tag("Vector3i", `{"z":3,"x":1,"y":2.0}`):                                   `Vector3i(1, 2, 3)`,
		tag("Vector2", `[3.4028235e38,0]`):                                         `Vector2(3.4028235e+38, 0)`,
		tag("Color", `[1,0.5,0]`):                                                  `Color(1, 0.5, 0, 1)`,
		tag("Color", `"#ff8000"`):                                                  `Color(1, 0.5019608, 0, 1)`,
		tag("Color", `"#ff000033"`):                                                `Color(1, 0, 0, 0.2)`,
		tag("PackedVector2Array", `[[1,2],{"x":3,"y":4}]`):                         `PackedVector2Array(1, 2, 3, 4)`,
		tag("PackedVector2Array", `["inf",2,3,4]`):                                 `PackedVector2Array(inf, 2, 3, 4)`,
		tag("PackedColorArray", `["#ff0000",[0,0,1]]`):                             `PackedColorArray(1, 0, 0, 1, 0, 0, 1, 1)`,
		`{"type":"Array","value":[` + tag("int", "1") + `],"elementType":"float"}`: `Array[float]([1.0])`,
		tag("Object", `{"class":"A","properties":{"z":`+tag("int", "1")+`,"a\"":`+tag("Nil", "null")+`}}`): "Object(A,\"z\":1,\"a\\\"\":null)\n",
	} {
		if got := Text(mustDecode(t, tagged), Style{}); got != want {
			t.Errorf("%s: got %s, want %s", tagged, got, want)
		}
	}
}

func TestRefusalsSayWhereAndShowTheForm(t *testing.T) {
	one := tag("int", "1")
	entry := func(key string) string { return `{"key":` + key + `,"value":` + one + `}` }
	for _, c := range []struct {
		tagged, says string
		form         contract.ValueType
	}{
		{`[3,4]`, `expected an object`, "Vector2"},
		{`{"value":1}`, `"type" is missing`, "Vector2"},
		{`{"type":"int"}`, `"value" is missing`, "int"},
		{`{"type":"int","value":1,"value":2}`, `given twice`, "int"},
		{`{"type":"int","value":`, `not valid JSON`, "int"},
		{one + one, `more text follows`, "Vector2"},
		{tag("vector2", `[1,2]`), `Did you mean Vector2`, "Vector2"},
		{tag("bool", `1`), `value: expected true or false`, "bool"},
		{tag("Nil", `1`), `expected null`, "Nil"},
		{tag("int", `9223372036854775808`), `64-bit`, "int"},
		{tag("int", `1e18`), `as a string`, "int"},
		{tag("float", `1e999`), `64-bit float`, "float"},
		{tag("float", `"1.5"`), `expected a number`, "float"},
		{tag("String", `"a\u0000"`), `NUL`, "String"},
		{tag("String", "\"\xff\""), `UTF-8`, "String"},
		{tag("Vector2i", `[1,2.5]`), `value[1]: "2.5" is not a whole number`, "Vector2i"},
		{tag("Vector2i", `[2147483648,0]`), `32-bit integer`, "Vector2i"},
		{tag("Vector2", `[1e39,0]`), `32-bit float`, "Vector2"},
		{tag("Vector2", `[1,2,3]`), `takes 2 numbers, not 3`, "Vector2"},
		{tag("Vector2", `{"x":1}`), `"y" is missing`, "Vector2"},
		{tag("Vector2", `{"x":1,"y":2,"z":3}`), `value.z: `, "Vector2"},
		{tag("Color", `"red"`), `#rrggbb`, "Color"},
		{tag("PackedByteArray", `"!"`), `base64`, "PackedByteArray"},
		{tag("PackedInt32Array", `[0,2147483648]`), `value[1]: `, "PackedInt32Array"},
		{tag("PackedVector2Array", `[1,2,3]`), `whole items of 2`, "PackedVector2Array"},
		{tag("PackedVector2Array", `[[1,2],3,4]`), `value[1]: `, "PackedVector2Array"},
		{tag("Array", `[`+one+`,`+tag("Vector3", `[1]`)+`]`), `value[1].value: `, "Vector3"},
		{`{"type":"Array","elementType":"String","value":[` + one + `]}`, `value[0]: elementType is String`, "String"},
		{`{"type":"Array","elementType":"Texture2D","value":[` + one + `]}`, `of type int`, "Resource"},
		{`{"type":"Array","elementType":"int]([])","value":[]}`, `elementType: `, "Array"},
		{`{"type":"Dictionary","elementType":"int","value":[]}`, `only an Array`, "Dictionary"},
		{tag("Dictionary", `[`+entry(tag("String", `"a"`))+`,`+entry(tag("StringName", `"a"`))+`]`), `value[1]: the key repeats`, "Dictionary"},
		{tag("Dictionary", `[{"key":`+one+`}]`), `needs both`, "Dictionary"},
		{tag("Object", `{"class":"A,\"script\":1"}`), `not a class name`, "Object"},
		{tag("SubResource", `{"id":"a","class":"A"}`), `either`, "SubResource"},
		{tag("Resource", `""`), `empty`, "Resource"},
	} {
		_, err := FromJSON([]byte(c.tagged))
		if !fault.Is(err, contract.CodeInvalidInput) || !strings.Contains(err.Error(), c.says) || !strings.Contains(err.Error(), contract.ValueForms[c.form].Example) {
			t.Errorf("%s: got %v\nwant %q and the form of %s", c.tagged, err, c.says, c.form)
		}
	}
}

func TestJSONNestsAsDeepAsText(t *testing.T) {
	for _, form := range [][2]string{{`{"type":"Array","value":[`, `]}`}, {`{"value":[`, `],"type":"Array"}`}} {
		nested := func(depth int) string { return strings.Repeat(form[0], depth) + strings.Repeat(form[1], depth) }
		mustParse(t, Text(mustDecode(t, nested(contract.MaxValueDepth)), Style{}))
		for _, depth := range []int{contract.MaxValueDepth + 1, 100_000} {
			if _, err := FromJSON([]byte(nested(depth))); !fault.Is(err, contract.CodeInvalidInput) || !strings.Contains(err.Error(), "limit") {
				t.Errorf("depth %d: %v", depth, err)
			}
		}
	}
}

func FuzzFromJSON(f *testing.F) {
	for _, kind := range contract.ValueTypes {
		f.Add(contract.ValueForms[kind].Example)
	}
	f.Fuzz(func(t *testing.T, tagged string) {
		v, err := FromJSON([]byte(tagged))
		if err != nil {
			if !fault.Is(err, contract.CodeInvalidInput) {
				t.Fatal(err)
			}
			return
		}
		if again := mustDecode(t, string(JSON(v))); !Equal(v, again) {
			t.Fatalf("%#v came back as %#v", v, again)
		}
	})
}
