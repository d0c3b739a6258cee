package specgen

import (
	"slices"
	"strings"
)

const schemaPrefix = "#/components/schemas/"

func ref(name string) *object { return obj("$ref", schemaPrefix+name) }

func refName(schema *object) string { return strings.TrimPrefix(schema.text("$ref"), schemaPrefix) }

// resolve follows a $ref, if the schema is one.
func (m *model) resolve(schema *object) *object {
	if schema.has("$ref") {
		return m.schemas().at(refName(schema))
	}
	return schema
}

// subschemas lists the schemas written directly inside one.
func subschemas(schema *object) []*object {
	var inner []*object
	for _, property := range schema.at("properties").children() {
		inner = append(inner, property)
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if child := schema.at(key); child != nil {
			inner = append(inner, child)
		}
	}
	for _, choice := range append(schema.list("anyOf"), schema.list("oneOf")...) {
		inner = append(inner, choice.(*object))
	}
	return inner
}

func walkSchema(schema *object, visit func(*object) error) error {
	if err := visit(schema); err != nil {
		return err
	}
	for _, inner := range subschemas(schema) {
		if err := walkSchema(inner, visit); err != nil {
			return err
		}
	}
	return nil
}

// rewritten returns a copy in which change has been applied to every schema, outermost first.
func rewritten(schema *object, change func(*object)) *object {
	schema = schema.clone()
	_ = walkSchema(schema, func(inner *object) error { change(inner); return nil })
	return schema
}

func (o *object) removeExtensions() {
	for _, key := range slices.Clone(o.keys) {
		if strings.HasPrefix(key, "x-") {
			o.remove(key)
		}
	}
}
