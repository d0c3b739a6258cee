package journal

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"

	"godot-mcp/internal/project"
)

// The owner may be replacing tables while they are copied.
const snapshotAttempts = 3

// withSnapshot reads a private copy of the database. Badger cannot share one with its owner, and would
// write to it even to recover it for a reader.
func withSnapshot(root *project.Root, read func(*home) error) error {
	if err := checkHome(root); err != nil {
		return writeFailure(err)
	}
	if info, err := root.Disk().Lstat(databaseFolder); err != nil || !info.IsDir() {
		if readTally(root) > 0 {
			return damagedJournal(errors.New("its database is gone"))
		}
		return read(nil)
	}
	scratch, err := os.MkdirTemp("", "godot-mcp-journal-")
	if err != nil {
		return writeFailure(err)
	}
	defer os.RemoveAll(scratch)
	for range snapshotAttempts {
		h := &home{root: root, disk: root.Disk()}
		tally := readTally(h.root)
		var dir string
		if dir, err = os.MkdirTemp(scratch, ""); err == nil {
			err = copyDatabase(h.root, dir)
		}
		if err == nil {
			err = h.openAt(dir, tally)
		}
		if err == nil {
			defer h.db.Close()
			return read(h)
		}
	}
	return damagedJournal(plain(err))
}

// copyDatabase follows the way that records travel, from the logs to the tables that the manifest
// names, so that one which moves meanwhile is copied twice and not missed.
func copyDatabase(root *project.Root, to string) error {
	entries, err := fs.ReadDir(root.Disk().FS(), databaseFolder)
	if err != nil {
		return err
	}
	order := func(entry fs.DirEntry) int {
		return -slices.Index([]string{badger.ManifestFilename, ".mem"}, cmp.Or(filepath.Ext(entry.Name()), entry.Name()))
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return cmp.Compare(order(a), order(b)) })
	for _, entry := range entries {
		if err := copyOut(root, databaseFolder+"/"+entry.Name(), filepath.Join(to, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func copyOut(root *project.Root, from, to string) error {
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
	if err != nil {
		return err
	}
	return errors.Join(copySparse(root, from, target), target.Close())
}

// copySparse leaves holes where a file has zeros, as Badger's logs mostly do.
func copySparse(root *project.Root, from string, target *os.File) error {
	source, err := root.OpenOwn(from)
	if err != nil {
		return err
	}
	defer source.Close()
	const stride = 64 << 10
	block, zeros := make([]byte, stride), make([]byte, stride)
	for at := int64(0); ; at += stride {
		n, err := source.ReadAt(block, at)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if !bytes.Equal(block[:n], zeros[:n]) {
			if _, err := target.WriteAt(block[:n], at); err != nil {
				return err
			}
		}
		if n < stride {
			return target.Truncate(at + int64(n))
		}
	}
}
