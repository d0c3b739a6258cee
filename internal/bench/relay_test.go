package bench_test

import (
	"fmt"
	"testing"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func BenchmarkRelay(b *testing.B) {
	p, scenes := game(b)
	written := 0
	create := func() mcptest.Args {
		written++
		return mcptest.Args{"path": fmt.Sprintf("notes/%d/%d.txt", written/20, written), "content": "A note.\n"}
	}
	owner := serve(b, p)
	owner.call(contract.ToolFileCreate, create())
	relay := serve(b, p)
	for _, test := range []struct {
		tool      string
		arguments func() mcptest.Args
	}{
		{contract.ToolSceneTreeGet, func() mcptest.Args { return mcptest.Args{"path": scenes[1]} }},
		{contract.ToolFileCreate, create},
	} {
		through := func(s server) func() time.Duration {
			return func() time.Duration {
				_, took := s.call(test.tool, test.arguments())
				return took
			}
		}
		times := medians(301, through(relay), through(owner))
		relayed, direct := times[0].Seconds()*1e3, times[1].Seconds()*1e3
		report(b, "What the relay adds to "+test.tool, relayed-direct, "ms", atMost(2), fmt.Sprintf("%.2f ms - %.2f ms", relayed, direct))
	}
}
