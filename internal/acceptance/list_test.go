package acceptance_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/server"
)

const revision = "2025-06-18"

type args = mcptest.Args

type listedTool struct {
	Name, Description         string
	InputSchema, OutputSchema json.RawMessage
	Annotations               map[string]any
}

func open(t *testing.T, p *mcptest.Project, flags ...string) *mcptest.Wire {
	t.Helper()
	wire := mcptest.NewWire(t, p.Command(append([]string{"serve"}, flags...)...))
	wire.Initialize(revision)
	return wire
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

func listed(t *testing.T, flags ...string) []listedTool {
	t.Helper()
	reply := open(t, mcptest.NewProject(t, ""), flags...).Ask("tools/list", args{})
	tools := decode[struct{ Tools []listedTool }](t, reply.Result).Tools
	if len(tools) == 0 {
		t.Fatal("no tool is listed")
	}
	return tools
}

func declared(t *testing.T, name string) *registry.Tool {
	t.Helper()
	tool, err := server.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return tool
}

func TestTheListIsOneThatClientsAccept(t *testing.T) {
	name := regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)
	tools, total := listed(t, "--profile", "full"), 0
	for _, tool := range tools {
		total += len(tool.Name) + len(tool.Description) + len(tool.InputSchema)
		if !name.MatchString(tool.Name) || tool.Description == "" || len(tool.Description) >= 2000 {
			t.Errorf("%s has a description of %d bytes", tool.Name, len(tool.Description))
		}
		schema := decode[args](t, tool.InputSchema)
		if schema["type"] != "object" || schema["oneOf"] != nil || schema["anyOf"] != nil || schema["allOf"] != nil {
			t.Errorf("%s: the top of the schema is not a plain object", tool.Name)
		}
		for _, problem := range rejected(tool.Name, schema) {
			t.Error(problem)
		}
		if tool.OutputSchema != nil && decode[struct{ Properties args }](t, tool.OutputSchema).Properties["images"] != nil {
			t.Errorf("%s returns images, and has an output schema", tool.Name)
		}
	}
	if len(tools) >= 100 || total > 40_000 {
		t.Errorf("%d tools take %d bytes", len(tools), total)
	}
}

// rejected lists the parts of a schema that some client refuses.
func rejected(place string, value any) (problems []string) {
	schema, isObject := value.(args)
	if !isObject {
		return []string{place + " is not a schema object"}
	}
	for _, keyword := range []string{"$ref", "$schema"} {
		if schema[keyword] != nil {
			problems = append(problems, place+" has "+keyword)
		}
	}
	if _, single := schema["type"].(string); !single && (schema["type"] != nil || schema["anyOf"] == nil) {
		problems = append(problems, place+" needs one type, or anyOf")
	}
	if schema["type"] == "array" {
		problems = append(problems, rejected(place+"[]", schema["items"])...)
	}
	properties, _ := schema["properties"].(args)
	for name, property := range properties {
		problems = append(problems, rejected(place+"."+name, property)...)
	}
	if others, ok := schema["additionalProperties"].(args); ok {
		problems = append(problems, rejected(place+".*", others)...)
	}
	for _, keyword := range []string{"anyOf", "oneOf", "allOf"} {
		choices, _ := schema[keyword].([]any)
		for i, choice := range choices {
			problems = append(problems, rejected(fmt.Sprint(place, "|", i), choice)...)
		}
	}
	return problems
}

func TestEachRejectedFormIsFound(t *testing.T) {
	for _, property := range []string{`true`, `{}`, `{"type":["string","null"]}`, `{"type":"array"}`, `{"type":"object","$ref":"#"}`, `{"anyOf":[{}]}`} {
		if rejected("", decode[args](t, []byte(`{"type":"object","properties":{"a":`+property+`}}`))) == nil {
			t.Errorf("%s passed", property)
		}
	}
}

func TestEachExampleFitsTheStrictAndTheShownSchema(t *testing.T) {
	for _, tool := range registry.Tools {
		example := decode[any](t, []byte(tool.Example))
		for _, schema := range []*jsonschema.Schema{registry.Validator(tool.Input), jsonschema.MustCompileString("spec:///"+tool.Name, tool.InputSchema)} {
			if err := schema.Validate(example); err != nil {
				t.Errorf("%s: %v", tool.Name, err)
			}
		}
	}
}

func TestAnnotationsAndConfirmFollowTheSafetyClass(t *testing.T) {
	for _, tool := range listed(t, "--profile", "full") {
		safety := declared(t, tool.Name).Safety
		_, confirm := decode[struct{ Properties args }](t, tool.InputSchema).Properties[contract.FieldConfirm]
		// Clients take an absent destructiveHint for true.
		if (tool.Annotations["readOnlyHint"] == true) != (safety == contract.SafetyRead) ||
			tool.Annotations["destructiveHint"] != (safety == contract.SafetyDestructive) || confirm != (safety == contract.SafetyDestructive) {
			t.Errorf("%s is %s, with the annotations %v and confirm %v", tool.Name, safety, tool.Annotations, confirm)
		}
	}
}

func TestProfilesAndToolsetsNarrowTheList(t *testing.T) {
	classes := func(flags ...string) (safeties map[contract.Safety]bool, toolsets []string) {
		safeties, seen := map[contract.Safety]bool{}, map[string]bool{}
		for _, tool := range listed(t, flags...) {
			safeties[declared(t, tool.Name).Safety], seen[declared(t, tool.Name).Toolset] = true, true
		}
		return safeties, slices.Sorted(maps.Keys(seen))
	}
	if safeties, toolsets := classes("--profile", "read"); len(safeties) != 1 || !safeties[contract.SafetyRead] || slices.Contains(toolsets, "editor") {
		t.Errorf("read offers %v of %v", safeties, toolsets)
	}
	if safeties, _ := classes(); !safeties[contract.SafetyMutation] || !safeties[contract.SafetyDestructive] || safeties[contract.SafetyRuntime] {
		t.Errorf("the default offers %v", safeties)
	}
	if _, toolsets := classes("--toolsets", "scenes,files"); !slices.Equal(toolsets, []string{"files", "scenes"}) {
		t.Errorf("two toolsets gave %v", toolsets)
	}
}

// Codex shortens a longer one, and loses its unions.
func TestEachInputSchemaFitsFourKilobytes(t *testing.T) {
	for _, tool := range registry.Tools {
		if len(tool.InputSchema) > 4000 {
			t.Errorf("%s has a schema of %d bytes", tool.Name, len(tool.InputSchema))
		}
	}
}
