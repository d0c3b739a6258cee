package server_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func npmCommand(t *testing.T, name string, arguments ...string) *exec.Cmd {
	t.Helper()
	bin := filepath.Join(testkit.NodeModules(t), ".bin")
	command := exec.CommandContext(t.Context(), filepath.Join(bin, name), arguments...)
	command.Dir = t.TempDir()
	return command
}

func TestTheInspectorsCommandLineWorks(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, "")
	for _, test := range []struct{ arguments, want string }{
		{"tools/list", `"name": "scene_batch_apply"`},
		{"tools/call --tool-name scene_create --tool-arg path=coin.tscn --tool-arg rootType=Area2D", `"change": "created"`},
		{"resources/read --uri godot://scene/coin.tscn", "Area2D"},
	} {
		command := npmCommand(t, "mcp-inspector", slices.Concat([]string{"--cli", testkit.Binary(t), "serve", "--method"}, strings.Fields(test.arguments))...)
		command.Env = append(os.Environ(), "GODOT_MCP_PROJECT="+p.Dir, "GODOT="+mcptest.NoGodot)
		if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), test.want) {
			t.Fatalf("%s: %v\n%.2000s", test.arguments, err, output)
		}
	}
}

// The suite's other scenarios call its own sample tools, resources and prompts by name, or need a
// capability that the server does not declare.
var conformanceScenarios = []string{
	"server-initialize", "ping", "logging-set-level", "tools-list", "resources-list", "prompts-list",
	"server-sse-multiple-streams", "dns-rebinding-protection",
}

func TestTheConformanceSuitePasses(t *testing.T) {
	t.Parallel()
	server := mcptest.Example(t).Command("serve", "--http", "127.0.0.1:0", "--no-token", "--profile", string(contract.ProfileFull))
	messages, err := server.StderrPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("the server did not start")
	}
	defer server.Wait()         //nolint:errcheck // It is killed.
	defer server.Process.Kill() //nolint:errcheck // It may have ended.
	greeting, _ := bufio.NewReader(messages).ReadString('\n')
	results := t.TempDir()
	// It exits 1 for the scenarios that do not apply.
	output, _ := npmCommand(t, "conformance", "server", "--url", regexp.MustCompile(`http://\S+`).FindString(greeting), "-o", results).CombinedOutput()
	for _, scenario := range conformanceScenarios {
		var checks []struct{ Status, ErrorMessage string }
		files, _ := filepath.Glob(filepath.Join(results, "server-"+scenario+"-*", "checks.json"))
		for _, file := range files {
			text, _ := os.ReadFile(file)
			_ = json.Unmarshal(text, &checks)
		}
		if len(checks) == 0 {
			t.Fatalf("%s did not run: %.500s", scenario, output)
		}
		for _, check := range checks {
			if check.Status != "SUCCESS" && check.Status != "INFO" {
				t.Errorf("%s: %+v", scenario, check)
			}
		}
	}
}
