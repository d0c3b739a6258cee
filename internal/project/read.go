package project

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

const streamBytes = 128 << 10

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
	if _, err := io.CopyBuffer(hash, struct{ io.Reader }{file}, make([]byte, min(size+1, streamBytes))); err != nil {
		return "", readFailure(p, err)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Holds reports whether a file has just these bytes now. It takes no memory for a second copy.
func (r *Root) Holds(known File) bool {
	file, size, err := r.open(known.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	rest, buffer := known.Data, make([]byte, min(size+1, streamBytes))
	for same := size == int64(len(rest)); same; {
		n, err := file.Read(buffer)
		if rest, same = bytes.CutPrefix(rest, buffer[:n]); err != nil {
			return same && len(rest) == 0 && errors.Is(err, io.EOF)
		}
	}
	return false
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
