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
			if len(children) != 3 {
				t.Fatalf("the server has %d descendants, want Godot, its keeper and Xvfb", len(children))
			}
			end(server)
			awaitEnd(t, children)
		})
	}
}

// The shell is detached by Godot, and its child is in no way known to Godot.
const spawner = `-- main.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://main.gd" id="1"]

[node name="Main" type="Node"]
script = ExtResource("1")
-- main.gd --
extends Node

var shell := OS.execute_with_pipe("sh", ["-c", "sleep 600 & echo started; wait"])

func _ready() -> void:
	shell.stdio.get_line()

func crash() -> void:
	OS.kill(OS.get_process_id())
`

func TestNoProgramOutlivesTheGameThatStartedIt(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*mcptest.Process){
		"game stopped":  func(server *mcptest.Process) { server.Call("game_stop", `{}`) },
		"game crashed":  func(server *mcptest.Process) { server.Try("game_node_patch", `{"node":".","method":"crash"}`) },
		"server killed": (*mcptest.Process).Kill,
	} {
		t.Run(name, func(t *testing.T) {
			p := mcptest.NewProject(t, spawner)
			command := p.Command("serve", "--profile", "full", "--godot", testkit.Godot(t))
			command.Env = append(command.Environ(), "TMPDIR="+t.TempDir())
			server := p.StartCommand(command)
			server.Call("game_start", `{"scene":"main.tscn","headless":true}`)
			children := watchChildren(t, server.Cmd.Process.Pid)
			if len(children) != 4 {
				t.Fatalf("the server has %d descendants, want Godot, its keeper and two programs", len(children))
			}
			end(server)
			awaitEnd(t, children)
		})
	}
}

func awaitEnd(t *testing.T, children []unix.PollFd) {
	for _, child := range children {
		ready, err := 0, error(unix.EINTR)
		for err == unix.EINTR { //nolint:errorlint // A system call's own error.
			ready, err = unix.Poll([]unix.PollFd{child}, 30_000)
		}
		if ready != 1 {
			t.Errorf("a child lives on: %v", err)
		}
	}
}

// watchChildren gives descriptors that become readable when the parent's descendants end.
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
		children = append(append(children, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN}), watchChildren(t, pid)...)
	}
	return children
}
