package engine_test

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"godot-mcp/addon"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/variant"
)

// Each way is judged by Godot's own text format, so two mistakes cannot cancel out.
const bothWays = `
func run() -> void:
	var codec: RefCounted = load("res://codec.gd").new()
	for case: Array in JSON.parse_string(FileAccess.get_file_as_string("res://cases.json")):
		print("@", codec.stringify([var_to_str(codec.decode(case[0])), codec.encode(str_to_var(case[1])), codec.error]))
`

var awkwardValues = []string{
	`9007199254740993`, `-9223372036854775807`, `0.1`, `1e+300`, `1.2345678901234567`, `inf`, `nan`, `Vector2(inf, 1e-07)`,
	`Basis(1, 2, 3, 4, 5, 6, 7, 8, 9)`, `Transform2D(1, 2, 3, 4, 5, 6)`, `Transform3D(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)`,
	`Projection(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)`, `AABB(1, 2, 3, 4, 5, 6)`, `Plane(1, 2, 3, 4)`,
	`Color(0.1, 0.2, 0.3, 0.4)`, `Vector4i(-2147483648, 2147483647, 0, 1)`, `PackedInt64Array(9007199254740993)`,
	`PackedByteArray()`, `"\"\\v\n\t\u0001\u000b é 日本 🎮"`, `Array[Vector2]([Vector2(1, 2)])`, `Array[Texture2D]([])`,
	`Dictionary[StringName, int]({&"a": 1})`, `{1: [null, {2.5: true}], Vector2i(1, 2): NodePath("A:b")}`,
}

func TestCodecAgreesWithGo(t *testing.T) {
	t.Parallel()
	var values []variant.Value
	for _, tag := range contract.ValueTypes {
		switch tag {
		case contract.TypeResource, contract.TypeSubResource, contract.TypeNode, contract.TypeObject:
			// The codec leaves objects to its subclasses. TestHelperSettles covers the helper's.
		default:
			value, err := variant.FromJSON([]byte(contract.ValueForms[tag].Example))
			if err != nil {
				t.Fatal(err)
			}
			values = append(values, value)
		}
	}
	for _, text := range awkwardValues {
		value, err := variant.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	var cases [][]any
	for _, value := range values {
		cases = append(cases, []any{json.RawMessage(variant.JSON(value)), variant.Text(value, variant.Style{Format: 4})})
	}
	p := mcptest.NewProject(t, "")
	for _, name := range []string{"codec.gd", "contract.gd"} {
		source, _ := fs.ReadFile(addon.Helper, "gen/"+name)
		p.Put(name, string(source))
	}
	list, _ := json.Marshal(cases)
	p.Put("cases.json", string(engine.ExactJSON(list)))
	output := p.Script(bothWays)
	answers := strings.Split(output, "@[")[1:]
	if len(answers) != len(values) || mcptest.Complaints(output) != nil {
		t.Fatal(output)
	}
	for i, want := range values {
		var text, failure string
		var tagged json.RawMessage
		if err := json.Unmarshal([]byte("["+answers[i]), &[]any{&text, &tagged, &failure}); err != nil || failure != "" {
			t.Fatalf("%v %s in %s", err, failure, answers[i])
		}
		if got, _ := variant.Parse(text); !variant.Equal(got, want) {
			t.Errorf("%s was decoded as %s", variant.JSON(want), text)
		}
		if got, _ := variant.FromJSON(tagged); !variant.Equal(got, want) {
			t.Errorf("%s was encoded as %s", cases[i][1], tagged)
		}
	}
}
