package bench_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

const revision = "2025-06-18"

// server is a running MCP server, ours or the peer.
type server struct {
	*mcptest.Wire
	b *testing.B
}

// serve starts the real binary with the real Godot.
func serve(b *testing.B, p *mcptest.Project, flags ...string) server {
	b.Helper()
	return connect(b, ourCommand(b, p, flags...))
}

func ourCommand(b *testing.B, p *mcptest.Project, flags ...string) *exec.Cmd {
	b.Helper()
	return p.Command(append([]string{"serve", "--godot", testkit.Godot(b)}, flags...)...)
}

// peerCommand prepares @coding-solo/godot-mcp.
func peerCommand(b *testing.B) *exec.Cmd {
	b.Helper()
	command := exec.Command("node", filepath.Join(testkit.NodeModules(b), "@coding-solo", "godot-mcp", "build", "index.js"))
	home := b.TempDir()
	command.Env = append(os.Environ(), "GODOT_PATH="+testkit.Godot(b), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home)
	return command
}

func connect(b *testing.B, command *exec.Cmd) server {
	b.Helper()
	s := server{mcptest.NewWire(b, command), b}
	s.Initialize(revision)
	return s
}

func (s server) try(tool string, arguments mcptest.Args) (mcptest.Result, time.Duration) {
	line, _ := s.Request("tools/call", mcptest.Args{"name": tool, "arguments": arguments})
	start := time.Now()
	reply := s.Exchange(line)
	return s.Tool(reply), s.Heard.Sub(start)
}

// call makes a call that must succeed, and times it.
func (s server) call(tool string, arguments mcptest.Args) (mcptest.Result, time.Duration) {
	s.b.Helper()
	result, took := s.try(tool, arguments)
	if result.IsError {
		s.b.Fatalf("%s: %s", tool, result.Text)
	}
	return result, took
}

// peakMB returns the most resident memory that the server's own process has held.
func (s server) peakMB() float64 {
	s.b.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Cmd.Process.Pid))
	if err != nil {
		s.b.Skip("memory is read from Linux's /proc")
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(peak, &kibibytes); err != nil {
		s.b.Fatal(err)
	}
	return kibibytes * 1024 / 1e6
}

// medians takes turns between the samplers, so that a busy moment costs them alike. The first round
// warms them up and is not counted.
func medians(rounds int, samplers ...func() time.Duration) []time.Duration {
	samples := make([][]time.Duration, len(samplers))
	for range rounds + 1 {
		for i, sample := range samplers {
			samples[i] = append(samples[i], sample())
		}
	}
	var middles []time.Duration
	for _, taken := range samples {
		middles = append(middles, median(taken[1:]))
	}
	return middles
}

func median(times []time.Duration) time.Duration {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// target is the bound that a figure is held to.
type target struct {
	bound float64
	least bool
}

func atLeast(bound float64) target { return target{bound, true} }
func atMost(bound float64) target  { return target{bound, false} }

// report prints one row. A figure that misses its target fails the run.
func report(b *testing.B, what string, figure float64, unit string, want target, basis string) {
	b.Helper()
	sign, verdict := "<=", "ok"
	if want.least {
		sign = ">="
	}
	if want.least && figure < want.bound || !want.least && figure > want.bound {
		verdict = "MISSED"
		b.Fail()
	}
	fmt.Printf("\n| %s | %.1f %s | %s %.3g | %s | %s |\n", what, figure, unit, sign, want.bound, verdict, basis)
}

// reportRatio reports how many times the first time is of the second.
func reportRatio(b *testing.B, what string, long, short time.Duration, want target) {
	b.Helper()
	report(b, what, float64(long)/float64(short), "times", want, fmt.Sprintf("%.2f ms / %.2f ms", long.Seconds()*1e3, short.Seconds()*1e3))
}

// game returns a copy of the platformer demo, or else of the example, with a small and a large scene.
func game(b *testing.B) (p *mcptest.Project, scenes []string) {
	b.Helper()
	if dir, ok := testkit.Demo(b, "2d/platformer"); ok {
		return mcptest.CopyProject(b, dir), []string{"player/player.tscn", "level/level.tscn"}
	}
	return mcptest.Example(b), []string{"player.tscn", "main.tscn"}
}

var serial int

// next gives each call a value of its own, so that no cache of answers can serve it.
func next() int {
	serial++
	return serial
}

// must and check end the run where its own set-up fails.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func decode[T any](result mcptest.Result) (value T) {
	check(json.Unmarshal(result.JSON, &value))
	return value
}
