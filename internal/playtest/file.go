// Package playtest keeps what was played as a test, and runs such tests.
package playtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/go-faster/jx"
	"github.com/go-faster/yaml"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
)

// Suffix ends the name of a playtest's file.
const Suffix = ".playtest.yaml"

const (
	version = 1
	schema  = "Playtest"
)

// document is a playtest, and the YAML that it came from, if any.
type document struct {
	api.Playtest
	source *yaml.Node
}

func parse(data []byte) (*document, error) {
	if len(data) > contract.MaxRequestBytes {
		return nil, fault.Invalid("it is larger than the limit of %d MiB", contract.MaxRequestBytes>>20)
	}
	doc := &document{source: &yaml.Node{}}
	var plain any
	err := yaml.Unmarshal(data, doc.source)
	if err == nil && doc.source.Kind != 0 {
		err = doc.source.Decode(&plain)
	}
	encoded, jsonErr := json.Marshal(plain)
	if err = errors.Join(err, jsonErr); err != nil {
		return nil, fault.Invalid("it is not YAML that JSON could hold: %v", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	if err := decoder.Decode(&plain); err != nil {
		return nil, err
	}
	fields, _ := plain.(map[string]any)
	if given, ok := fields["version"]; ok && given != json.Number(strconv.Itoa(version)) {
		return nil, fault.Unsupported("its version is %v, and this godot-mcp reads version %d", given, version)
	}
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](registry.Validator(schema).Validate(plain)); ok {
		for len(invalid.Causes) > 0 {
			invalid = invalid.Causes[0]
		}
		steps := strings.Split(invalid.InstanceLocation, "/")[1:]
		return nil, fault.Invalid("line %d, %s: %s", doc.line(steps...), strings.Join(append([]string{"playtest"}, steps...), "."), invalid.Message)
	}
	return doc, doc.Decode(jx.DecodeBytes(encoded))
}

// line gives the line of the value that keys and indexes lead to, or 0.
func (d *document) line(path ...string) int {
	if d.source == nil || len(d.source.Content) == 0 {
		return 0
	}
	node := d.source.Content[0]
	for _, step := range path {
		children := node.Content
		if index, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && index < len(children) {
			node = children[index]
			continue
		}
		for i := 0; i+1 < len(children); i += 2 {
			if children[i].Value == step {
				node = children[i+1]
			}
		}
	}
	return node.Line
}

// render writes a playtest with one line for each input and expectation.
func render(test *api.Playtest) ([]byte, error) {
	var e jx.Encoder
	test.Encode(&e)
	root, err := toYAML(jx.DecodeBytes(e.Bytes()), 0)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err = errors.Join(encoder.Encode(root), encoder.Close())
	return out.Bytes(), err
}

// toYAML keeps the order of keys and the digits of numbers. depth counts the objects around a value.
func toYAML(d *jx.Decoder, depth int) (*yaml.Node, error) {
	const stepDepth = 1
	node := &yaml.Node{Kind: yaml.ScalarNode}
	add := func(d *jx.Decoder, depth int) error {
		child, err := toYAML(d, depth)
		node.Content = append(node.Content, child)
		return err
	}
	switch d.Next() {
	case jx.Object:
		if node.Kind = yaml.MappingNode; depth > stepDepth {
			node.Style = yaml.FlowStyle
		}
		return node, d.Obj(func(d *jx.Decoder, key string) error {
			node.Content = append(node.Content, text(key))
			return add(d, depth+1)
		})
	case jx.Array:
		node.Kind = yaml.SequenceNode
		return node, d.Arr(func(d *jx.Decoder) error { return add(d, depth) })
	case jx.String:
		value, err := d.Str()
		return text(value), err
	default:
		raw, err := d.Raw()
		node.Value = strings.TrimSpace(raw.String())
		return node, err
	}
}

func text(value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
}
