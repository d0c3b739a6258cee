package specgen

// expandValues gives the Value schema one case for each entry of x-value-types.
func (m *model) expandValues() {
	var cases []any
	for name, entry := range m.doc.at("x-value-types").children() {
		example := obj("type", name, "value", entry.get("example"))
		m.Values = append(m.Values, valueType{
			term:    term{name, entry.text("description")},
			Width:   field[int](entry, "width"),
			Integer: field[bool](entry, "integer"),
			Keys:    entry.text("keys"),
			Element: entry.text("element"),
			Example: compact(example),
		})
		payload := m.payloadSchema(entry)
		properties := obj("type", obj("type", "string", "const", name), "value", payload)
		for _, extra := range entry.list("fields") {
			properties.set(extra.(string), obj("type", "string"))
		}
		required := []any{"type", "value"}
		if payload.text("type") == "null" {
			required = required[:1]
		}
		caseName := pascal(name) + "Value"
		m.schemas().set(caseName, obj("type", "object", "required", required, "properties", properties, "examples", []any{example}))
		cases = append(cases, ref(caseName))
	}
	m.schemas().at("Value").set("oneOf", cases)
	m.doc.remove("x-value-types")
}

func (m *model) payloadSchema(entry *object) *object {
	if entry.has("schema") {
		return entry.at("schema").clone()
	}
	if element := m.doc.at("x-value-types", entry.text("element")); element != nil {
		item := m.payloadSchema(element)
		if element.has("width") {
			// A flat list is how Godot's own text spells it.
			item = obj("anyOf", []any{item, ref("Real")})
		}
		return obj("type", "array", "items", item)
	}
	number := ref("Real")
	if field[bool](entry, "integer") {
		number = obj("type", "integer")
	}
	list := obj("type", "array", "items", number, "minItems", entry.get("width"), "maxItems", entry.get("width"))
	if !entry.has("keys") {
		return list
	}
	var required []any
	properties := obj()
	for _, key := range entry.text("keys") {
		required = append(required, string(key))
		properties.set(string(key), number.clone())
	}
	return obj("anyOf", []any{list, obj("type", "object", "required", required, "properties", properties)})
}
