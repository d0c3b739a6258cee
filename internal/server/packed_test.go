package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
)

func TestAWrongItemOfAPackedArrayIsFoundAmongRightOnes(t *testing.T) {
	tool, _ := Lookup(contract.ToolResourceCreate)
	for _, c := range []struct{ kind, right, wrong string }{
		{"PackedInt32Array", `1, 2.0, 3e2, "4"`, `1.5`},
		{"PackedInt64Array", `1, "2"`, `"a-b"`},
		{"PackedFloat32Array", `1, 2.5, "inf"`, `"much"`},
		{"PackedStringArray", `"a", "b"`, `1`},
		{"PackedVector2Array", `[1, 2], [1.5, 2], {"x": 1, "y": 2}`, `[1, 2, 3]`},
		{"PackedVector3Array", `[1, 2, 3], [4, 5, 6]`, `[1, [2], 3]`},
		{"PackedColorArray", `[1, 0, 0], [1, 0, 0, 1], "#ff0000"`, `[1, 0]`},
	} {
		with := func(items string) error {
			_, err := checkArguments(tool, fmt.Appendf(nil, `{"path": "a.tres", "type": "Resource", "properties": {"a": {"type": %q, "value": [%s]}}}`, c.kind, items))
			return err
		}
		right, _ := decodeJSON([]byte("[" + c.right + "]"))
		if err := with(c.right + ", " + c.right); err != nil {
			t.Errorf("%s: %v", c.kind, err)
		}
		place := fmt.Sprintf("properties.a.value[%d]", len(right.([]any)))
		if err := with(c.right + ", " + c.wrong + ", " + c.right); err == nil || !strings.Contains(err.Error(), place) {
			t.Errorf("%s with %s at %s: %v", c.kind, c.wrong, place, err)
		}
	}
}

func TestItemsOfOneShapeAreAlikeToAPackedArray(t *testing.T) {
	var bounded func(*jsonschema.Schema) bool
	bounded = func(s *jsonschema.Schema) bool {
		s = target(s)
		found := s.Minimum != nil || s.Maximum != nil || s.ExclusiveMinimum != nil || s.ExclusiveMaximum != nil || s.MultipleOf != nil || s.UniqueItems
		for _, inner := range append([]*jsonschema.Schema{s.Items2020}, s.AnyOf...) {
			found = found || inner != nil && bounded(inner)
		}
		return found
	}
	packed := 0
	for _, name := range registry.UnionOf(registry.Validator("Value")).Cases {
		if schema := registry.Validator(name); isPacked(schema) {
			packed++
			if list := target(schema.Properties[valueField]); bounded(list) || list.MinItems > 0 || list.MaxItems >= 0 {
				t.Errorf("%s has a bound that validatePacked would miss", name)
			}
		}
	}
	if packed == 0 {
		t.Error("no schema counts as packed")
	}
}
