package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"
)

// private is a headless Godot that runs for the server's own use, in an empty project of its own.
type private struct {
	// stdin and stdout are pipes. stdout ends when Godot does, after all that it printed.
	stdin, stdout *os.File
	stderr        tail
	// project is the folder that Godot sees as res://.
	project string
	// exited is closed when Godot is gone, and exit then says how it went.
	exited chan struct{}
	exit   error

	kill context.CancelFunc
	home *home
}

// startPrivate runs Godot with the files, which may be nil, as its project. Godot is killed when ctx
// ends or the server dies. The caller must call stop.
func (g Godot) startPrivate(ctx context.Context, files fs.FS, args ...string) (*private, error) {
	return g.launch(ctx, files, false, args...)
}

// launch is startPrivate, with the choice of sending stderr down the stdout pipe as well.
func (g Godot) launch(ctx context.Context, files fs.FS, oneStream bool, args ...string) (*private, error) {
	home, err := newHome(files)
	if err != nil {
		return nil, err
	}
	return g.launchIn(ctx, home, oneStream, args...)
}

// launchIn takes over a home that the caller has furnished.
func (g Godot) launchIn(ctx context.Context, home *home, oneStream bool, args ...string) (_ *private, err error) {
	ctx, kill := context.WithCancel(ctx)
	p := &private{project: home.project(), exited: make(chan struct{}), kill: kill, home: home}
	cmd := exec.CommandContext(ctx, g.Path, append([]string{"--headless", "--path", p.project}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = p.project, home.environment(), &p.stderr, time.Second

	// Not cmd.StdoutPipe, which Wait closes with the last words unread.
	theirIn, ourIn, inErr := os.Pipe()
	ourOut, theirOut, outErr := os.Pipe()
	defer closeAll(theirIn, theirOut)
	cmd.Stdin, cmd.Stdout, p.stdin, p.stdout = theirIn, theirOut, ourIn, ourOut
	if oneStream {
		cmd.Stderr = theirOut
	}
	if err = errors.Join(inErr, outErr); err == nil {
		err = p.start(cmd, startTied)
	}
	if err != nil {
		p.release()
		return nil, err
	}
	return p, nil
}

// start runs cmd by way of tie, which makes it die with the server.
func (p *private) start(cmd *exec.Cmd, tie func(*exec.Cmd) (untie func(), err error)) error {
	started := make(chan error)
	go func() {
		// Linux sends the death signal when the thread that forked ends, so that one is held throughout.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		untie, err := tie(cmd)
		started <- err
		if err == nil {
			p.exit = cmd.Wait()
			untie()
		}
	}()
	return <-started
}

// stop kills Godot if it still runs, and removes its folders. It may be called again.
func (p *private) stop() {
	p.kill()
	<-p.exited
	p.release()
}

func (p *private) release() {
	p.kill()
	closeAll(p.stdin, p.stdout)
	p.home.remove()
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// tail keeps the end of what is written to it, which is where Godot says why it died.
type tail struct {
	mu   sync.Mutex
	last []byte
}

const tailBytes = 2000

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = append(t.last, data...)
	t.last = t.last[max(0, len(t.last)-tailBytes):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.ToValidUTF8(strings.TrimSpace(string(t.last)), "")
}
