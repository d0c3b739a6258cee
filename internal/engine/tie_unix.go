//go:build unix && !linux

package engine

import (
	"os/exec"
	"syscall"
)

// startTied starts a process that dies with this one. With no death signal on these systems, a shell
// leads its process group, and kills the group when a pipe from this process closes.
func startTied(cmd *exec.Cmd) (untie func(), err error) {
	watchdog := exec.Command("/bin/sh", "-c", "read _; kill -KILL 0")
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := watchdog.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := watchdog.Start(); err != nil {
		return nil, err
	}
	untie = func() {
		_ = lifeline.Close()
		_ = watchdog.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: watchdog.Process.Pid}
	cmd.Cancel = lifeline.Close
	if err := cmd.Start(); err != nil {
		untie()
		return nil, err
	}
	return untie, nil
}
