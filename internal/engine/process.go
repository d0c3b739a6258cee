package engine

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"godot-mcp/internal/fault"
)

// Launch says how to run Godot on a real project.
type Launch struct {
	// Dir is the project's folder.
	Dir  string
	Args []string
	// Script, if set, is the main loop: a file of Files, which are copied to a scratch folder.
	Files  fs.FS
	Script string
	// Drawn opens a window, on an Xvfb of its own where Linux has no display.
	Drawn bool
	// UsersFolders gives a game the user's own user://. An editor process must never have them,
	// since it writes over the user's editor settings.
	UsersFolders bool
	// Templates lets an export see the user's export templates.
	Templates bool
	// Env adds NAME=value pairs.
	Env []string
	// Output takes stdout and stderr, in the order in which they were written.
	Output io.Writer
}

// Process is a Godot that runs on a real project.
type Process struct {
	run     *private
	keeper  keeper
	display *display
}

// Start runs Godot with scratch config and data folders. It is killed when ctx ends, when the engine
// closes and when the server dies. The caller must call Stop.
func (e *Engine) Start(ctx context.Context, launch Launch) (*Process, error) {
	godot, err := e.Godot(ctx)
	if err != nil {
		return nil, err
	}
	home, err := newHome(launch.Files)
	if err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(ctx)
	forget := context.AfterFunc(e.life, kill)
	p := &Process{run: &private{exited: make(chan struct{}), kill: func() { forget(); kill() }, home: home}}
	if err := p.start(ctx, godot, launch); err != nil {
		p.display.stop()
		p.run.release()
		return nil, err
	}
	return p, nil
}

func (p *Process) start(ctx context.Context, godot Godot, launch Launch) (err error) {
	home := p.run.home
	given, err := launch.arguments()
	if err != nil {
		return err
	}
	var args []string
	env := home.environment()
	if launch.UsersFolders {
		env = append(os.Environ(), "GODOT_MCP_CHILD=1")
	}
	if launch.Templates {
		if err := home.linkTemplates(); err != nil {
			return fault.Unavailable("engine: linking to the export templates: %w", err).Next("Name a custom template in the preset.")
		}
	}
	switch {
	case !launch.Drawn:
		args = append(args, "--headless")
	case LacksDisplay():
		if p.display, err = startDisplay(ctx, home.dir); err != nil {
			return err
		}
		// Software Vulkan is rarely installed, and software OpenGL comes with Xvfb.
		args = append(args, "--display-driver", "x11", "--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3")
		env = append(env, p.display.environment()...)
	}
	if launch.Script != "" {
		args = append(args, "--script", filepath.Join(home.project(), launch.Script))
	}
	cmd := exec.CommandContext(ctx, godot.Path, append(args, given...)...)
	cmd.Env = slices.Concat(env, []string{"GODOT_SILENCE_ROOT_WARNING=1"}, launch.Env)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = launch.Dir, launch.Output, launch.Output, time.Second
	if err := p.run.start(cmd, p.keeper.start); err != nil {
		return fault.Unavailable("engine: %s did not start: %w", godot.Path, err)
	}
	return nil
}

// Run is Start, a wait for the end, and Stop. Godot exits with 0 after many failures, so its output
// has to be read too.
func (e *Engine) Run(ctx context.Context, launch Launch) (Exit, error) {
	p, err := e.Start(ctx, launch)
	if err != nil {
		return Exit{}, err
	}
	defer p.Stop()
	<-p.Done()
	return p.Exit(), cmp.Or(ctx.Err(), e.life.Err())
}

// Done is closed when Godot is gone and all its output is written.
func (p *Process) Done() <-chan struct{} { return p.run.exited }

// Exit is how a process ended.
type Exit struct {
	// Code is -1 after a signal.
	Code int
	// Status is for reading: "exit status 3", or "signal: aborted".
	Status string
}

func exitOf(state *os.ProcessState) Exit { return Exit{state.ExitCode(), state.String()} }

// Exit waits for the end.
func (p *Process) Exit() Exit {
	<-p.run.exited
	return p.keeper.exit()
}

// Abort makes Godot print where its scripts are and crash. It reports whether this system can.
func (p *Process) Abort() bool { return p.keeper.abort() == nil }

// Stop kills Godot if it still runs, and removes its folders and its display. It may be called again.
func (p *Process) Stop() {
	p.run.stop()
	p.display.stop()
}

// LacksDisplay reports whether a window would be on an Xvfb, where nobody sees it.
func LacksDisplay() bool {
	return runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == ""
}
