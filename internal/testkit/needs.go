// Package testkit gives tests what they share: a real Godot, the corpus and scratch projects.
package testkit

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Repo returns the top folder of the checkout.
func Repo() string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..")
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
