package engine

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/sys/unix"
)

const lingerScript = `extends SceneTree
func _initialize() -> void:
	prints("@", OS.get_process_id(), OS.get_environment("GODOT_MCP_CHILD"), OS.get_user_data_dir())
`

// The test runs itself as the server that is killed.
func TestPrivateGodotDiesWithTheServer(t *testing.T) {
	godot := realGodot(t)
	if os.Getenv("PLAY_THE_SERVER") != "" {
		private, err := godot.startPrivate(t.Context(), fstest.MapFS{"linger.gd": {Data: []byte(lingerScript)}}, "--script", "linger.gd")
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.Copy(os.Stdout, private.stdout)
		return
	}
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	server := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	server.Env = append(os.Environ(), "PLAY_THE_SERVER=1")
	output, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	var pid int
	var child, userDir string
	for lines := bufio.NewScanner(output); pid == 0 && lines.Scan(); {
		_, _ = fmt.Sscanf(lines.Text(), "@ %d %s %s", &pid, &child, &userDir)
	}
	if child != "1" || !strings.HasPrefix(userDir, temp) {
		t.Errorf("GODOT_MCP_CHILD is %q, and user:// is %q", child, userDir)
	}
	process, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Close(process)
	_ = server.Process.Kill()
	_ = server.Wait()
	ended, err := 0, error(unix.EINTR)
	for errors.Is(err, unix.EINTR) {
		ended, err = unix.Poll([]unix.PollFd{{Fd: int32(process), Events: unix.POLLIN}}, 20_000)
	}
	if ended != 1 {
		_ = unix.PidfdSendSignal(process, unix.SIGKILL, nil, 0)
		t.Fatalf("Godot outlived the server: %v", err)
	}

	live, err := newHome(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer live.remove()
	locks, _ := filepath.Glob(filepath.Join(temp, homePattern, homeLock))
	for _, lock := range locks {
		_ = os.Chtimes(lock, time.Time{}, time.Now().Add(-time.Hour))
	}
	sweepHomes()
	if left, _ := filepath.Glob(filepath.Join(temp, homePattern)); len(locks) != 2 || len(left) != 1 || left[0] != live.dir {
		t.Errorf("of %v, a sweep left %v", locks, left)
	}
}
