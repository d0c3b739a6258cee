package specgen

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"godot-mcp/gen"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/testkit"
)

func TestNothingPublishedIsBroken(t *testing.T) {
	published, err := os.ReadFile(filepath.Join(testkit.Repo(), "spec", "published.json"))
	if err != nil {
		t.Fatal(err)
	}
	if err := CheckVersions(published, []byte(gen.Schema)); err != nil {
		t.Error(err)
	}
}

const sampleSpec = `
paths:
  /sample.get:
    post:
      x-toolset: project
      x-safety: read
      summary: Sample
      description: A sample.
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string, maxLength: 10}
                size: {type: number}
                mode: {type: string, enum: [a, b]}
                steps: {type: array, items: {$ref: '#/components/schemas/Step'}}
      responses:
        '200':
          description: It.
          content:
            application/json:
              schema: {type: object, required: [count], properties: {count: {type: integer}, state: {type: string, enum: [up]}}}
webhooks:
  sample.run:
    post:
      description: A command.
      requestBody: {content: {application/json: {schema: {type: object, properties: {frames: {type: integer}}}}}}
      responses: {'200': {description: It., content: {application/json: {schema: {type: object, properties: {}}}}}}
components:
  schemas:
    Step:
      discriminator: {propertyName: op}
      oneOf: [{$ref: '#/components/schemas/Walk'}, {$ref: '#/components/schemas/Jump'}]
    Walk: {type: object, properties: {op: {type: string, const: walk}, then: {$ref: '#/components/schemas/Step'}}}
    Jump: {type: object, properties: {op: {type: string, const: jump}, height: {type: integer}}}
`

// edited returns files of the spec, with pairs of texts replaced.
func edited(t *testing.T, files fstest.MapFS, edits ...string) fs.FS {
	t.Helper()
	changed, replacer, matched := fstest.MapFS{}, strings.NewReplacer(edits...), len(edits) == 0
	for name, file := range files {
		text := replacer.Replace(string(file.Data))
		changed[name], matched = &fstest.MapFile{Data: []byte(text)}, matched || text != string(file.Data)
	}
	if !matched {
		t.Fatalf("%q changes nothing", edits)
	}
	return changed
}

func sampleBundle(t *testing.T, edits ...string) []byte {
	t.Helper()
	files := fstest.MapFS{"sample.yaml": {Data: []byte(sampleSpec)}}
	for _, name := range []string{rootFile, "values.yaml"} {
		data, err := os.ReadFile(filepath.Join(testkit.Repo(), "spec", name))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	doc, err := load(edited(t, files, edits...))
	if err != nil {
		t.Fatal(err)
	}
	m, err := expand(doc)
	if err != nil {
		t.Fatal(err)
	}
	return encode(m.bundle(), "")
}

var (
	contractBump = []string{"version: " + contract.Version, "version: 99.0.0"}
	bridgeBump   = []string{fmt.Sprint("x-bridge-version: ", contract.BridgeVersion), "x-bridge-version: 99"}
)

func TestABreakingChangeNeedsItsOwnBump(t *testing.T) {
	published := sampleBundle(t)
	for _, test := range []struct{ from, to, want string }{
		{"size: {type: number}", "size: {type: number}\n                more: {type: string}", ""},
		{"required: [name]", "required: []", ""},
		{"maxLength: 10}", "maxLength: 11}", ""},
		{"enum: [a, b]", "enum: [a, b, c]", ""},
		{"enum: [up]", "enum: [up, down]", ""},
		{"height: {type: integer}", "height: {anyOf: [{type: number}, {type: string}]}", ""},
		{"{count: {type: integer},", "{count: {type: integer}, more: {type: string},", ""},
		{"{frames: {type: integer}}", "{frames: {type: integer}, more: {type: string}}", ""},

		{"/sample.get", "/sample.fetch", "sample_get: was removed"},
		{"size: {", "length: {", "sample_get input.size: was removed"},
		{"required: [name]", "required: [name, size]", "whether size is required"},
		{"maxLength: 10}", "maxLength: 9}", "maxLength changed from 10 to 9"},
		{"maxLength: 10}", "maxLength: 10, pattern: x}", "pattern changed"},
		{"size: {type: number}", "size: {type: integer}", "input.size: type changed"},
		{"size: {type: number}", "size: {type: string}", "no longer takes number"},
		{"enum: [a, b]", "enum: [a]", `now takes only ["a"]`},
		{"const: jump", "const: leap", `input.steps[]: no longer takes op="jump"`},
		{"height: {type: integer}", "height: {type: integer, minimum: 1}", "height: minimum changed"},
		{"required: [count]", "required: []", "result: whether count is required"},
		{"count: {type: integer}", "count: {type: string}", "result.count: may now be string"},
		{"x-safety: read", "x-safety: read\n      x-profile: full", "sample_get profile"},
		{"x-safety: read", "x-safety: read\n      x-godot: '4.5'", "now needs Godot 4.5"},
		{"  quarantined:", "  blocked:", "errorCode: now takes only"},
		{"sample.run", "sample.go", "sample.run: was removed"},
		{"frames: {type: integer}", "frames: {type: number}", "sample.run.input.frames: type changed"},
	} {
		check := func(bump ...string) error {
			return CheckVersions(published, sampleBundle(t, append(bump, test.from, test.to)...))
		}
		own, other := contractBump, bridgeBump
		if strings.HasPrefix(test.want, "sample.run") {
			own, other = other, own
		}
		switch err := check(); {
		case test.want == "" && err == nil:
		case test.want == "" || err == nil || !strings.Contains(err.Error(), test.want):
			t.Errorf("%q: want %q, got %v", test.to, test.want, err)
		case check(own...) != nil || check(other...) == nil:
			t.Errorf("%q: with its own bump: %v; with the other: %v", test.to, check(own...), check(other...))
		}
	}
	if CheckVersions(sampleBundle(t, contractBump...), published) == nil {
		t.Error("a version may go backwards")
	}
}
