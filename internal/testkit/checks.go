package testkit

import (
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

// Must ends the test if a step of its own failed.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantFault ends the test unless err has the code, and fails it unless err says each phrase.
func WantFault(t testing.TB, err error, code contract.Code, phrases ...string) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Fatalf("got %v, want %s", err, code)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q lacks %q", err, phrase)
		}
	}
}
