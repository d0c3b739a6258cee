package bench_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

// Each check follows an edit with an error of its own, so that no cache of answers can serve it.
func BenchmarkScriptCheck(b *testing.B) {
	p, scenes := game(b)
	p.Godot("--import")
	script := strings.TrimSuffix(scenes[0], path.Ext(scenes[0])) + ".gd"
	s, original := serve(b, p), p.Read(script)
	warm := func() time.Duration {
		serial++
		unknown := fmt.Sprint("unknown_", serial)
		p.Put(script, original+"\nvar added: int = "+unknown+"\n")
		result, took := s.call(contract.ToolScriptCheck, mcptest.Args{"path": script})
		result.Says(unknown)
		return took
	}
	cold := func() time.Duration {
		p.Put(script, original)
		start := time.Now()
		p.Godot("--check-only", "--script", script)
		return time.Since(start)
	}
	took := medians(15, cold, warm)
	reportRatio(b, "Check "+script+": cold godot --check-only / warm script_check", took[0], took[1], atLeast(10))
}
