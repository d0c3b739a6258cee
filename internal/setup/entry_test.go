package setup_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/setup"
)

const program = "/bin/godot-mcp"

var command = []string{program, "--profile", "full"}

func client(t *testing.T, name string) *setup.Client {
	t.Helper()
	found, err := setup.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func must(t *testing.T) func([]byte, error) string {
	return func(text []byte, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
}

func TestEachClientGetsItsOwnForm(t *testing.T) {
	const plain, stdio = `"args":["--profile","full"],"command":"/bin/godot-mcp"`, `,"type":"stdio"`
	for name, want := range map[string]string{
		"Claude Code": `{"mcpServers":{"godot":{` + plain + stdio + `}}}`,
		"cursor":      `{"mcpServers":{"godot":{` + plain + stdio + `}}}`,
		"vs-code":     `{"servers":{"godot":{` + plain + stdio + `}}}`,
		"gemini-cli":  `{"mcpServers":{"godot":{` + plain + `}}}`,
		"zed":         `{"context_servers":{"godot":{` + plain + `}}}`,
		"opencode":    `{"mcp":{"godot":{"command":["/bin/godot-mcp","--profile","full"],"type":"local"}}}`,
	} {
		var values any
		err := json.Unmarshal([]byte(must(t)(client(t, name).With(nil, command))), &values)
		if got, _ := json.Marshal(values); err != nil || string(got) != want {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
}

func TestAFileKeepsAllElse(t *testing.T) {
	for _, test := range []struct{ client, before, after string }{
		{
			"vscode",
			"\uFEFF// mine\r\n{\r\n\t\"servers\": {\r\n\t\t/* why */ \"a\": {\"n\": 1.50}, // too\r\n\t},\r\n} // end",
			"\uFEFF// mine\r\n{\r\n\t\"servers\": {\r\n\t\t\"godot\": {\r\n\t\t\t\"type\": \"stdio\",\r\n\t\t\t\"command\": \"/bin/godot-mcp\",\r\n" +
				"\t\t\t\"args\": [\"--profile\", \"full\"]\r\n\t\t},\r\n\t\t/* why */ \"a\": {\"n\": 1.50}, // too\r\n\t},\r\n} // end",
		},
		{
			"cline",
			"{\n  \"mcpServers\": {\n    \"godot\": {\"command\": \"npx\", \"args\": [\"another-server\"]}\n  }\n}\n",
			"{\n  \"mcpServers\": {\n    \"godot-mcp\": {\n      \"command\": \"/bin/godot-mcp\",\n      \"args\": [\"--profile\", \"full\"]\n    },\n" +
				"    \"godot\": {\"command\": \"npx\", \"args\": [\"another-server\"]}\n  }\n}\n",
		},
		{
			"opencode",
			"{\n \"mcp\": {\n  \"servers\": {\n  }\n }\n}",
			"{\n \"mcp\": {\n  \"servers\": {\n   \"godot\": {\n    \"type\": \"local\",\n    \"command\": [\"/bin/godot-mcp\", \"--profile\", \"full\"]\n   }\n  }\n }\n}",
		},
		{
			"codex",
			"# mine\r\nnote = '''\r\n[mcp_servers.godot]\r\n'''\r\n\r\n[mcp_servers.a] # too\r\ncommand = 'a'\r\n",
			"# mine\r\nnote = '''\r\n[mcp_servers.godot]\r\n'''\r\n\r\n[mcp_servers.a] # too\r\ncommand = 'a'\r\n" +
				"\r\n[mcp_servers.godot]\r\ncommand = \"/bin/godot-mcp\"\r\nargs = [\"--profile\", \"full\"]\r\n",
		},
		{"codex", "", "[mcp_servers.godot]\ncommand = \"/bin/godot-mcp\"\nargs = [\"--profile\", \"full\"]\n"},
	} {
		c := client(t, test.client)
		for _, text := range []string{test.before, test.after} {
			if got := must(t)(c.With([]byte(text), command)); got != test.after {
				t.Errorf("%s: adding to %q gave\n%q, not\n%q", test.client, text, got, test.after)
			}
			if got := must(t)(c.Without([]byte(text), program)); got != test.before {
				t.Errorf("%s: removing from %q gave\n%q", test.client, text, got)
			}
		}
	}
}

func TestAnEntryIsUpdatedInPlace(t *testing.T) {
	awkward := []string{`C:\my "gäme"\godot-mcp.exe`, "--profile", "read", "a\nb'''<"}
	for name, test := range map[string][2]string{
		"cursor": {
			"{\"mcpServers\": {\"a\": {} , // kept\n \"godot\": {\"command\": \"/old/godot-mcp\", \"env\": {\"MINE\": \"1\"}, \"args\": [\"--profile\"]}}}",
			"{\"mcpServers\": {\"a\": {} // kept\n  }}",
		},
		"codex": {
			"[mcp_servers.\"godot\"]\ncommand = '/old/godot-mcp'\nargs = [\n  '--profile',\n]\n\n[mcp_servers.godot.env]\nMINE = '1'\n\n# kept\n[z]\n",
			"# kept\n[z]\n",
		},
	} {
		c := client(t, name)
		updated := must(t)(c.With([]byte(test[0]), awkward))
		if got, err := c.Command([]byte(updated), awkward[0]); !slices.Equal(got, awkward) || !strings.Contains(updated, "MINE") || strings.Contains(updated, "/old/") {
			t.Errorf("%s: %v in\n%s", name, err, updated)
		}
		if got := must(t)(c.Without([]byte(updated), awkward[0])); got != test[1] {
			t.Errorf("%s: removing gave %q", name, got)
		}
	}
}

func TestAFileThatCannotBeEditedIsRefused(t *testing.T) {
	for _, test := range []struct {
		client, text string
		code         contract.Code
	}{
		{"cursor", `{"mcpServers": {`, contract.CodeInvalidInput},
		{"cursor", `[]`, contract.CodeInvalidInput},
		{"cursor", `{"mcpServers": []}`, contract.CodeInvalidInput},
		{"cursor", "\xff\xfe{\x00}\x00", contract.CodeInvalidInput},
		{"cursor", `{"mcpServers": {}, "mcpServers": {"a": {}}}`, contract.CodeUnsupported},
		{"cursor", `{"mcpServers": {"godot": {}, "godot-mcp": {}, "godot-mcp-2": {}}}`, contract.CodeConflict},
		{"codex", `model = `, contract.CodeInvalidInput},
		{"codex", `mcp_servers = {a = {command = "a"}}`, contract.CodeUnsupported},
	} {
		if _, err := client(t, test.client).With([]byte(test.text), command); !fault.Is(err, test.code) {
			t.Errorf("%q: want %s, got %v", test.text, test.code, err)
		}
	}
}
