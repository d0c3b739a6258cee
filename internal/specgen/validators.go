package specgen

import "path"

// validator is one named schema as the server compiles it.
type validator struct {
	Name, Schema string
	// A union has a tag, and the schema that each of its values selects.
	Tag   string
	Cases []unionCase
}

type unionCase struct{ Tag, Schema string }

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
				v.Cases = append(v.Cases, unionCase{tag, target})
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
