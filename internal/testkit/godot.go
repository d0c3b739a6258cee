package testkit

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"testing"
	"time"
)

// GodotPatience is how long a test lets Godot take before it counts as hung.
const GodotPatience = 5 * time.Minute

// Godot returns the Godot that GODOT names, or the one on PATH.
func Godot(t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("GODOT"), "godot"))
	if err != nil {
		Lacks(t, "Godot: set GODOT, or run .ci/test, which fetches one")
	}
	return path
}

// PrivateEnv returns an environment with a scratch home, which keeps Godot from the user's settings and saves.
func PrivateEnv(t testing.TB) []string {
	env, home := append(os.Environ(), "GODOT_SILENCE_ROOT_WARNING=1"), t.TempDir()
	for _, name := range []string{"HOME", "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
		env = append(env, name+"="+home)
	}
	return env
}

// GodotCommand prepares a headless Godot on the project in dir. It dies with the test.
func GodotCommand(t testing.TB, dir string, arguments ...string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), GodotPatience)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, Godot(t), append([]string{"--headless", "--no-header", "--path", dir}, arguments...)...)
	command.Env = PrivateEnv(t)
	return command
}

// RunGodot runs GodotCommand, which must succeed, and returns all that it printed.
func RunGodot(t testing.TB, dir string, arguments ...string) string {
	t.Helper()
	output, err := GodotCommand(t, dir, arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("Godot: %v\n%s", err, output)
	}
	return string(output)
}
