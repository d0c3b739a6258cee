package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// Any program that has this package can be its own keeper, a test too.
func init() {
	if len(os.Args) > 1 && os.Args[0] == keeperName {
		keep(os.Args[1:])
		syscall.Exit(0)
	}
}

// keep is all that a keeper's process does.
func keep(command []string) {
	const reportsFile = 3
	syscall.CloseOnExec(reportsFile)
	// The server may be gone by the time of any report.
	reports := json.NewEncoder(os.NewFile(reportsFile, "reports"))
	orders := make(chan os.Signal, 2)
	signal.Notify(orders, endSignal, abortSignal, syscall.SIGINT, syscall.SIGHUP)
	// A kernel that refuses leaves the orphans to init, and the game still runs.
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	godot, err := os.StartProcess(command[0], command, &os.ProcAttr{
		Files: []*os.File{os.Stdin, os.Stdout, os.Stdout},
		Sys:   &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL},
	})
	if err != nil {
		_ = reports.Encode(err.Error())
		return
	}
	_ = reports.Encode("")
	go func() {
		for order := range orders {
			if order != abortSignal || abort(godot) != nil {
				_ = godot.Kill()
			}
		}
	}()
	status := reapUntil(godot.Pid)
	endOrphans()
	_ = reports.Encode(exitWith(status))
}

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

// reapUntil waits for one child, and leaves none of those that end before it a zombie.
func reapUntil(child int) (status syscall.WaitStatus) {
	for {
		if pid, err := syscall.Wait4(-1, &status, 0, nil); pid == child || errors.Is(err, syscall.ECHILD) {
			return status
		}
	}
}

// endOrphans kills one generation at a time, since the children of each become this process's own.
func endOrphans() {
	for killed := true; killed; {
		if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); errors.Is(err, syscall.ECHILD) {
			return
		}
		killed = false
		for _, pid := range children() {
			if syscall.Kill(pid, syscall.SIGKILL) == nil {
				_, _ = syscall.Wait4(pid, nil, 0, nil)
				killed = true
			}
		}
	}
}

// children reads each process's parent, since not every kernel lists a process's children.
func children() (pids []int) {
	parent := fmt.Sprintf("\nPPid:\t%d\n", os.Getpid())
	paths, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, path := range paths {
		status, _ := os.ReadFile(path)
		if pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path))); err == nil && strings.Contains(string(status), parent) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func exitWith(status syscall.WaitStatus) Exit {
	if status.Signaled() {
		return Exit{-1, "signal: " + status.Signal().String()}
	}
	return Exit{status.ExitStatus(), "exit status " + strconv.Itoa(status.ExitStatus())}
}
