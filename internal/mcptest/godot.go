package mcptest

import (
	"path/filepath"
	"regexp"
	"testing"

	"godot-mcp/internal/testkit"
)

var complaint = regexp.MustCompile(`(?m)^(SCRIPT |USER )?(ERROR|WARNING):.*$`)

// Complaints returns the errors and warnings in Godot's output. Its exit status hides them.
func Complaints(output string) []string { return complaint.FindAllString(output, -1) }

// Godot runs the real engine on the project, headless and with private settings.
func (p *Project) Godot(arguments ...string) string {
	p.t.Helper()
	return testkit.RunGodot(p.t, p.Dir, arguments...)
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
	dir := t.TempDir()
	testkit.Plant(t, dir, map[string]string{"check.gd": frame + source})
	return filepath.Join(dir, "check.gd")
}
