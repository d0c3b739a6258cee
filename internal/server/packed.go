package server

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

const valueField = "value"

func isPacked(schema *jsonschema.Schema) bool { return strings.Contains(schema.Location, "/Packed") }

// validatePacked shows the validator one item of each shape, since it takes microseconds for a number and
// a mesh has millions. No schema of a packed array bounds its numbers or its length.
func (c *checker) validatePacked(schema *jsonschema.Schema, fields map[string]any, items []any) error {
	bare := maps.Clone(fields)
	bare[valueField] = []any{}
	if err := c.validate(schema, bare); err != nil {
		return err
	}
	itemSchema, passed := target(target(schema).Properties[valueField]).Items2020, map[string]bool{}
	var shape []byte
	for i, item := range items {
		var known bool
		if shape, known = appendShape(shape[:0], item); known && passed[string(shape)] {
			continue
		}
		inner := checker{path: append(c.path, valueField, i)}
		if err := inner.validate(itemSchema, item); err != nil {
			return err
		}
		if known {
			passed[string(shape)] = true
		}
	}
	return nil
}

// appendShape tells whole numbers from others, in lists of any depth. Other values have no shape.
func appendShape(shape []byte, value any) (_ []byte, known bool) {
	switch value := value.(type) {
	case json.Number:
		if strings.ContainsAny(string(value), ".eE") {
			return append(shape, '.'), true
		}
		return append(shape, '0'), true
	case []any:
		shape = append(shape, '[')
		for _, item := range value {
			if shape, known = appendShape(shape, item); !known {
				return shape, false
			}
		}
		return append(shape, ']'), true
	}
	return shape, false
}
