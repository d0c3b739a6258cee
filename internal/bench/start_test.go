package bench_test

import (
	"os/exec"
	"testing"
	"time"

	"godot-mcp/internal/mcptest"
)

func BenchmarkStart(b *testing.B) {
	p, _ := game(b)
	untilListed := func(command *exec.Cmd) time.Duration {
		start := time.Now()
		s := connect(b, command)
		defer s.Kill()
		s.Ask("tools/list", mcptest.Args{})
		return time.Since(start)
	}
	took := medians(11,
		func() time.Duration { return untilListed(peerCommand(b)) },
		func() time.Duration { return untilListed(ourCommand(b, p)) })
	reportRatio(b, "Start until tools/list: peer / godot-mcp", took[0], took[1], atLeast(10))
}
