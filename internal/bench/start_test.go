package bench_test

import (
	"fmt"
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
	program := func(name string) chore {
		path := filepath.Join(b.TempDir(), name)
		must(exec.Command("go", "build", "-buildvcs=false", "-o", path, "./testdata/"+name).Output())
		return timed(func() { must(exec.Command(path).Output()) })
	}
	took := medians(51,
		timed(func() { must(p.Command("call", contract.ToolFileGet, `{"path": "project.godot"}`).Output()) }),
		program("empty"), program("libraries"))
	report(b, "The least call from the shell / an empty Go program", float64(took[0])/float64(took[1]), "times",
		atMost(3+float64(time.Millisecond)/float64(took[1])),
		fmt.Sprintf("%s ms / %s ms; one that only starts the libraries: %s ms", milliseconds(took[0]), milliseconds(took[1]), milliseconds(took[2])))
}
