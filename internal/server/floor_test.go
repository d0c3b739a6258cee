//go:build unix

package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/server"
)

func TestAToolThatNeedsANewerGodotSaysWhich(t *testing.T) {
	godot := filepath.Join(t.TempDir(), "godot")
	if err := os.WriteFile(godot, []byte("#!/bin/sh\necho 4.9.stable.official\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	e := engine.New(godot)
	defer e.Close()
	call := func(floor string) error {
		listed, _ := server.Lookup(contract.ToolFileGet)
		tool := *listed
		tool.Godot = floor
		_, err := server.New(readGate, slowReader{}, server.WithEngine(e)).Call(t.Context(), &tool, []byte(`{"path":"0s"}`))
		return err
	}
	if err := call("4.9"); err != nil {
		t.Error(err)
	}
	if err := call("4.10"); !fault.Is(err, contract.CodeUnsupported) || !strings.Contains(err.Error(), "Godot 4.10 or newer, and "+godot+" is 4.9") {
		t.Error(err)
	}
}
