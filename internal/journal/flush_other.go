//go:build !linux

package journal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// flushLogs does what SyncWrites does not: Badger's msync is empty on Windows, and stops at the
// drive's cache on macOS.
func flushLogs(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !isLog(entry.Name()) {
			continue
		}
		file, err := os.OpenFile(filepath.Join(dir, entry.Name()), os.O_RDWR, 0)
		if errors.Is(err, fs.ErrNotExist) {
			continue // it has just become a table
		}
		if err == nil {
			err = errors.Join(file.Sync(), file.Close())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
