package safety_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// act is what a system call is about to do to the world.
type act string

const (
	actOpen    act = "open" // for writing
	actWrite   act = "write"
	actSync    act = "sync"
	actRename  act = "rename"
	actRemove  act = "remove"
	actMake    act = "make"
	actAlter   act = "alter" // a mode, an owner or a time
	actConnect act = "connect"
	actAnswer  act = "answer"
)

type event struct {
	act act
	// path is absolute and has no link among its folders, or is the address of a connection.
	path, to string
	// synchronous marks a file that is opened so that each write is synced.
	synchronous bool
}

// observer sees each event before it happens, while its thread is stopped. If it returns a function,
// no other call begins until this one has finished and the function has run.
type observer func(e event, kill func()) (after func())

// startTraced starts a command under ptrace, and calls ended once it has gone.
func startTraced(command *exec.Cmd, observe observer, ended func()) error {
	command.SysProcAttr = &syscall.SysProcAttr{Ptrace: true, Setpgid: true}
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // The tracer is a thread. This one ends with the goroutine.
		defer ended()
		err := command.Start()
		if started <- err; err == nil {
			follow(command.Process, observe)
		}
	}()
	return <-started
}

type stop struct {
	thread int
	status unix.WaitStatus
}

func follow(process *os.Process, observe observer) {
	const atCall = unix.SIGTRAP | 0x80
	kill := func() { _ = process.Kill() }
	var (
		alone  int // the thread whose call is awaited
		after  func()
		parked []stop
	)
	for first := true; ; first = false {
		var s stop
		var err error
		if alone == 0 && len(parked) > 0 {
			s, parked = parked[0], parked[1:]
		} else if s.thread, err = unix.Wait4(-process.Pid, &s.status, unix.WALL|unix.WNOTHREAD, nil); err == unix.EINTR {
			continue
		} else if err != nil {
			return
		}
		if first {
			_ = unix.PtraceSetOptions(s.thread, unix.PTRACE_O_TRACESYSGOOD|unix.PTRACE_O_TRACECLONE|unix.PTRACE_O_EXITKILL)
		}
		if s.thread == alone {
			after()
			alone = 0
		} else if alone != 0 {
			parked = append(parked, s)
			continue
		}
		signal := s.status.StopSignal()
		if signal == atCall {
			if e, matters := thread(s.thread).event(); matters {
				if after = observe(e, kill); after != nil {
					alone = s.thread
				}
			}
		}
		if signal == atCall || signal == unix.SIGTRAP || signal == unix.SIGSTOP {
			signal = 0
		}
		if s.status.Stopped() {
			_ = unix.PtraceSyscall(s.thread, int(signal)) // It may have been killed meanwhile.
		}
	}
}

// thread is one that is stopped at a system call.
type thread int

func (t thread) event() (e event, matters bool) {
	var call struct { // struct ptrace_syscall_info
		op     uint8
		_      [23]byte
		number uint64
		args   [6]uint64
	}
	_, _, failed := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(t), unsafe.Sizeof(call), uintptr(unsafe.Pointer(&call)), 0, 0)
	if failed != 0 || call.op != unix.PTRACE_SYSCALL_INFO_ENTRY {
		return e, false
	}
	switch a := call.args; call.number {
	case unix.SYS_OPENAT:
		if a[2]&(unix.O_ACCMODE|unix.O_CREAT) != unix.O_RDONLY {
			e = event{act: actOpen, path: t.pathAt(a[0], a[1]), synchronous: a[2]&unix.O_DSYNC != 0}
		}
	case unix.SYS_WRITE, unix.SYS_PWRITE64, unix.SYS_FTRUNCATE:
		if e = (event{act: actWrite, path: t.file(a[0])}); a[0] == 1 {
			return event{act: actAnswer}, true
		}
	case unix.SYS_FSYNC, unix.SYS_FDATASYNC:
		e = event{act: actSync, path: t.file(a[0])}
	case unix.SYS_MSYNC:
		e = event{act: actSync, path: t.mapped(a[0])}
	case unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2:
		e = event{act: actRename, path: t.pathAt(a[0], a[1]), to: t.pathAt(a[2], a[3])}
	case unix.SYS_UNLINKAT:
		e = event{act: actRemove, path: t.pathAt(a[0], a[1])}
	case unix.SYS_MKDIRAT:
		e = event{act: actMake, path: t.pathAt(a[0], a[1])}
	case unix.SYS_LINKAT:
		e = event{act: actMake, path: t.pathAt(a[2], a[3])}
	case unix.SYS_FCHMOD, unix.SYS_FCHOWN:
		e = event{act: actAlter, path: t.file(a[0])}
	case unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT:
		e = event{act: actAlter, path: t.pathAt(a[0], a[1])}
	case unix.SYS_CONNECT:
		return event{act: actConnect, path: t.address(a[1])}, true
	}
	return e, filepath.IsAbs(e.path) // Sockets and pipes have no such name.
}

func (t thread) memory(at uint64, size int) []byte {
	data := make([]byte, size)
	n, _ := unix.ProcessVMReadv(int(t), []unix.Iovec{{Base: &data[0], Len: uint64(size)}}, []unix.RemoteIovec{{Base: uintptr(at), Len: size}}, 0)
	return data[:max(n, 0)]
}

func (t thread) file(descriptor uint64) string {
	name := fmt.Sprintf("/proc/%d/fd/%d", t, int32(descriptor))
	if int32(descriptor) == unix.AT_FDCWD {
		name = fmt.Sprintf("/proc/%d/cwd", t)
	}
	path, _ := os.Readlink(name)
	return path
}

func (t thread) pathAt(folder, name uint64) string {
	text, _, _ := bytes.Cut(t.memory(name, unix.PathMax), []byte{0})
	path := string(text)
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.file(folder), path)
	}
	if parent, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(parent, filepath.Base(path))
	}
	return path
}

func (t thread) mapped(at uint64) string {
	maps, _ := os.ReadFile(fmt.Sprintf("/proc/%d/maps", t))
	for line := range strings.Lines(string(maps)) {
		if _, path, isFile := strings.Cut(line, " /"); isFile && strings.HasPrefix(line, fmt.Sprintf("%08x-", at)) {
			return "/" + strings.TrimSuffix(path, "\n")
		}
	}
	return ""
}

func (t thread) address(at uint64) string {
	raw := t.memory(at, unix.SizeofSockaddrInet4)
	if len(raw) < unix.SizeofSockaddrInet4 || binary.NativeEndian.Uint16(raw) != unix.AF_INET {
		return fmt.Sprintf("not IPv4: %x", raw)
	}
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte(raw[4:8])), binary.BigEndian.Uint16(raw[2:])).String()
}
