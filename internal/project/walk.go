package project

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"godot-mcp/internal/fault"
)

// Walk visits the files and folders below dir, depth first and by name, or dir alone if it is a file.
// It leaves out .godot/ and whatever Root would refuse: links, devices, .git/ and .godot-mcp/.
// As in fs.WalkDir, visit may return fs.SkipDir or fs.SkipAll.
func (r *Root) Walk(dir Path, visit func(Path, fs.DirEntry) error) error {
	info, err := r.Stat(dir)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		err = r.walk(dir, visit)
	default:
		err = visit(dir, fs.FileInfoToDirEntry(info))
	}
	if errors.Is(err, fs.SkipAll) || errors.Is(err, fs.SkipDir) {
		return nil
	}
	return err
}

func (r *Root) walk(dir Path, visit func(Path, fs.DirEntry) error) error {
	entries, err := list(r, dir, (*os.File).ReadDir, fs.DirEntry.Name, func(s *staged) fs.DirEntry { return fs.FileInfoToDirEntry(s) })
	// A folder that has just gone, or that is someone else's, must not hide the rest of the project.
	if IsMissing(err) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for _, entry := range entries {
		p := child(dir, entry.Name())
		isFolder := entry.Type() == fs.ModeDir && !strings.EqualFold(entry.Name(), string(EngineCache))
		if !isFolder && !entry.Type().IsRegular() || !admits(dir, entry.Name()) {
			continue
		}
		err := visit(p, entry)
		switch {
		case errors.Is(err, fs.SkipDir) && isFolder:
			continue
		case errors.Is(err, fs.SkipDir):
			return nil
		case err == nil && isFolder:
			err = r.walk(p, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Names lists everything in a folder, in no order and with nothing left out.
func (r *Root) Names(dir Path) ([]string, error) {
	info, err := r.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fault.Conflict("%s is a file, not a folder", dir).Next("Choose another path.")
	}
	return list(r, dir, (*os.File).Readdirnames, func(name string) string { return name }, (*staged).Name)
}

func list[T any](r *Root, dir Path, read func(*os.File, int) ([]T, error), nameOf func(T) string, of func(*staged) T) ([]T, error) {
	var entries []T
	folder, err := r.openFolder(dir)
	if err == nil {
		defer folder.Close()
		entries, err = read(folder, -1)
	}
	// A staged folder need not be on the disk.
	if err != nil && r.overlay.at(dir) == nil {
		return nil, readFailure(dir, err)
	}
	return merged(r.overlay, dir, entries, nameOf, of), nil
}

func (r *Root) openFolder(dir Path) (*os.File, error) {
	if folder := r.directFolder(dir); folder != nil {
		return folder, nil
	}
	return r.disk.OpenFile(string(dir), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
