//go:build !linux

package engine

import (
	"errors"
	"os/exec"
)

// keeper has no process of its own here. On Windows, the job takes in what Godot starts.
type keeper struct{ cmd *exec.Cmd }

func (k *keeper) start(cmd *exec.Cmd) (untie func(), err error) {
	k.cmd = cmd
	return startTied(cmd)
}

func (k *keeper) exit() Exit { return exitOf(k.cmd.ProcessState) }

// abort does nothing here, where a crash would show the user a dialog.
func (*keeper) abort() error { return errors.ErrUnsupported }
