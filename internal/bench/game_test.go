package bench_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

const longStep = 3600

// stopwatch is the least main loop that tells when a frame has run. It leaves out the engine's exit,
// which would flatter the ratios.
const stopwatch = `extends SceneTree
func _process(_delta: float) -> bool:
	if Engine.get_process_frames() % 3600 == 0:
		print("@lap")
	return false
`

// bare plays a scene in the engine alone, and times one lap: the first is its start, the next a long step.
func bare(b *testing.B, p *mcptest.Project, scene string, laps int) time.Duration {
	b.Helper()
	home := b.TempDir()
	script := filepath.Join(home, "stopwatch.gd")
	command := exec.Command(testkit.Godot(b), "--headless", "--path", p.Dir, "--fixed-fps", "60", "--script", script, "--scene", scene)
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home)
	output, err := command.StdoutPipe()
	if err == nil {
		err = os.WriteFile(script, []byte(stopwatch), 0o600)
	}
	began := time.Now()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _, _ = command.Process.Kill(), command.Wait() }()
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if lines.Text() != "@lap" {
			continue
		}
		if laps--; laps == 0 {
			return time.Since(began)
		}
		began = time.Now()
	}
	b.Fatal("the bare engine ended early")
	return 0
}

func BenchmarkPlay(b *testing.B) {
	p, _ := game(b)
	p.Godot("--import")
	s := serve(b, p, "--profile", "full")
	var scene string
	start := func() time.Duration {
		started, took := s.call(contract.ToolGameStart, mcptest.Args{"headless": true})
		scene = mcptest.As[api.GameStartResult](started).Scene
		return took
	}
	stop := func() { s.call(contract.ToolGameStop, mcptest.Args{}) }
	step := func(arguments mcptest.Args) time.Duration {
		result, took := s.call(contract.ToolGameStep, arguments)
		if got := mcptest.As[api.GameStepResult](result); len(got.Errors) > 0 || got.Unread.Set || got.Exit.Set {
			b.Fatal(result.Text)
		}
		return took
	}

	took := medians(9, func() time.Duration { defer stop(); return start() }, func() time.Duration { return bare(b, p, scene, 1) })
	reportRatio(b, "Start an imported game: godot-mcp / bare engine", took[0], took[1], atMost(2))

	took = medians(7, func() time.Duration {
		start()
		defer stop()
		return step(mcptest.Args{"frames": longStep})
	}, func() time.Duration { return bare(b, p, scene, 2) })
	reportRatio(b, "Play 3,600 frames: godot-mcp / bare engine", took[0], took[1], atMost(1.25))

	start()
	players, _ := s.call(contract.ToolGameTreeGet, mcptest.Args{"class": "Player"})
	watch := []string{mcptest.As[api.GameTreeGetResult](players).Nodes[0].Path + ":position"}
	took = medians(1000, func() time.Duration { return step(mcptest.Args{"frames": 1, "watch": watch}) })
	report(b, "Step one frame and watch a value", took[0].Seconds()*1e3, "ms", atMost(2), "")
}
