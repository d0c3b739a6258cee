package engine

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"godot-mcp/internal/fault"
)

// display is an Xvfb for one Godot, so that no two share a pointer or the focus.
type display struct {
	run       *private
	cmd       *exec.Cmd
	number    string
	authority string
}

// A window that is larger than the screen is still drawn whole.
const screenSize = "1920x1200x24"

func startDisplay(ctx context.Context, dir string) (*display, error) {
	xvfb, err := exec.LookPath("Xvfb")
	if err != nil {
		return nil, fault.Unavailable("engine: drawing needs a display, and this machine has neither DISPLAY nor Xvfb").
			Next("Install Xvfb (the package xvfb), give the server DISPLAY, or run headless.")
	}
	d := &display{run: &private{exited: make(chan struct{})}, authority: filepath.Join(dir, "Xauthority")}
	if err := os.WriteFile(d.authority, newAuthority(), 0o600); err != nil {
		return nil, err
	}
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer closeAll(ours)
	// Xvfb takes a free number, and writes it to the descriptor when it is ready. It does not end
	// with ctx, since only stop lets it remove its socket.
	life, kill := context.WithCancel(context.WithoutCancel(ctx))
	d.cmd = exec.CommandContext(life, xvfb, "-displayfd", "3", "-screen", "0", screenSize, "-auth", d.authority, "-nolisten", "tcp", "-noreset")
	d.run.kill, d.cmd.ExtraFiles, d.cmd.Stderr, d.cmd.WaitDelay = kill, []*os.File{theirs}, &d.run.stderr, time.Second
	err = d.run.start(d.cmd, startTied)
	closeAll(theirs)
	if err != nil {
		kill()
		return nil, fault.Unavailable("engine: %s did not start: %w", xvfb, err)
	}
	defer context.AfterFunc(ctx, func() { closeAll(ours) })()
	line, err := bufio.NewReader(ours).ReadString('\n')
	if err != nil {
		d.stop()
		return nil, fault.Unavailable("engine: Xvfb ended before it was ready: %s", d.run.stderr.String())
	}
	d.number = strings.TrimSpace(line)
	return d, nil
}

// newAuthority gives an Xauthority file with one random cookie, for any host and display.
func newAuthority() []byte {
	const anyFamily = 0xffff
	file := binary.BigEndian.AppendUint16(nil, anyFamily)
	for _, field := range []string{"", "", "MIT-MAGIC-COOKIE-1", rand.Text()[:16]} {
		file = append(binary.BigEndian.AppendUint16(file, uint16(len(field))), field...)
	}
	return file
}

func (d *display) environment() []string {
	env := []string{"DISPLAY=:" + d.number, "XAUTHORITY=" + d.authority}
	// With a scratch cache, Mesa would compile every shader at every start.
	if cache := cacheEntry("mesa", ""); cache != "" && os.MkdirAll(string(cache), 0o700) == nil {
		env = append(env, "MESA_SHADER_CACHE_DIR="+string(cache))
	}
	return env
}

// stop takes nil, and may be called again.
func (d *display) stop() {
	if d == nil {
		return
	}
	_ = d.cmd.Process.Signal(syscall.SIGTERM)
	defer time.AfterFunc(time.Second, d.run.kill).Stop()
	<-d.run.exited
	d.run.kill()
}
