// Package testkit gives tests what they share: a real Godot, the corpus and scratch projects.
package testkit

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Repo returns the top folder of the checkout.
func Repo() string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..")
}

// Godot returns the Godot that GODOT names, or the one on PATH.
func Godot(t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("GODOT"), "godot"))
	if err != nil {
		Lacks(t, "Godot: set GODOT, or run .ci/test, which fetches one")
	}
	return path
}

// PrivateEnv returns an environment in which a Godot keeps away from the user's settings and saves.
func PrivateEnv(t testing.TB) []string {
	env, home := append(os.Environ(), "GODOT_SILENCE_ROOT_WARNING=1"), t.TempDir()
	for _, name := range []string{"HOME", "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
		env = append(env, name+"="+home)
	}
	return env
}

// Corpus returns a folder of real scenes, resources and settings.
func Corpus(t testing.TB) string {
	t.Helper()
	dir := cmp.Or(os.Getenv("GODOT_MCP_CORPUS"), filepath.Join(Repo(), "..", "shared", "corpus"))
	if _, err := os.Stat(dir); err != nil {
		Lacks(t, "the corpus: set GODOT_MCP_CORPUS")
	}
	return dir
}

// Lacks skips a test that cannot run here. In CI that would hide it, so there it fails.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("this test needs " + what)
	}
	t.Skip("this test needs " + what)
}
