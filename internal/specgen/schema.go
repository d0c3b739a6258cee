package specgen

import (
	"path"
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
	for _, key := range append([]string(nil), o.keys...) {
		if strings.HasPrefix(key, "x-") {
			o.remove(key)
		}
	}
}

// validator is one named schema as the server compiles it.
type validator struct {
	Name, Schema string
	// A union has a tag, and the schema that each of its values selects.
	Tag   string
	Cases []term
}

// Validators lists the schemas that tool input can reach. A union is left to the server, which
// picks the case by its tag: that is many times faster than oneOf, and gives one error.
func (m *model) Validators() []validator {
	var all []validator
	seen := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		v := validator{Name: name}
		schema := m.schemas().at(name)
		if union := schema.at("discriminator"); union != nil {
			v.Tag = union.text("propertyName")
			for _, tag := range union.at("mapping").keys {
				target := path.Base(union.at("mapping").text(tag))
				v.Cases = append(v.Cases, term{tag, target})
				add(target)
			}
			schema = obj("type", "object")
		}
		v.Schema = compact(rewritten(schema, func(inner *object) {
			inner.removeExtensions()
			if inner.has("$ref") {
				add(refName(inner))
				inner.set("$ref", refName(inner))
			}
		}))
		all = append(all, v)
	}
	for _, t := range m.Tools {
		add(t.Input)
	}
	return all
}
