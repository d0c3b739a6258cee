package engine

import (
	"os"

	"golang.org/x/sys/unix"
)

// abort runs Godot's crash handler on the main thread, whose script stack it prints.
func abort(process *os.Process) error {
	if err := process.Signal(unix.Signal(0)); err != nil {
		return err
	}
	// A core file would land in the project.
	if err := unix.Prlimit(process.Pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil); err != nil {
		return err
	}
	return unix.Tgkill(process.Pid, process.Pid, unix.SIGILL)
}
