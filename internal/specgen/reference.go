package specgen

import (
	"slices"
	"strings"
)

// row is a field in the tool reference.
type row struct {
	Name, Type, Description string
	Required                bool
}

// Fields lists a named schema's fields, and those nested in them.
func (m *model) Fields(name string) []row { return rows("", m.shown(ref(name))) }

func rows(prefix string, schema *object) []row {
	var all []row
	for name, property := range schema.at("properties").children() {
		r := row{prefix + name, property.text("type"), property.text("description"), slices.Contains(schema.list("required"), any(name))}
		nested := r.Name + "."
		if items := property.at("items"); items != nil {
			r.Type, nested = "list of "+items.text("type"), r.Name+"[]."
			r.Description = strings.TrimSpace(r.Description + " " + items.text("description"))
			property = items
		}
		if choices := property.list("enum"); choices != nil && r.Description == "" {
			r.Description = "One of `" + compact(choices) + "`."
		}
		all = append(append(all, r), rows(nested, property)...)
	}
	return all
}
