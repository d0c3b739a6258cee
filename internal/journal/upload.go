package journal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

const (
	uploadsFolder = project.StateFolder + "/uploads"
	uploadFormat  = 1
	uploadLife    = contract.MaxUploadHours * time.Hour
	// Chunks that leave this many gaps are not merely arriving out of order.
	mostSpans = 1024
)

// Upload is a file that arrives in chunks. It has a folder named for its hash, with its bytes and this record.
type Upload struct {
	Format int          `json:"format"`
	Path   project.Path `json:"path"`
	SHA256 string       `json:"sha256"`
	Size   int64        `json:"size"`
	// Spans are the ranges that are on the disk, sorted and apart.
	Spans   []span    `json:"spans"`
	Touched time.Time `json:"touched"`
}

type span struct{ From, To int64 }

func uploadFolder(hash string) string { return uploadsFolder + "/" + hash }
func uploadData(hash string) string   { return uploadFolder(hash) + "/data" }
func uploadRecord(hash string) string { return uploadFolder(hash) + "/record" }

// Next returns the offset of the first byte that is missing.
func (u Upload) Next() int64 {
	if len(u.Spans) == 0 || u.Spans[0].From > 0 {
		return 0
	}
	return u.Spans[0].To
}

// Received counts the bytes that have arrived.
func (u Upload) Received() (count int64) {
	for _, s := range u.Spans {
		count += s.To - s.From
	}
	return count
}

// IsWhole reports whether every byte has arrived.
func (u Upload) IsWhole() bool { return u.Next() == u.Size }

// Expires returns when the upload counts as abandoned.
func (u Upload) Expires() time.Time { return u.Touched.Add(uploadLife) }

func (u *Upload) add(added span) {
	u.Spans = slices.DeleteFunc(u.Spans, func(s span) bool {
		touches := s.From <= added.To && added.From <= s.To
		if touches {
			added = span{min(s.From, added.From), max(s.To, added.To)}
		}
		return touches
	})
	u.Spans = append(u.Spans, added)
	slices.SortFunc(u.Spans, func(a, b span) int { return cmp.Compare(a.From, b.From) })
}

// readUpload passes over one that is abandoned or damaged, or whose record a later format wrote.
func readUpload(root *project.Root, hash string) (u Upload, ok bool) {
	if data, err := root.Disk().Lstat(uploadData(hash)); err != nil || !data.Mode().IsRegular() || hasOtherNames(data) {
		return u, false
	}
	record, _ := root.ReadOwn(uploadRecord(hash))
	err := json.Unmarshal(record, &u)
	return u, err == nil && u.Format == uploadFormat && u.SHA256 == hash && time.Since(u.Touched).Abs() < uploadLife
}

// UploadTo returns the latest unfinished upload to a path. It takes no lock.
func UploadTo(root *project.Root, p project.Path) (latest Upload, ok bool) {
	entries, _ := fs.ReadDir(root.Disk().FS(), uploadsFolder)
	for _, entry := range entries {
		if u, live := readUpload(root, entry.Name()); live && u.Path == p && u.Touched.After(latest.Touched) {
			latest, ok = u, true
		}
	}
	return latest, ok
}

// Receive durably stores one chunk of the upload that has u's hash and size, and returns its new state.
func (j *Journal) Receive(ctx context.Context, u Upload, offset int64, chunk []byte) (Upload, error) {
	err := j.withHome(ctx, func(h *home) error {
		h.sweepUploads()
		if earlier, ok := readUpload(h.root, u.SHA256); ok && earlier.Size == u.Size {
			u.Spans = earlier.Spans
		} else if err := h.startUpload(u); err != nil {
			return err
		}
		u.Format, u.Touched = uploadFormat, time.Now().UTC()
		if u.add(span{offset, offset + int64(len(chunk))}); len(u.Spans) > mostSpans {
			return fault.Invalid("the upload would have more than %d gaps", mostSpans).Next("Send the bytes from offset %d first.", u.Next())
		}
		return h.storeChunk(u, offset, chunk)
	})
	return u, err
}

func (h *home) startUpload(u Upload) error {
	if err := h.requireSpace(0); err != nil {
		return err
	}
	if err := errors.Join(h.disk.RemoveAll(uploadFolder(u.SHA256)), h.disk.MkdirAll(uploadFolder(u.SHA256), privateFolder)); err != nil {
		return err
	}
	return errors.Join(h.syncFolder(uploadsFolder), h.syncFolder(project.StateFolder))
}

// storeChunk syncs the bytes before the record that claims them.
func (h *home) storeChunk(u Upload, offset int64, chunk []byte) error {
	if err := h.requireSpace(len(chunk)); err != nil {
		return err
	}
	file, err := h.disk.OpenFile(uploadData(u.SHA256), os.O_WRONLY|os.O_CREATE, privateFile)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(chunk, offset)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return h.replaceJSON(uploadRecord(u.SHA256), u)
}

// OpenUpload opens the bytes of an upload, for a planner to check.
func OpenUpload(root *project.Root, hash string) (*os.File, error) {
	return root.OpenOwn(uploadData(hash))
}

// Discard removes an upload. What it cannot remove goes once it is abandoned.
func (j *Journal) Discard(ctx context.Context, hash string) {
	_ = j.withHome(context.WithoutCancel(ctx), func(h *home) error { return h.disk.RemoveAll(uploadFolder(hash)) })
}

func (h *home) sweepUploads() {
	if h.clearUnless(uploadsFolder, fs.ModeDir) != nil {
		return
	}
	entries, _ := fs.ReadDir(h.disk.FS(), uploadsFolder)
	for _, entry := range entries {
		if _, live := readUpload(h.root, entry.Name()); !live || !entry.IsDir() {
			_ = h.disk.RemoveAll(uploadFolder(entry.Name()))
		}
	}
}

func (j *Journal) withHome(ctx context.Context, work func(*home) error) error {
	if j.readOnly {
		return errReadOnly
	}
	if err := j.enter(ctx); err != nil {
		return err
	}
	defer j.leave()
	if err := j.own(j.patience); err != nil {
		return err
	}
	if err := work(j.home); err != nil {
		return writeFailure(err)
	}
	return nil
}
