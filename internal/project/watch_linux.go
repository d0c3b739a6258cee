package project

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

const (
	watchedEvents = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB
	zfsMagic      = 0x2fc12fc1
)

// watcher reads inotify's queue on demand. The kernel queues an event before the call that caused it
// returns, so an empty queue proves that nothing has changed. fsnotify cannot give that proof: it
// delivers events from a goroutine, some time later.
type watcher struct {
	fd      int
	folders map[int]Path
	queue   []byte
}

// newWatcher returns nil where the system has none to spare.
func newWatcher() *watcher {
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil
	}
	return &watcher{fd: fd, folders: map[int]Path{}, queue: make([]byte, 64<<10)}
}

// add returns 0 for a folder that cannot be watched.
func (w *watcher) add(dir Path, opened *os.File) (id int) {
	fd := int(opened.Fd())
	if !isLocal(fd) {
		return 0
	}
	id, err := unix.InotifyAddWatch(w.fd, "/proc/self/fd/"+strconv.Itoa(fd), watchedEvents)
	if other, taken := w.folders[id]; err != nil || taken && other != dir {
		return 0
	}
	w.folders[id] = dir
	return id
}

// isLocal reports whether all changes pass through this kernel, as those to a share or a FUSE mount do not.
func isLocal(fd int) bool {
	var system unix.Statfs_t
	if unix.Fstatfs(fd, &system) != nil {
		return false
	}
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
		unix.BCACHEFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfsMagic:
		return true
	}
	return false
}

func (w *watcher) remove(id int) {
	delete(w.folders, id)
	_, _ = unix.InotifyRmWatch(w.fd, uint32(id)) // It goes by itself with a deleted folder.
}

// drain reports each name that has changed since the last call. It returns false if events were lost.
func (w *watcher) drain(changed func(dir Path, name string)) (complete bool) {
	for {
		n, err := unix.Read(w.fd, w.queue)
		if err != nil {
			return errors.Is(err, unix.EAGAIN)
		}
		for events := w.queue[:n]; len(events) > 0; {
			id, mask := int32(binary.NativeEndian.Uint32(events)), binary.NativeEndian.Uint32(events[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(events[12:])
			if mask&(unix.IN_Q_OVERFLOW|unix.IN_UNMOUNT) != 0 {
				return false
			}
			if dir, watched := w.folders[int(id)]; watched {
				changed(dir, string(bytes.TrimRight(events[unix.SizeofInotifyEvent:end], "\x00")))
			}
			events = events[end:]
		}
	}
}

// close does not wait, since the kernel takes tens of milliseconds to let go of the watches.
func (w *watcher) close() { go unix.Close(w.fd) }
