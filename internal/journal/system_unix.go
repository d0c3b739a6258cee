//go:build unix

package journal

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func syncEntries(dir *os.File) error { return dir.Sync() }

func makePrivate(disk *os.Root, folder string) error { return disk.Chmod(folder, privateFolder) }

// copyOwner keeps a server that runs as root from taking a person's files. Other users may not give a
// file away, so failing is normal.
func copyOwner(file *os.File, like fs.FileInfo) {
	owner := like.Sys().(*syscall.Stat_t)
	_ = file.Chown(int(owner.Uid), int(owner.Gid))
}

// hasOtherNames tells a hard link, through which a write would also change a file elsewhere.
func hasOtherNames(file fs.FileInfo) bool { return file.Sys().(*syscall.Stat_t).Nlink > 1 }

// freeBytes gives 0 for a disk that has all but run out of files, where Badger could not write a table.
func freeBytes(dir string) (uint64, error) {
	const reserveFiles = 16
	var disk syscall.Statfs_t
	err := syscall.Statfs(dir, &disk)
	if disk.Files > 0 && disk.Ffree < reserveFiles {
		return 0, err
	}
	return disk.Bavail * uint64(disk.Bsize), err
}

func isDiskFull(err error) bool {
	return errors.Is(err, errNoRoom) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

func isReadOnlyDisk(err error) bool { return errors.Is(err, syscall.EROFS) }
