package acceptance_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var keepPicture = flag.Bool("picture", false, "write the tutorial's screenshot to docs/tutorial.png")

var (
	codeBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")
	namesTool = regexp.MustCompile(`^(?://|#|<!--) (\w+)(?: (res://\S+))?.*\n`)
)

func TestTheTutorialBuildsPlaysAndExportsAGame(t *testing.T) {
	t.Parallel()
	testkit.Xvfb(t)
	docs := filepath.Join(testkit.Repo(), "docs")
	page, err := os.ReadFile(filepath.Join(docs, "tutorial.md"))
	if err != nil {
		t.Fatal(err)
	}
	p := mcptest.NewProject(t, "")
	if err := os.Remove(filepath.Join(p.Dir, "project.godot")); err != nil {
		t.Fatal(err)
	}
	server := p.Start("--profile", "full", "--godot", testkit.Godot(t))
	var last mcptest.Result
	for _, block := range codeBlock.FindAllStringSubmatch(string(page), -1) {
		if block[1] == "text" {
			last.Says(strings.TrimSpace(block[2]))
			continue
		}
		tool, arguments := tutorialCall(t, p, block[2])
		last = server.Call(tool, arguments)
		t.Logf("%s\n%s", tool, last.Text[:strings.Index(last.Text+"\n--- ", "\n--- ")])
		checkTutorialStep(t, tool, last)
		if len(last.Images) > 0 && *keepPicture {
			if err := os.WriteFile(filepath.Join(docs, "tutorial.png"), last.Images[0], 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	game := exec.CommandContext(t.Context(), filepath.Join(p.Dir, "build", "hopper.x86_64"), "--headless", "--verbose", "--quit-after", "30")
	game.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir(), "GODOT_SILENCE_ROOT_WARNING=1")
	output, err := game.CombinedOutput()
	if err != nil || len(mcptest.Complaints(string(output))) > 0 || !strings.Contains(string(output), "slime.gd") {
		t.Errorf("the exported game ended with %v:\n%s", err, output)
	}
}

func tutorialCall(t *testing.T, p *mcptest.Project, block string) (string, mcptest.Args) {
	head := namesTool.FindStringSubmatch(block)
	tool, body := head[1], block[len(head[0]):]
	if head[2] != "" {
		return tool, mcptest.Args{"path": head[2], "content": body}
	}
	if strings.Contains(body, "…") {
		body = strings.ReplaceAll(body, "…", p.Sum("project.godot"))
	}
	var arguments mcptest.Args
	if err := json.Unmarshal([]byte(body), &arguments); err != nil {
		t.Fatalf("%s: %v", tool, err)
	}
	if tool == "export_preset_patch" {
		// A distribution's templates are not where Godot's own installer puts them.
		arguments["options"].(mcptest.Args)["custom_template/release"] = mcptest.Tagged("String", testkit.ExportTemplate(t, "release"))
	}
	return tool, arguments
}

// checkTutorialStep catches what a tool reports in a result that is no error.
func checkTutorialStep(t *testing.T, tool string, result mcptest.Result) {
	if result.JSON == nil {
		if tool == "game_screenshot" && len(result.Images) != 1 {
			t.Errorf("%s gave %d images", tool, len(result.Images))
		}
		return
	}
	answer := *mcptest.As[mcptest.Args](result)
	for _, field := range []string{"errors", "problems", "diagnostics"} {
		if list, _ := answer[field].([]any); len(list) > 0 {
			t.Errorf("%s: %s", tool, result.Text)
		}
	}
	if until, waited := answer["until"].(mcptest.Args); waited && until["met"] != true {
		t.Errorf("%s: %s", tool, result.Text)
	}
}
