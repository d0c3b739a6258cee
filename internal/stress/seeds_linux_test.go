package stress_test

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/server"
)

// seed is a line of testdata/seeds.txtar.
type seed struct {
	tool, arguments string
	prepares        bool
	refusal         contract.Code
}

// envelopes let a seed be one operation.
var envelopes = map[string]string{
	contract.ToolSceneBatchApply:      `{"path":"rig.tscn","expectedSha256":"#rig.tscn","operations":[%s]}`,
	contract.ToolProjectSettingsPatch: `{"expectedSha256":"#project.godot","operations":[%s]}`,
}

func seedsOf(t *testing.T) map[string][]seed {
	stages := map[string][]seed{}
	add := func(stage, line string) {
		head, arguments, _ := strings.Cut(strings.TrimSpace(line), " ")
		tool, refusal, _ := strings.Cut(strings.TrimPrefix(head, "+"), ":")
		if envelope, ok := envelopes[tool]; ok {
			arguments = fmt.Sprintf(envelope, arguments)
		}
		stages[stage] = append(stages[stage], seed{tool, arguments, head[0] == '+', contract.Code(refusal)})
	}
	for _, file := range archive(t, "seeds.txtar") {
		for line := range strings.Lines(string(file.Data)) {
			add(file.Name, line)
		}
	}
	// Metadata takes a value of any type but two, which have seeds of their own.
	for _, name := range slices.Sorted(maps.Keys(contract.ValueForms)) {
		if example := contract.ValueForms[name].Example; name != contract.TypeNode && name != contract.TypeObject {
			add("values", `scene_batch_apply {"op":"set_property","node":".","property":"metadata/a","value":`+example+"}")
		}
	}
	return stages
}

func toolNamed(name string) *registry.Tool {
	tool, _ := server.Lookup(name)
	return tool
}

func safetyOf(name string) contract.Safety { return toolNamed(name).Safety }

// spot is a place in a call where its schema allows a value. The seed may have none there.
type spot struct {
	where  string
	schema *jsonschema.Schema
	value  any
	// with gives the whole call with another value here.
	with func(any) any
}

func spotsIn(tool string, arguments args) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		spot{schema: registry.Validator(toolNamed(tool).Input), value: arguments, with: func(whole any) any { return whole }}.walk(yield)
	}
}

func resolved(schema *jsonschema.Schema) *jsonschema.Schema {
	for schema.Ref != nil {
		schema = schema.Ref
	}
	return schema
}

// anything stands for a part that the schema leaves open, such as a step's arguments.
var anything = jsonschema.MustCompileString("spec:///anything", "{}")

func (s spot) walk(yield func(spot) bool) bool {
	s.schema = resolved(s.schema)
	fields, isObject := s.value.(args)
	if union := registry.UnionOf(s.schema); union != nil && isObject {
		s.schema = registry.Validator(union.Cases[fields[union.Tag].(string)])
	}
	if !yield(s) {
		return false
	}
	items, _ := s.value.([]any)
	for i, item := range items {
		inner := spot{fmt.Sprintf("%s[%d]", s.where, i), anything, item, func(v any) any { return s.with(slices.Replace(slices.Clone(items), i, i+1, v)) }}
		if s.schema.Items2020 != nil {
			inner.schema = s.schema.Items2020
		}
		// The ends of a list stand for its middle, unless that holds objects.
		if _, isObject := item.(args); (isObject || i == 0 || i == len(items)-1) && !inner.walk(yield) {
			return false
		}
	}
	if !isObject {
		return true
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(s.schema.Properties)), maps.Keys(fields))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		inner := spot{s.where + "." + name, anything, fields[name], func(v any) any {
			changed := maps.Clone(fields)
			changed[name] = v
			return s.with(changed)
		}}
		if declared := s.schema.Properties[name]; declared != nil {
			inner.schema = declared
		} else if open, ok := s.schema.AdditionalProperties.(*jsonschema.Schema); ok {
			inner.schema = open
		}
		if !inner.walk(yield) {
			return false
		}
	}
	return true
}

func TestTheSeedsReachEveryToolAndEveryObjectInIt(t *testing.T) {
	reached := map[string]bool{}
	for _, seeds := range seedsOf(t) {
		for _, s := range slices.DeleteFunc(seeds, func(s seed) bool { return s.prepares }) {
			for spot := range spotsIn(s.tool, decode(t, s.arguments)) {
				reached[spot.schema.Location] = reached[spot.schema.Location] || spot.value != nil
			}
		}
	}
	seen := map[*jsonschema.Schema]bool{}
	var visit func(*jsonschema.Schema)
	visit = func(schema *jsonschema.Schema) {
		if schema == nil || seen[resolved(schema)] {
			return
		}
		schema = resolved(schema)
		seen[schema] = true
		if union := registry.UnionOf(schema); union != nil {
			for _, name := range union.Cases {
				visit(registry.Validator(name))
			}
		} else if schema.AdditionalProperties == false && !reached[schema.Location] {
			t.Errorf("no seed in testdata/seeds.txtar has a %s", schema.Location)
		}
		open, _ := schema.AdditionalProperties.(*jsonschema.Schema)
		for _, inner := range slices.AppendSeq([]*jsonschema.Schema{schema.Items2020, open}, maps.Values(schema.Properties)) {
			visit(inner)
		}
	}
	for _, tool := range registry.Tools {
		visit(registry.Validator(tool.Input))
	}
}
