package journal

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/ristretto/v2/z"

	"godot-mcp/internal/project"
)

// Badger writes through sparse mapped files, where a full disk is a fatal signal and not an error. So
// it is only used while there is room for a whole memtable and its table.
const (
	memTableBytes = 4 << 20
	reserveBytes  = 2 * memTableBytes
)

// Each close leaves a table at level 0. Merging them is slow in a long history, so only a process that
// found this many does it, as it closes. Badger's own compaction waits for more: it goes by path, and
// cannot be stopped in a database that has to be left open.
const mostFreshTables = 6

// Closing writes a table, and Badger retries for ever if it cannot.
const closePatience = 5 * time.Second

var errNoRoom = fmt.Errorf("the journal needs %d MiB free", reserveBytes>>20)

// DatabaseOptions keeps the files small: the defaults have an apparent size of over 2 GiB.
func DatabaseOptions(dir string) badger.Options {
	return badger.DefaultOptions(dir).
		WithSyncWrites(true).
		WithMemTableSize(memTableBytes).
		WithNumMemtables(2).
		WithValueThreshold(64 << 10).
		WithValueLogFileSize(16 << 20).
		WithCompression(options.None).
		WithBlockCacheSize(0).
		WithNumCompactors(2).
		WithNumLevelZeroTables(mostFreshTables + 2).
		WithNumLevelZeroTablesStall(16).
		WithChecksumVerificationMode(options.OnBlockRead).
		WithVerifyValueChecksum(true).
		WithBypassLockGuard(true). // the lock file covers the whole folder
		WithLogger(nil).
		WithMetricsEnabled(false).
		WithDetectConflicts(false)
}

func (h *home) openDatabase(damaged bool) error {
	if err := h.requireSpace(0); err != nil {
		return err
	}
	if damaged {
		return h.startAfresh()
	}
	if err := h.unshareDatabase(); err != nil {
		return err
	}
	open := func() error { return h.openAt(h.absolute(databaseFolder), readTally(h.root)) }
	err := open()
	if err != nil {
		// Badger's errors do not tell damage from a folder that takes no file. Damage is what stays once it does.
		const probe = databaseFolder + "/probe"
		if err := cmp.Or(h.disk.RemoveAll(probe), h.writeFile(probe, privateFile, writing(nil)), h.disk.Remove(probe)); err != nil {
			return err
		}
		h.damaged = false
		err = open()
	}
	if _, refused := errors.AsType[*accessError](err); refused {
		return err
	} else if err != nil {
		return h.startAfresh()
	}
	if err := h.openTally(); err != nil {
		return errors.Join(err, h.closeDatabase())
	}
	return nil
}

// unshareDatabase copies the files that are hard links, as after `cp -al`, since Badger writes in place.
func (h *home) unshareDatabase() error {
	entries, err := os.ReadDir(h.absolute(databaseFolder))
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || !info.Mode().IsRegular() || !hasOtherNames(info) {
			continue
		}
		name, own := databaseFolder+"/"+entry.Name(), h.nextStagingName()
		if err := h.writeFile(own, privateFile, func(file *os.File) error { return copySparse(h.root, name, file) }); err != nil {
			return err
		}
		if err := h.disk.Rename(own, name); err != nil {
			return err
		}
	}
	return err
}

// startAfresh sets a damaged database aside and starts a new history, which the next write tells.
func (h *home) startAfresh() error {
	if err := h.disk.RemoveAll(damagedFolder); err != nil {
		return err
	}
	if err := h.disk.Rename(databaseFolder, damagedFolder); err != nil {
		return err
	}
	h.damaged = false
	if err := errors.Join(h.disk.Mkdir(databaseFolder, privateFolder), h.openAt(h.absolute(databaseFolder), 0)); err != nil {
		// An empty one fails too, so the fault is the machine's and the history is put back.
		return errors.Join(err, h.disk.RemoveAll(databaseFolder), h.disk.Rename(damagedFolder, databaseFolder))
	}
	fresh := ledger{Notice: "The journal was damaged, so it was moved to " + damagedFolder + " and a new history begun. " +
		"Earlier writes can no longer be listed, reverted or replayed. If one was under way, check its files."}
	if err := errors.Join(h.openTally(), h.syncFolder(project.StateFolder), h.put(fresh, nil)); err != nil {
		return errors.Join(err, h.closeDatabase(), h.tally.Close())
	}
	return nil
}

// accessError is a failure to reach the database's files, which says nothing about their content.
type accessError struct{ error }

func (e *accessError) Unwrap() error { return e.error }

func (h *home) openAt(dir string, tally uint64) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the database is damaged: %v", cause)
		}
	}()
	if err := tidy(dir); err != nil {
		return err
	}
	fresh, err := checkTables(dir)
	if err != nil {
		return err
	}
	if h.db, err = badger.Open(DatabaseOptions(dir).WithCompactL0OnClose(fresh >= mostFreshTables)); err != nil {
		return err
	}
	if err := h.loadLedger(tally); err != nil {
		return errors.Join(err, h.closeDatabase())
	}
	return nil
}

// tidy refuses links, which Badger would write through, and removes the empty logs that a kill can
// leave and that Badger then refuses to open.
func tidy(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return &accessError{err}
	}
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if !entry.Type().IsRegular() {
			return &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
		}
		file, err := os.OpenFile(name, os.O_RDWR, 0)
		if err != nil {
			return &accessError{err}
		}
		info, err := file.Stat()
		if err = errors.Join(err, file.Close()); err == nil && info.Size() == 0 && isLog(name) {
			err = os.Remove(name)
		}
		if err != nil {
			return &accessError{err}
		}
	}
	return nil
}

func isLog(name string) bool { return filepath.Ext(name) == ".mem" || filepath.Ext(name) == ".vlog" }

// checkTables opens each table here, where a panic can be caught. Badger opens them in goroutines of
// its own, and a damaged one would end the process at every start. It counts those at level 0.
func checkTables(dir string) (fresh int, err error) {
	file, err := os.Open(filepath.Join(dir, badger.ManifestFilename))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	if err != nil {
		return 0, &accessError{err}
	}
	defer file.Close()
	settings := DatabaseOptions(dir)
	manifest, _, err := badger.ReplayManifestFile(file, settings.ExternalMagicVersion, settings)
	if err != nil {
		return 0, err
	}
	for id, place := range manifest.Tables {
		if place.Level == 0 {
			fresh++
		}
		mapped, err := z.OpenMmapFile(table.NewFilename(id, dir), os.O_RDONLY, 0)
		if err != nil {
			return 0, err
		}
		opened, err := table.OpenTable(mapped, table.Options{BlockSize: settings.BlockSize, ChkMode: options.OnBlockRead})
		if err != nil {
			return 0, err
		}
		if err := opened.Close(-1); err != nil {
			return 0, err
		}
	}
	return fresh, nil
}

// closeDatabase gives up on a close that hangs, which leaves the database as a death would.
func (h *home) closeDatabase() error {
	closed := make(chan error, 1)
	go func() { closed <- h.db.Close() }()
	select {
	case err := <-closed:
		return err
	case <-time.After(closePatience):
		return errSlowClose
	}
}

var errSlowClose = fmt.Errorf("the journal did not close within %v, and the next start recovers it", closePatience)

func (h *home) requireSpace(bytes int) error { return requireSpace(h.root, bytes) }

func requireSpace(root *project.Root, bytes int) error {
	free, err := freeBytes(root.Dir())
	if err == nil && free < uint64(reserveBytes+bytes) {
		return errNoRoom
	}
	return err
}
