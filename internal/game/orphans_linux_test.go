package game_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func TestNoGameOrDisplayOutlivesTheServer(t *testing.T) {
	t.Parallel()
	testkit.Xvfb(t)
	for name, end := range map[string]func(*mcptest.Process){"stopped": (*mcptest.Process).Stop, "killed": (*mcptest.Process).Kill} {
		t.Run(name, func(t *testing.T) {
			p := labProject(t)
			command := p.Command("serve", "--profile", "full", "--godot", testkit.Godot(t))
			command.Env = append(command.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", "TMPDIR="+t.TempDir())
			server := p.StartCommand(command)
			server.Call("game_start", `{}`)
			children := watchChildren(t, server.Cmd.Process.Pid)
			if len(children) != 2 {
				t.Fatalf("the server has %d children, want Godot and Xvfb", len(children))
			}
			end(server)
			for _, child := range children {
				ready, err := 0, error(unix.EINTR)
				for err == unix.EINTR { //nolint:errorlint // A system call's own error.
					ready, err = unix.Poll([]unix.PollFd{child}, 30_000)
				}
				if ready != 1 {
					t.Errorf("a child lives on: %v", err)
				}
			}
		})
	}
}

// watchChildren gives descriptors that become readable when the processes end.
func watchChildren(t *testing.T, parent int) (children []unix.PollFd) {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		stat, _ := os.ReadFile(path)
		if fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:])); len(fields) < 2 || fields[1] != strconv.Itoa(parent) {
			continue
		}
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		fd, err := unix.PidfdOpen(pid, 0)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = unix.Close(fd) })
		children = append(children, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN})
	}
	return children
}
