package specgen

import (
	"fmt"
	"strings"
)

const defsPrefix = "#/$defs/"

// BridgeSubprotocol follows the bridge's version alone.
func (m *model) BridgeSubprotocol() string {
	return fmt.Sprint(m.BridgeSubprotocolPrefix, m.BridgeVersion)
}

// bundle is the whole contract as plain JSON Schema. The root describes no message: it is an index,
// written as a schema so that strict validators accept it and type generators reach everything.
func (m *model) bundle() *object {
	tools, commands, envelopes := obj(), obj(), obj()
	for _, t := range m.Tools {
		tools.set(t.Name, m.exchange(&t.operation,
			"toolset", constant(t.Toolset), "safety", constant(t.Safety), "profile", constant(t.Profile), "godot", constant(t.Godot)))
	}
	for _, command := range m.Commands {
		commands.set(command.ID, m.exchange(command))
	}
	defs := m.errorSchemas()
	for name, schema := range m.schemas().children() {
		defs.set(name, plain(schema))
		if schema.has("x-envelope") {
			envelopes.set(name, plain(ref(name)))
		}
	}
	index := record(
		"contractVersion", constant(m.Version),
		"bridgeVersion", constant(m.BridgeVersion),
		"bridgeSubprotocol", constant(m.BridgeSubprotocol()),
		"tools", closed(tools),
		"value", plain(ref("Value")),
		"error", plain(ref("ErrorResult")),
		"errorCode", plain(ref("ErrorCode")),
		"reason", plain(ref("Reason")),
		"commands", closed(commands),
		"envelopes", closed(envelopes),
	)
	bundle := obj(
		"$schema", "https://json-schema.org/draft/2020-12/schema",
		"$id", fmt.Sprintf("urn:godot-mcp:contract:%s:bridge:%d", m.Version, m.BridgeVersion),
		"title", "GodotMcp",
	)
	for _, key := range index.keys {
		bundle.set(key, index.get(key))
	}
	bundle.set("$defs", defs)
	return bundle
}

func (m *model) exchange(op *operation, facts ...any) *object {
	input := request(op.spec).at("schema")
	entry := record(append(facts, "input", plain(input), "result", plain(m.response(op.spec)))...)
	entry.set("description", op.Description)
	return entry
}

func (m *model) errorSchemas() *object {
	text := obj("type", "string", "pattern", "^("+strings.Join(m.doc.at("x-errors").keys, "|")+"): ",
		"description", "The code and what happened, then on further lines what to do next.")
	result := record("isError", constant(true), "content", obj("type", "array", "items", record("type", constant("text"), "text", text)))
	result.remove("additionalProperties") // MCP adds fields of its own.
	result.set("description", "The MCP result of a failed call.")
	return obj("ErrorResult", result, "ErrorCode", enumeration(m.Errors), "Reason", enumeration(m.Reasons))
}

// plain rewrites a schema without what only OpenAPI and the generator understand.
func plain(schema *object) *object {
	return rewritten(schema, func(inner *object) {
		if inner.has("$ref") {
			inner.set("$ref", defsPrefix+refName(inner))
		}
		if inner.text("format") == "byte" {
			inner.set("contentEncoding", "base64")
		}
		inner.remove("format", "discriminator", "example")
		inner.removeExtensions()
	})
}

func constant(value any) *object { return obj("const", value) }

func record(pairs ...any) *object { return closed(obj(pairs...)) }

// closed is an object with exactly these properties.
func closed(properties *object) *object {
	return obj("type", "object", "required", append([]string{}, properties.keys...), "properties", properties, "additionalProperties", false)
}

func enumeration(set []term) *object {
	var names, meanings []string
	for _, t := range set {
		names, meanings = append(names, t.Name), append(meanings, t.Name+": "+t.Description)
	}
	return obj("type", "string", "enum", names, "description", strings.Join(meanings, "\n"))
}
