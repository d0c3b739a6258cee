package specgen

import (
	"path"
	"slices"
	"strings"
)

// strictOnly are the keywords that cost a model's context and tell it little. The server enforces
// them all the same.
var strictOnly = []string{
	"additionalProperties", "minProperties", "maxProperties", "minItems", "maxItems",
	"minLength", "maxLength", "minimum", "maximum", "pattern", "format", "examples",
}

// shown flattens a schema into what every client accepts: no $ref and no union.
func (m *model) shown(schema *object) *object {
	return rewritten(schema, func(inner *object) {
		description := inner.text("description")
		target := m.resolve(inner)
		switch {
		case target.has("x-shown"):
			*inner = *target.at("x-shown").clone()
		case target.has("discriminator"):
			*inner = *m.flatUnion(target)
		case target != inner:
			*inner = *target.clone()
		}
		if description != "" {
			inner.set("description", description)
		}
		inner.remove(strictOnly...)
		inner.removeExtensions()
	})
}

// flatUnion is one object with the fields of every case, and a line that says which case takes which.
func (m *model) flatUnion(union *object) *object {
	tagName := union.at("discriminator").text("propertyName")
	mapping := union.at("discriminator", "mapping")
	tag := obj("type", "string")
	properties := obj(tagName, tag)
	var tags []any
	var usages []string
	for _, name := range mapping.keys {
		choice := m.schemas().at(path.Base(mapping.text(name)))
		var fields []string
		for fieldName, property := range choice.at("properties").children() {
			if fieldName == tagName {
				continue
			}
			if !properties.has(fieldName) {
				properties.set(fieldName, property.clone())
			}
			if !slices.Contains(choice.list("required"), any(fieldName)) {
				fieldName += "?"
			}
			fields = append(fields, fieldName)
		}
		tags = append(tags, name)
		usages = append(usages, name+"("+strings.Join(fields, ",")+")")
	}
	tag.set("enum", tags)
	tag.set("description", strings.Join(usages, " "))
	return obj("type", "object", "required", []any{tagName}, "properties", properties)
}

// InputSchema is what clients are shown of a tool's arguments.
func (m *model) InputSchema(t *tool) string { return compact(m.shown(ref(t.Input))) }

// OutputSchema is what clients check a result against. No model reads it, so it has no prose.
func (m *model) OutputSchema(t *tool) string {
	return compact(rewritten(m.shown(ref(t.Result)), func(inner *object) { inner.remove("description") }))
}
