package bench_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"godot-mcp/gen/contract"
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

func BenchmarkCommand(b *testing.B) {
	p, _ := game(b)
	empty := filepath.Join(b.TempDir(), "empty")
	check(os.WriteFile(empty+".go", []byte("package main\n\nfunc main() {}\n"), 0o600))
	must(exec.Command("go", "build", "-o", empty, empty+".go").Output())
	took := medians(51,
		timed(func() { must(p.Command("call", contract.ToolFileGet, `{"path": "project.godot"}`).Output()) }),
		timed(func() { must(exec.Command(empty).Output()) }))
	reportRatio(b, "The least call from the shell / an empty Go program", took[0], took[1], atMost(3+float64(time.Millisecond)/float64(took[1])))
}
