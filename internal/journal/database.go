package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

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

var errNoRoom = fmt.Errorf("the journal needs %d MiB free", reserveBytes>>20)

// DatabaseOptions keeps the files small: the defaults have an apparent size of over 2 GiB.
func DatabaseOptions(dir string) badger.Options {
	return badger.DefaultOptions(dir).
		WithSyncWrites(true).
		WithCompactL0OnClose(true).
		WithMemTableSize(memTableBytes).
		WithNumMemtables(2).
		WithValueThreshold(64 << 10).
		WithValueLogFileSize(16 << 20).
		WithCompression(options.None).
		WithBlockCacheSize(0).
		WithNumCompactors(2).
		WithNumLevelZeroTables(2).
		WithNumLevelZeroTablesStall(8).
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
	tally := readTally(h.disk)
	err := h.openAt(h.absolute(databaseFolder), tally)
	if _, refused := errors.AsType[*accessError](err); refused {
		return err
	} else if err != nil {
		return h.startAfresh()
	}
	if err := h.openTally(tally); err != nil {
		return errors.Join(err, h.db.Close())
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
		if err := h.writeFile(own, privateFile, func(file *os.File) error { return copySparse(h.disk, name, file) }); err != nil {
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
	if err := errors.Join(h.put(fresh, nil), h.openTally(0), h.syncFolder(project.StateFolder)); err != nil {
		return errors.Join(err, h.db.Close(), h.tally.Close())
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
	if err := checkTables(dir); err != nil {
		return err
	}
	if h.db, err = badger.Open(DatabaseOptions(dir)); err != nil {
		return err
	}
	if err := h.loadLedger(tally); err != nil {
		return errors.Join(err, h.db.Close())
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
// its own, and a damaged one would end the process at every start.
func checkTables(dir string) error {
	file, err := os.Open(filepath.Join(dir, badger.ManifestFilename))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return &accessError{err}
	}
	defer file.Close()
	settings := DatabaseOptions(dir)
	manifest, _, err := badger.ReplayManifestFile(file, settings.ExternalMagicVersion, settings)
	if err != nil {
		return err
	}
	for id := range manifest.Tables {
		mapped, err := z.OpenMmapFile(table.NewFilename(id, dir), os.O_RDONLY, 0)
		if err != nil {
			return err
		}
		opened, err := table.OpenTable(mapped, table.Options{BlockSize: settings.BlockSize, ChkMode: options.OnBlockRead})
		if err != nil {
			return err
		}
		if err := opened.Close(-1); err != nil {
			return err
		}
	}
	return nil
}

func (h *home) requireSpace(bytes int) error {
	free, err := freeBytes(h.root.Dir())
	if err == nil && free < uint64(reserveBytes+bytes) {
		return errNoRoom
	}
	return err
}
