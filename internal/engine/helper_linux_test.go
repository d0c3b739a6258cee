package engine_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// wrapper is a Godot that tells its process id, and that dies of a request once if told to.
type wrapper string

const wrapperScript = `#!/bin/sh
echo $$ > "$0.pid"
if rm "$0.crash" 2>/dev/null; then
	read -r request
	echo "ERROR: the last words" >&2
	kill -KILL $$
fi
exec %q "$@"
`

func wrapGodot(t *testing.T) wrapper {
	t.Helper()
	path := filepath.Join(t.TempDir(), "godot")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	if err := os.WriteFile(path, fmt.Appendf(nil, wrapperScript, testkit.Godot(t)), 0o755); err != nil {
		t.Fatal(err)
	}
	return wrapper(path)
}

// process holds on to the Godot that was started last, so that its id cannot come to mean another.
func (w wrapper) process(t *testing.T) process {
	t.Helper()
	text, _ := os.ReadFile(string(w) + ".pid")
	pid, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	fd, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		process(fd).signal(unix.SIGKILL)
		_ = unix.Close(fd)
	})
	return process(fd)
}

type process int

func (p process) signal(signal unix.Signal) { _ = unix.PidfdSendSignal(int(p), signal, nil, 0) }

func (p process) mustEnd(t *testing.T) {
	t.Helper()
	ended, err := 0, error(unix.EINTR)
	for errors.Is(err, unix.EINTR) {
		ended, err = unix.Poll([]unix.PollFd{{Fd: int32(p), Events: unix.POLLIN}}, 20_000)
	}
	if ended != 1 {
		t.Fatalf("the helper still runs: %v", err)
	}
}

func turn(dryRun bool) mcptest.Args {
	call := edit("Node", "Node2D", "rotation_degrees = 90.0")
	call["dryRun"] = dryRun
	return call
}

func TestHelperRecovers(t *testing.T) {
	godot := wrapGodot(t)
	c := mcptest.NewProject(t, "").Serve(mcptest.WithGodot(string(godot)))
	works := func() process {
		t.Helper()
		c.Call(contract.ToolSceneCreate, turn(true)).Says("+rotation = 1.5707964")
		return godot.process(t)
	}

	hung, usual := works(), *engine.HelperDeadline
	hung.signal(unix.SIGSTOP)
	*engine.HelperDeadline = 50 * time.Millisecond
	c.Refused(contract.ToolSceneCreate, turn(false), contract.CodeTimeout, "did not answer", "nothing was changed")
	*engine.HelperDeadline = usual
	hung.mustEnd(t)

	if err := os.WriteFile(string(godot)+".crash", nil, 0o644); err != nil {
		t.Fatal(err)
	}
	c.Refused(contract.ToolSceneCreate, turn(false), contract.CodeUnavailable, "helper died", "the last words")

	betweenCalls := works()
	betweenCalls.signal(unix.SIGKILL)
	betweenCalls.mustEnd(t)
	works()
}

func TestHelperStopsWhenIdle(t *testing.T) {
	usual := *engine.HelperIdle
	t.Cleanup(func() { *engine.HelperIdle = usual })
	godot := wrapGodot(t)
	c := mcptest.NewProject(t, "").Serve(mcptest.WithGodot(string(godot)))
	c.Call(contract.ToolSceneCreate, turn(true))
	idle := godot.process(t)
	*engine.HelperIdle = time.Millisecond
	c.Call(contract.ToolSceneCreate, turn(true))
	idle.mustEnd(t)
	c.Call(contract.ToolSceneCreate, turn(true))
}

// The test runs itself as the server that is killed.
func TestHelperDiesWithTheServer(t *testing.T) {
	if godot := os.Getenv("SERVE_WITH"); godot != "" {
		mcptest.NewProject(t, "").Serve(mcptest.WithGodot(godot)).Call(contract.ToolSceneCreate, turn(true))
		fmt.Println("warm")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	godot := wrapGodot(t)
	server := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	server.Env = append(os.Environ(), "SERVE_WITH="+string(godot), "TMPDIR="+t.TempDir())
	input, _ := server.StdinPipe()
	defer input.Close()
	output, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != "warm\n" {
		t.Fatalf("the server said %q", line)
	}
	// Stopped, the helper cannot notice that its input has closed.
	helper := godot.process(t)
	helper.signal(unix.SIGSTOP)
	_ = server.Process.Kill()
	_ = server.Wait()
	helper.mustEnd(t)
}
