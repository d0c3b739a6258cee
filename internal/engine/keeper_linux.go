package engine

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// keeper is a copy of this program that stands between the server and a Godot which runs the
// project's code. Godot gives each program that it starts a session of its own, so no signal to a
// group reaches them. The keeper inherits them as orphans, and ends them when Godot or the server goes.
type keeper struct {
	cmd   *exec.Cmd
	ended Exit
}

const (
	keeperName  = "godot-mcp-keeper"
	endSignal   = syscall.SIGTERM
	abortSignal = syscall.SIGUSR1
	// A keeper that is killed leaves the orphans behind, so a busy machine gets time.
	keeperPatience = 10 * time.Second
)

// start runs cmd under a keeper, which reports twice: why Godot did not start, and how it ended.
func (k *keeper) start(cmd *exec.Cmd) (untie func(), err error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	k.cmd = cmd
	cmd.Path, cmd.Args = "/proc/self/exe", append([]string{keeperName, cmd.Path}, cmd.Args[1:]...)
	cmd.Stderr, cmd.ExtraFiles = nil, []*os.File{theirs}
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: endSignal, Setpgid: true}
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(endSignal) }, keeperPatience
	err = cmd.Start()
	closeAll(theirs)
	reports, refusal := json.NewDecoder(ours), ""
	if err == nil && reports.Decode(&refusal) == nil && refusal != "" {
		_, err = cmd.Wait(), errors.New(refusal)
	}
	if err != nil {
		closeAll(ours)
		return nil, err
	}
	return func() {
		defer closeAll(ours)
		if reports.Decode(&k.ended) != nil {
			k.ended = exitOf(cmd.ProcessState)
		}
	}, nil
}

func (k *keeper) exit() Exit { return k.ended }

func (k *keeper) abort() error { return k.cmd.Process.Signal(abortSignal) }
