package mcptest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"godot-mcp/internal/testkit"
)

const godotPatience = 5 * time.Minute

var complaint = regexp.MustCompile(`(?m)^(SCRIPT |USER )?(ERROR|WARNING):.*$`)

// Complaints returns the errors and warnings in Godot's output. Its exit status hides them.
func Complaints(output string) []string { return complaint.FindAllString(output, -1) }

// Godot runs the real engine on the project, headless and with private settings.
func (p *Project) Godot(arguments ...string) string {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), godotPatience)
	defer cancel()
	command := exec.CommandContext(ctx, testkit.Godot(p.t), append([]string{"--headless", "--no-header", "--path", p.Dir}, arguments...)...)
	command.Env = testkit.PrivateEnv(p.t)
	output, err := command.CombinedOutput()
	if err != nil {
		p.t.Fatalf("Godot: %v\n%s", err, output)
	}
	return string(output)
}

// Script runs GDScript that defines `func run() -> void`, and returns what Godot printed.
func (p *Project) Script(source string, arguments ...string) string {
	p.t.Helper()
	return p.Godot(append([]string{"--script", scriptFile(p.t, source), "--"}, arguments...)...)
}

func scriptFile(t testing.TB, source string) string {
	t.Helper()
	// The deferred quit also ends a run that stopped at a script error.
	const frame = "extends SceneTree\n\nfunc _initialize() -> void:\n\tquit.call_deferred()\n\trun()\n\n"
	path := filepath.Join(t.TempDir(), "check.gd")
	if err := os.WriteFile(path, []byte(frame+source), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
