package journal

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/gofrs/flock"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

const (
	formatVersion = 1

	formatFile     = project.StateFolder + "/format"
	lockFile       = project.StateFolder + "/lock"
	uncleanFile    = project.StateFolder + "/unclean"
	databaseFolder = project.StateFolder + "/journal"
	damagedFolder  = project.StateFolder + "/journal.damaged"
	contentsFolder = project.StateFolder + "/contents"
	stagingFolder  = project.StateFolder + "/staging"
	// Badger keeps this file open and never replaces it, so it stands for the database.
	registryFile = databaseFolder + "/" + badger.KeyRegistryFileName

	privateFile   fs.FileMode = 0o600
	privateFolder fs.FileMode = 0o700
	defaultFile   fs.FileMode = 0o666
	defaultFolder fs.FileMode = 0o777

	lockRetry = 10 * time.Millisecond
)

var errBusy = errors.New("another godot-mcp process is the writer of this project")

// home is an open .godot-mcp/ folder.
type home struct {
	root  *project.Root
	disk  *os.Root
	trip  failpoint
	lock  *flock.Flock
	db    *badger.DB
	tally *os.File
	held  map[string]fs.FileInfo // by absolute path: what must stay in place while it is open

	editor      Editor
	ledger      ledger
	grown       atomic.Int64 // bytes written since the ledger last was
	stagedCount int
	failed      bool // a record may or may not have been written, so the ledger is in doubt
	damaged     bool // a record could not be read
	pruning     bool
}

// Exists reports whether the project has a .godot-mcp/.
func Exists(root *project.Root) bool {
	_, err := root.Disk().Lstat(project.StateFolder)
	return err == nil
}

// LeftUnclean tells without opening the database whether a transaction may be unfinished.
func LeftUnclean(root *project.Root) bool {
	_, err := root.Disk().Lstat(uncleanFile)
	return err == nil
}

// openHome creates what is missing, takes the lock and opens the database.
func openHome(root *project.Root, trip failpoint, patience time.Duration, damaged bool) (*home, error) {
	h := &home{root: root, disk: root.Disk(), trip: trip, held: map[string]fs.FileInfo{}}
	if err := h.takeLock(patience); err != nil {
		return nil, writeFailure(err)
	}
	err := h.furnish()
	if err == nil {
		err = h.openDatabase(damaged)
	}
	if err != nil {
		return nil, writeFailure(errors.Join(err, h.lock.Close()))
	}
	for _, name := range []string{lockFile, registryFile, contentsFolder, stagingFolder} {
		h.held[h.absolute(name)], _ = os.Lstat(h.absolute(name))
	}
	return h, nil
}

func (h *home) takeLock(patience time.Duration) error {
	if err := h.root.CheckPlace(); err != nil {
		return err
	}
	if err := h.disk.Mkdir(project.StateFolder, privateFolder); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if err := checkHome(h.root); err != nil {
		return err
	}
	if err := h.clearUnless(lockFile, 0); err != nil {
		return err
	}
	h.lock = flock.New(h.absolute(lockFile), flock.SetPermissions(privateFile))
	locked, err := h.lock.TryLock()
	if !locked && err == nil && patience > 0 {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		locked, _ = h.lock.TryLockContext(ctx, lockRetry)
	}
	if !locked && err == nil {
		return fault.Unavailable("project: %w", errBusy).Next("Write through that process, or stop it and repeat the call. Reads and dry runs work here.")
	}
	return err
}

// checkHome refuses a folder that is a link, or that a newer godot-mcp has written.
func checkHome(root *project.Root) error {
	info, err := root.Disk().Lstat(project.StateFolder)
	if err != nil {
		return err
	}
	if info.Mode().Type() != fs.ModeDir {
		return fault.Denied("%s in the project is a link or a file, not a folder", project.StateFolder).Next("Delete it, then repeat the call.")
	}
	if version := storedFormat(root); version > formatVersion {
		return fault.Unsupported("%s/ has format %d, from a newer godot-mcp; this one knows format %d", project.StateFolder, version, formatVersion).
			Next("Update godot-mcp, or delete that folder, which holds only the history of writes.")
	}
	return nil
}

// storedFormat gives 0 for a file that is missing or was cut off.
func storedFormat(root *project.Root) int {
	text, _ := root.ReadOwn(formatFile)
	version, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	return version
}

// furnish makes the folder what it should be, whoever left it there, and marks it as in use.
func (h *home) furnish() error {
	// A file system without permissions refuses this, and is no less usable.
	_ = makePrivate(h.disk, project.StateFolder)
	for _, name := range []string{contentsFolder, stagingFolder, databaseFolder} {
		if err := h.clearUnless(name, fs.ModeDir); err != nil {
			return err
		}
		if err := h.disk.Mkdir(name, privateFolder); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	h.clearStaging()
	for _, file := range [][2]string{
		{project.StateFolder + "/.gitignore", "*\n"},
		{project.StateFolder + "/.gdignore", ""},
		{formatFile, strconv.Itoa(formatVersion) + "\n"},
		{uncleanFile, ""},
	} {
		name, content := file[0], file[1]
		if info, err := h.disk.Lstat(name); err == nil && info.Mode().IsRegular() && info.Size() == int64(len(content)) {
			continue
		}
		if err := h.disk.RemoveAll(name); err != nil {
			return err
		}
		if err := h.writeFile(name, privateFile, writing([]byte(content))); err != nil {
			return err
		}
	}
	if err := h.syncFolder(project.StateFolder); err != nil {
		return err
	}
	return h.syncFolder(".")
}

// clearUnless removes what is at a name of ours if it is not of the right kind, such as a link.
func (h *home) clearUnless(name string, kind fs.FileMode) error {
	if info, err := h.disk.Lstat(name); err == nil && info.Mode().Type() != kind {
		return h.disk.RemoveAll(name)
	}
	return nil
}

func (h *home) usable() bool {
	return !h.failed && !h.damaged && h.inPlace(lockFile, registryFile, contentsFolder, stagingFolder)
}

// inPlace notices a `git clean`, or a move of the project, under a running server.
func (h *home) inPlace(names ...string) bool {
	for _, name := range names {
		if now, err := os.Lstat(h.absolute(name)); err != nil || !os.SameFile(now, h.held[h.absolute(name)]) {
			return false
		}
	}
	return true
}

func (h *home) close() error {
	_ = h.tally.Close() // It may be behind.
	// Closing makes Badger write tables by path. Where that would fail
	// or land in another's database, it is left as a death would leave it.
	if h.damaged || !h.inPlace(lockFile, registryFile) || h.requireSpace(0) != nil {
		return h.lock.Close()
	}
	err := h.closeDatabase()
	if errors.Is(err, errSlowClose) {
		slog.Warn(err.Error()) // The writes that were made stand, so the command has not failed.
		err = nil
	} else if err == nil && !h.failed && len(h.ledger.Unfinished) == 0 {
		err = h.disk.Remove(uncleanFile)
	}
	return errors.Join(err, h.lock.Close())
}

func (h *home) absolute(name string) string {
	return filepath.Join(h.root.Dir(), filepath.FromSlash(name))
}
