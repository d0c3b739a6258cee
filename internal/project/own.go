package project

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// These are for the server's own files, which no Path reaches. Any of them may have come with someone
// else's project.

// OpenOwn opens a regular file for reading. It follows no link at that name, and waits on no pipe.
func (r *Root) OpenOwn(name string) (*os.File, error) {
	info, err := r.disk.Lstat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return r.disk.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// ReadOwn returns at most the first MiB of a record.
func (r *Root) ReadOwn(name string) ([]byte, error) {
	file, err := r.OpenOwn(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 1<<20))
}

// PublishOwn makes a new file that only the user can read, whatever was there. No reader sees half of it.
func (r *Root) PublishOwn(name string, data []byte) error {
	draft := name + ".new"
	if err := r.disk.RemoveAll(draft); err != nil {
		return err
	}
	file, err := r.disk.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	if info, err := r.disk.Lstat(name); err == nil && info.IsDir() {
		_ = r.disk.RemoveAll(name) // The rename says so if it stays.
	}
	return r.disk.Rename(draft, name)
}
