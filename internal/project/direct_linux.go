package project

import (
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"godot-mcp/gen/contract"
)

// The functions of this file have the kernel confine a whole path in one call, where os.Root takes
// several for each of its names. They give up on any failure, and the portable way then says why.

func (r *Root) openBeneath(p Path, flags uint64) (fd int, err error) {
	how := unix.OpenHow{Flags: flags | unix.O_CLOEXEC, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS}
	if closed := r.top.Control(func(top uintptr) { fd, err = unix.Openat2(int(top), string(p), &how) }); closed != nil {
		return 0, closed
	}
	return fd, err
}

func (r *Root) directStat(p Path) (fs.FileInfo, error) {
	fd, err := r.openBeneath(p, unix.O_PATH)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), string(p))
	defer file.Close()
	return file.Stat()
}

// directFolder opens a folder whose listing, unlike that of an os.Root, costs no lstat for each entry.
func (r *Root) directFolder(dir Path) *os.File {
	fd, err := r.openBeneath(dir, unix.O_RDONLY|unix.O_DIRECTORY)
	if err != nil {
		return nil
	}
	return os.NewFile(uintptr(fd), filepath.Join(r.dir, string(dir)))
}

// openRegular does not block, as the open of a pipe would.
func (r *Root) openRegular(p Path) (fd int, size int64, ok bool) {
	fd, err := r.openBeneath(p, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOCTTY)
	if err != nil {
		return 0, 0, false
	}
	var info unix.Stat_t
	if unix.Fstat(fd, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFREG {
		unix.Close(fd)
		return 0, 0, false
	}
	return fd, info.Size, true
}

func (r *Root) directOpen(p Path) (*os.File, int64) {
	fd, size, ok := r.openRegular(p)
	if !ok {
		return nil, 0
	}
	return os.NewFile(uintptr(fd), filepath.Join(r.dir, string(p))), size
}

func (r *Root) directRead(p Path, buffer []byte) ([]byte, bool) {
	fd, size, ok := r.openRegular(p)
	if !ok {
		return nil, false
	}
	defer unix.Close(fd)
	if size > contract.MaxTextFileBytes {
		return nil, false
	}
	// The spare byte gives away a file that has grown since.
	if int64(cap(buffer)) <= size {
		buffer = make([]byte, size+1) // Growing it would clear new memory, and hold up the collector meanwhile.
	}
	buffer = buffer[:size+1]
	n, err := unix.Read(fd, buffer)
	return buffer[:max(n, 0)], err == nil && int64(n) == size
}
