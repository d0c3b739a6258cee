package specgen

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"
)

const lowestGodot = "4.0"

var godotRelease = regexp.MustCompile(`^4\.\d+$`)

// expand rewrites the document's shorthands as plain OpenAPI, and reads the model from it.
func expand(doc *object) (*model, error) {
	m := &model{
		doc:           doc,
		Version:       doc.at("info").text("version"),
		Instructions:  doc.at("info").text("description"),
		BridgeVersion: field[int](doc, "x-bridge-version"),
		Profiles:      terms(doc.at("x-profiles")),
		Safeties:      terms(doc.at("x-safety")),
		Places:        terms(doc.at("x-places")),
		Toolsets:      terms(doc.at("x-toolsets")),
		Errors:        terms(doc.at("x-errors")),
		Reasons:       terms(doc.at("x-reasons")),
		CallFields:    terms(doc.at("x-call-fields")),
	}
	m.BridgeSubprotocolPrefix = doc.text("x-bridge-subprotocol")
	if semver.Canonical("v"+m.Version) != "v"+m.Version || m.BridgeVersion < 1 {
		return nil, doc.errorf("info.version must be such as 1.2.0, and x-bridge-version such as 1")
	}
	for _, name := range terms(doc.at("x-limits")) {
		m.Limits = append(m.Limits, limit{name, field[int](doc.at("x-limits", name.Name), "value")})
	}
	m.expandValues()
	for path, item := range doc.at("paths").children() {
		if err := m.expandTool(strings.TrimPrefix(path, "/"), item); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(m.expandResources(), m.expandPrompts()); err != nil {
		return nil, err
	}
	for name, item := range doc.at("webhooks").children() {
		command, err := m.expandOperation(name, item)
		if err != nil {
			return nil, err
		}
		m.Commands = append(m.Commands, command)
	}
	for _, schema := range m.schemas().children() {
		if err := walkSchema(schema, m.expandSchema); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// expandOperation names the operation, and the schemas written inside it.
func (m *model) expandOperation(id string, item *object) (*operation, error) {
	spec := item.at("post")
	input := request(spec)
	if input.at("schema") == nil || spec.at("responses", "200") == nil || spec.text("description") == "" {
		return nil, item.errorf("%s needs a post with a description, a JSON request body and a 200 response", id)
	}
	spec.set("operationId", id)
	spec.at("requestBody").set("required", true)
	m.hoist(input, pascal(id)+"Input")
	m.hoist(spec.at("responses", "200", "content", "application/json"), pascal(id)+"Result")
	return &operation{
		spec: spec, ID: id, Name: strings.ReplaceAll(id, ".", "_"),
		Title: spec.text("summary"), Description: spec.text("description"),
	}, nil
}

func (m *model) hoist(media *object, name string) {
	if schema := media.at("schema"); schema != nil && !schema.has("$ref") {
		m.schemas().set(name, schema)
		media.set("schema", ref(name))
	}
}

func (m *model) expandTool(id string, item *object) error {
	op, err := m.expandOperation(id, item)
	if err != nil {
		return err
	}
	t := &tool{operation: *op, Toolset: op.spec.text("x-toolset"), Safety: op.spec.text("x-safety")}
	safety := m.doc.at("x-safety", t.Safety)
	t.Profile = cmp.Or(op.spec.text("x-profile"), safety.text("profile"))
	t.Godot = cmp.Or(op.spec.text("x-godot"), lowestGodot)
	t.Runs = cmp.Or(op.spec.text("x-runs"), m.Places[0].Name)
	input := request(op.spec)
	switch {
	case safety == nil:
		return op.spec.errorf("%s has the unknown x-safety %q", id, t.Safety)
	case !m.doc.at("x-toolsets").has(t.Toolset):
		return op.spec.errorf("%s has the unknown x-toolset %q", id, t.Toolset)
	case !m.doc.at("x-profiles").has(t.Profile):
		return op.spec.errorf("%s has the unknown x-profile %q", id, t.Profile)
	case !m.doc.at("x-places").has(t.Runs):
		return op.spec.errorf("%s has the unknown x-runs %q", id, t.Runs)
	case op.spec.has("x-godot") && !godotRelease.MatchString(op.spec.text("x-godot")):
		return op.spec.errorf("%s needs an x-godot in quotes, such as '4.5'", id)
	case !input.has("example") || t.Title == "":
		return op.spec.errorf("%s needs a summary and an example", id)
	}
	op.spec.set("x-profile", t.Profile)
	op.spec.set("x-godot", t.Godot)
	t.Example = compact(input.get("example"))
	t.Images = m.resolve(m.response(op.spec)).at("properties").has("images")
	adds := safety.list("adds")
	if op.spec.has("x-adds") {
		adds = op.spec.list("x-adds")
	}
	for _, name := range adds {
		t.Adds = append(t.Adds, name.(string))
		m.resolve(input.at("schema")).at("properties").set(name.(string), m.doc.at("x-call-fields", name.(string)).clone())
	}
	m.Tools = append(m.Tools, t)
	return nil
}

// request returns the schema and the example of an operation's input.
func request(spec *object) *object { return spec.at("requestBody", "content", "application/json") }

// response returns the schema of an operation's result.
func (m *model) response(spec *object) *object {
	response := spec.at("responses", "200")
	if response.has("$ref") {
		response = m.doc.at("components", "responses", path.Base(response.text("$ref")))
	}
	return response.at("content", "application/json", "schema")
}

// expandSchema closes objects, applies limits and maps a union's tags to its cases.
func (m *model) expandSchema(schema *object) error {
	if schema.has("$ref") && m.resolve(schema) == nil {
		return schema.errorf("%s is not declared", schema.text("$ref"))
	}
	if schema.has("properties") && !schema.has("additionalProperties") {
		schema.set("additionalProperties", false)
	}
	if name := schema.text("x-limit"); name != "" {
		limit := m.doc.at("x-limits", name)
		if limit == nil {
			return schema.errorf("the limit %s is not declared", name)
		}
		schema.set("maxItems", limit.get("value"))
	}
	if discriminator := schema.at("discriminator"); discriminator != nil {
		mapping := obj()
		for _, choice := range schema.list("oneOf") {
			tag := m.resolve(choice.(*object)).at("properties", discriminator.text("propertyName")).text("const")
			if tag == "" {
				return schema.errorf("each case needs a const %s", discriminator.text("propertyName"))
			}
			mapping.set(tag, choice.(*object).get("$ref"))
		}
		discriminator.set("mapping", mapping)
	}
	return nil
}

// pascal turns scene.batch.apply or not_found into a Go name.
func pascal(name string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '_' }) {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return out.String()
}
