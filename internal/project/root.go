package project

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"syscall"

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
	call    *call     // nil outside ForCall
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
