package server

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
)

// Gemini CLI adds this to every call.
const clientSchedulingField = "wait_for_previous"

// checkArguments repairs what clients are known to mangle, and validates the rest strictly.
func checkArguments(tool *registry.Tool, arguments []byte) (map[string]any, error) {
	if len(arguments) > contract.MaxRequestBytes {
		return nil, errRequestTooLarge
	}
	if !utf8.Valid(arguments) {
		return nil, fault.Invalid("the arguments are not UTF-8").Next("Send them as UTF-8 JSON.")
	}
	var value any
	if len(bytes.TrimSpace(arguments)) > 0 {
		var err error
		if value, err = decodeJSON(arguments); err != nil {
			return nil, fault.Invalid("the arguments are not JSON: %v", err).Next("For example: %s", tool.Example)
		}
	}
	if value == nil {
		value = map[string]any{}
	}
	value, err := new(checker).check(registry.Validator(tool.Input), value)
	if err != nil {
		refusal := fault.From(err)
		if refusal.Advice == "" {
			refusal = refusal.Next("For example: %s", tool.Example)
		}
		return nil, refusal
	}
	return value.(map[string]any), nil
}

// checker walks a value beside its schema.
type checker struct {
	// path holds the field names and indexes that lead to the current value.
	path []any
	// tagged counts the tagged values that enclose it.
	tagged int
}

func (c *checker) check(schema *jsonschema.Schema, value any) (any, error) {
	value, err := c.coerce(schema, value)
	if err != nil {
		return nil, err
	}
	fields, _ := value.(map[string]any)
	if items, isList := fields[valueField].([]any); isList && isPacked(schema) {
		return value, c.validatePacked(schema, fields, items)
	}
	return value, c.validate(schema, value)
}

func (c *checker) validate(schema *jsonschema.Schema, value any) error {
	if err := schema.Validate(value); err != nil {
		return c.explain(schema, err)
	}
	return nil
}

func (c *checker) coerce(schema *jsonschema.Schema, value any) (any, error) {
	schema = target(schema)
	if text, ok := value.(string); ok && !slices.Contains(schema.Types, "string") && schema.Validate(text) != nil {
		if decoded, err := decodeJSON([]byte(text)); err == nil {
			value = decoded
		}
	}
	if union := registry.UnionOf(schema); union != nil {
		return c.checkCase(union, value)
	}
	switch value := value.(type) {
	case map[string]any:
		return value, c.coerceFields(branch(schema, "object"), value)
	case []any:
		return value, c.coerceItems(branch(schema, "array"), value)
	case string:
		if before, _, found := strings.Cut(value, "\x00"); found {
			return nil, c.invalid("has a NUL in line %d, which Godot takes for the end of the text", 1+strings.Count(before, "\n")).
				Next("Leave it out. A binary file is written with %s.", contract.ToolAssetPut)
		}
	case json.Number:
		return c.coerceNumber(branch(schema, "integer") != nil, value)
	}
	return value, nil
}

func (c *checker) coerceInside(step any, schema *jsonschema.Schema, value any) (any, error) {
	c.path = append(c.path, step)
	value, err := c.coerce(schema, value)
	c.path = c.path[:len(c.path)-1]
	return value, err
}

func (c *checker) coerceFields(schema *jsonschema.Schema, fields map[string]any) (err error) {
	if schema == nil {
		return nil
	}
	if len(c.path) == 0 {
		delete(fields, clientSchedulingField)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		property := schema.Properties[name]
		anyName, open := schema.AdditionalProperties.(*jsonschema.Schema)
		switch {
		case open:
			fields[name], err = c.coerceInside(name, anyName, fields[name])
		case fields[name] == nil && !slices.Contains(schema.Required, name):
			// A client that is shown one flat object for a union fills the other cases' fields with null.
			delete(fields, name)
		case property != nil:
			fields[name], err = c.coerceInside(name, property, fields[name])
		case schema.AdditionalProperties != nil:
			err = c.unknownField(schema, name)
		}
		if err != nil {
			return err
		}
	}
	for _, name := range schema.Required {
		if _, given := fields[name]; !given {
			return c.missingField(schema, name)
		}
	}
	return nil
}

func (c *checker) coerceItems(schema *jsonschema.Schema, items []any) (err error) {
	if schema == nil || schema.Items2020 == nil {
		return nil
	}
	if schema.MaxItems >= 0 && len(items) > schema.MaxItems {
		return c.invalid("has %d items, and the limit is %d", len(items), schema.MaxItems)
	}
	for i := range items {
		if items[i], err = c.coerceInside(i, schema.Items2020, items[i]); err != nil {
			return err
		}
	}
	return nil
}

// coerceNumber spells 3.0 as 3 where an integer is wanted, and keeps absurd exponents from the
// validator's exact arithmetic.
func (c *checker) coerceNumber(wantInteger bool, number json.Number) (any, error) {
	if !wantInteger && !strings.ContainsAny(string(number), "eE") {
		return number, nil
	}
	if _, err := number.Int64(); err == nil {
		return number, nil
	}
	value, err := number.Float64()
	switch {
	case err != nil, wantInteger && math.Abs(value) > 1<<53:
		return nil, c.invalid("is out of range")
	case wantInteger && value == math.Trunc(value):
		return json.Number(strconv.FormatInt(int64(value), 10)), nil
	}
	return json.Number(strconv.FormatFloat(value, 'g', -1, 64)), nil
}

// checkCase validates a value against the one case that its tag selects.
func (c *checker) checkCase(union *registry.Union, value any) (any, error) {
	fields, _ := value.(map[string]any)
	tag, _ := fields[union.Tag].(string)
	name, known := union.Cases[tag]
	if !known {
		return nil, c.unknownCase(union, tag, value)
	}
	if !holdsValues(union) {
		return c.check(registry.Validator(name), value)
	}
	if c.tagged++; c.tagged > contract.MaxValueDepth {
		return nil, fault.Invalid("a value is nested deeper than the limit of %d", contract.MaxValueDepth).Next("Flatten it.")
	}
	value, err := c.check(registry.Validator(name), value)
	c.tagged--
	if err != nil && fault.From(err).Advice == "" {
		return nil, fault.From(err).Next("The form is %s", contract.ValueForms[contract.ValueType(tag)].Example)
	}
	return value, err
}

func holdsValues(union *registry.Union) bool {
	_, ok := union.Cases[string(contract.TypeNil)]
	return ok
}

func target(schema *jsonschema.Schema) *jsonschema.Schema {
	for schema.Ref != nil {
		schema = schema.Ref
	}
	return schema
}

// branch returns the schema, or the choice inside it, that takes a JSON type.
func branch(schema *jsonschema.Schema, jsonType string) *jsonschema.Schema {
	if schema = target(schema); slices.Contains(schema.Types, jsonType) {
		return schema
	}
	for _, choice := range schema.AnyOf {
		if found := branch(choice, jsonType); found != nil {
			return found
		}
	}
	return nil
}
