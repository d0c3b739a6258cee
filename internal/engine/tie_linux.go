package engine

import (
	"os/exec"
	"syscall"
)

// startTied starts a process that dies with the calling thread.
func startTied(cmd *exec.Cmd) (untie func(), err error) {
	// The group takes in the real Godot when the executable is a wrapper script.
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() {}, cmd.Start()
}
