package project

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"unsafe"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

// Root is a project's folder. Every method confines its path, and all are safe for concurrent use.
type Root struct {
	dir     string
	disk    *os.Root
	folder  *os.File // the same folder, for the calls that os.Root lacks
	top     syscall.RawConn
	catalog *catalog
	derived *sync.Map // by *Derivation
	overlay *Overlay  // nil for the disk itself
	// snapshot is the one that a call has taken. It is nil outside ForCall.
	snapshot func() *Snapshot
}

// File is a file's whole content.
type File struct {
	Path Path
	Data []byte
}

// SHA256 gives the hash that a write to this file must name.
func (f File) SHA256() string { return Sum(f.Data) }

// Hashing starts on the hash, and returns the way to wait for it.
func (f File) Hashing() func() string {
	sum := sync.OnceValue(f.SHA256)
	go sum()
	return sum
}

// Text gives the content without copying it, so Data must not be changed afterwards.
func (f File) Text() string { return unsafe.String(unsafe.SliceData(f.Data), len(f.Data)) }

// Sum gives the SHA-256 of data in lower-case hex.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Open opens a project's folder, and reads nothing in it.
func Open(dir string) (*Root, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	disk, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fault.Unavailable("project: %w", err).Next(findAdvice)
	}
	r := &Root{dir: dir, disk: disk, catalog: &catalog{tick: clockTick, newWatcher: newWatcher}, derived: &sync.Map{}}
	if r.folder, err = disk.Open("."); err == nil {
		r.top, err = r.folder.SyscallConn()
	}
	if err != nil {
		return nil, fault.Unavailable("project: %w", errors.Join(err, disk.Close())).Next(findAdvice)
	}
	return r, nil
}

// WatchNothing is for a process that makes one call, and must come before any use. The kernel takes
// longer to drop a watch at exit than the call would gain from it.
func (r *Root) WatchNothing() { r.catalog.newWatcher = func() *watcher { return nil } }

// Dir returns the folder's absolute path.
func (r *Root) Dir() string { return r.dir }

// Close releases the folder, for this Root and all its views.
func (r *Root) Close() error {
	r.catalog.close()
	_ = r.folder.Close() // It was only read.
	return r.disk.Close()
}

// Disk returns the folder without the rules of Path. It is for the journal, which alone writes.
func (r *Root) Disk() *os.Root { return r.disk }

// IsMissing reports whether err says that nothing is at a path.
func IsMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// Stat describes a file or folder. Its not_found names no near files.
func (r *Root) Stat(p Path) (fs.FileInfo, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	if s := r.overlay.at(p); s != nil && s.gone() {
		return nil, readFailure(p, fs.ErrNotExist)
	} else if s != nil {
		return s, nil
	}
	if info, err := r.directStat(p); err == nil {
		return info, nil
	} else if IsMissing(err) {
		return nil, readFailure(p, err)
	}
	// os.Root follows links that stay inside it, so each component is looked at.
	for end := 1; ; end++ {
		if end < len(p) && p[end] != '/' {
			continue
		}
		info, err := r.disk.Lstat(string(p[:end]))
		switch {
		case err != nil:
			return nil, readFailure(p, err)
		case isLink(info.Mode()):
			return nil, fault.Denied("%s is a symbolic link, and links are never followed", p[:end]).
				Next("Give the real path of the file, if that is inside the project.")
		case end == len(p):
			return info, nil
		case !info.IsDir():
			return nil, readFailure(p, fs.ErrNotExist)
		}
	}
}

// Stream opens a regular file of any size for reading.
func (r *Root) Stream(p Path) (fs.File, error) {
	file, _, err := r.open(p)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Read returns a whole file. Its not_found tells a client the nearest files.
func (r *Root) Read(p Path) (File, error) {
	data, err := r.ReadInto(p, new([]byte))
	if IsMissing(err) {
		err = r.Missing(p)
	}
	return File{Path: p, Data: data}, err
}

// Hash returns the SHA-256 of a file of any size.
func (r *Root) Hash(p Path) (string, error) {
	file, size, err := r.open(p)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	// The wrapper hides WriteTo, which would bring a larger buffer of its own.
	if _, err := io.CopyBuffer(hash, struct{ io.Reader }{file}, make([]byte, min(size+1, 128<<10))); err != nil {
		return "", readFailure(p, err)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// ReadInto returns a whole file in a buffer that it may enlarge.
func (r *Root) ReadInto(p Path, buffer *[]byte) ([]byte, error) {
	if r.overlay.at(p) == nil && p.Check() == nil {
		if data, ok := r.directRead(p, *buffer); ok {
			*buffer = data
			return slices.Clip(data), nil
		}
	}
	file, size, err := r.open(p)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size <= contract.MaxTextFileBytes {
		content := bytes.NewBuffer(slices.Grow((*buffer)[:0], int(size)+bytes.MinRead))
		if size, err = content.ReadFrom(io.LimitReader(file, contract.MaxTextFileBytes+1)); err != nil {
			return nil, readFailure(p, err)
		}
		if size <= contract.MaxTextFileBytes {
			*buffer = content.Bytes()
			return slices.Clip(*buffer), nil
		}
	}
	return nil, fault.Invalid("%s is past the limit of %d MiB for a file that is read whole", p, contract.MaxTextFileBytes>>20).
		Next("It can still be listed, moved and deleted.")
}

func (r *Root) open(p Path) (fs.File, int64, error) {
	if r.overlay.at(p) == nil && p.Check() == nil {
		if file, size := r.directOpen(p); file != nil {
			return file, size, nil
		}
	}
	info, err := r.Stat(p)
	if err == nil {
		err = requireRegular(p, info)
	}
	if err != nil {
		return nil, 0, err
	}
	if s := r.overlay.at(p); s != nil {
		file, err := s.Open()
		return file, s.Size(), err
	}
	// It may have become a FIFO since, and a blocking open of one never returns.
	file, err := r.disk.OpenFile(string(p), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, readFailure(p, err)
	}
	if info, err = file.Stat(); err == nil {
		err = requireRegular(p, info)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

func requireRegular(p Path, info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return fault.Invalid("%s is a folder, not a file", p).Next("List its files with %s.", contract.ToolProjectFilesList)
	case !info.Mode().IsRegular():
		return fault.Denied("%s is a pipe, socket or device, not a file", p).Next("Give the path of a regular file.")
	}
	return nil
}

func readFailure(p Path, err error) *fault.Error {
	switch {
	case IsMissing(err), errors.Is(err, syscall.ENOTDIR):
		// %.0w prints nothing, and lets errors.Is see the cause.
		return fault.NotFound("%s does not exist%.0w", p, fs.ErrNotExist).
			Next("List the project's files with %s.", contract.ToolProjectFilesList)
	case errors.Is(err, fs.ErrPermission):
		return fault.Denied("the system does not let this user read %s%.0w", p, err).Next("Fix the permissions of the file and its folders.")
	}
	return fault.Unavailable("project: cannot read %s: %w", p, err).Next("Check the disk, then try again.")
}
