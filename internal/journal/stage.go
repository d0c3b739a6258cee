package journal

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Syncs that overlap share the file system's own commits.
const parallelSyncs = 16

var errWrongContent = errors.New("the content does not match its hash")

// stage durably writes each new file beside the project, and keeps both sides of each replacement by
// hash. It returns the staged file of each path. A file that is only moved or deleted is not copied.
func (h *home) stage(e effect) (map[project.Path]string, error) {
	var writes errgroup.Group
	writes.SetLimit(parallelSyncs)
	staged, kept := map[project.Path]string{}, map[string]bool{}
	keep := func(hash string, write func(temporary string) error) {
		if temporary := h.nextStagingName(); !kept[hash] {
			kept[hash] = true
			writes.Go(func() error { return h.keep(hash, temporary, write) })
		}
	}
	for _, a := range e.actions() {
		if !a.New.exists() || a.renames() {
			continue
		}
		name := h.nextStagingName()
		staged[a.Path] = name
		writes.Go(func() error { return h.stageFile(name, a) })
		if a.data != nil || a.uploaded {
			keep(a.New.Hash, func(to string) error { return h.writeFile(to, privateFile, h.filling(a.slot)) })
		}
		if a.Old.exists() {
			keep(a.Old.Hash, func(to string) error { return h.copyFromProject(to, a.slot) })
		}
	}
	return staged, writes.Wait()
}

// syncKept makes the names of what stage kept durable. It must come before publish.
func (h *home) syncKept(staged map[project.Path]string) error {
	if len(staged) == 0 {
		return nil
	}
	return h.syncFolder(contentsFolder)
}

func (h *home) stageFile(name string, a action) error {
	return h.writeFile(name, defaultFile, func(file *os.File) error {
		replaced := a.Path
		if a.source != nil {
			replaced = a.source.Path
		}
		if info, err := h.root.Stat(replaced); err == nil {
			copyOwner(file, info)
		}
		if a.New.Mode != 0 {
			if err := file.Chmod(a.New.Mode.Perm()); err != nil {
				return err
			}
		}
		return h.filling(a.slot)(file)
	})
}

// filling writes a slot's new content, wherever that is.
func (h *home) filling(s slot) func(*os.File) error {
	if s.data != nil {
		return writing(s.data)
	}
	return func(file *os.File) error {
		content, err := h.openContent(s)
		if err != nil {
			return notKept(s.Path)
		}
		defer content.Close()
		if err = copyChecked(file, content, s.New.Hash); errors.Is(err, errWrongContent) {
			return notKept(s.Path)
		}
		return err
	}
}

func (h *home) openContent(s slot) (*os.File, error) {
	if s.uploaded {
		return h.root.OpenOwn(uploadData(s.New.Hash))
	}
	return h.openKept(s.New.Hash)
}

func (h *home) copyFromProject(to string, s slot) error {
	original, err := h.root.Stream(s.Path)
	if err == nil {
		defer original.Close()
		err = h.writeFile(to, privateFile, func(file *os.File) error { return copyChecked(file, original, s.Old.Hash) })
	}
	if project.IsMissing(err) || errors.Is(err, errWrongContent) {
		return changedMeanwhile(s.Path)
	}
	return err
}

// keep puts a content under its hash, unless a sound copy is there. It gets its name only once it is whole.
func (h *home) keep(hash, temporary string, write func(temporary string) error) error {
	if h.holds(hash) {
		return h.touch(hash)
	}
	if err := write(temporary); err != nil {
		return err
	}
	if err := h.reach(stepKeep, hash); err != nil {
		return err
	}
	return h.disk.Rename(temporary, keptName(hash))
}

func (h *home) holds(hash string) bool {
	content, err := h.openKept(hash)
	if err != nil {
		return false
	}
	defer content.Close()
	return copyChecked(io.Discard, content, hash) == nil
}

// touch marks a content as used, since pruning goes by age.
func (h *home) touch(hash string) error {
	// Only its owner may date a file. A deleted file of someone else's is merely pruned sooner.
	if err := h.disk.Chtimes(keptName(hash), time.Time{}, time.Now()); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

func (h *home) openKept(hash string) (*os.File, error) { return h.root.OpenOwn(keptName(hash)) }

func (h *home) writeFile(name string, mode fs.FileMode, fill func(*os.File) error) (err error) {
	if err := h.reach(stepWrite, name); err != nil {
		return err
	}
	file, err := h.disk.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := fill(file); err != nil {
		return err
	}
	if written, err := file.Seek(0, io.SeekCurrent); err == nil {
		h.grown.Add(max(written, blockBytes))
	}
	if err := h.reach(stepSyncFile, name); err != nil {
		return err
	}
	return file.Sync()
}

// replaceJSON durably gives a file of the journal's folder new content, in one step.
func (h *home) replaceJSON(name string, value any) error {
	draft := h.nextStagingName()
	if err := h.writeFile(draft, privateFile, writing(encode(value))); err != nil {
		return err
	}
	if err := h.disk.Rename(draft, name); err != nil {
		return err
	}
	return h.syncFolder(path.Dir(name))
}

func (h *home) nextStagingName() string {
	h.stagedCount++
	return stagingFolder + "/" + strconv.Itoa(h.stagedCount)
}

// clearStaging frees space. What it cannot remove is in no one's way, and goes at the next start.
func (h *home) clearStaging() {
	entries, _ := fs.ReadDir(h.disk.FS(), stagingFolder)
	for _, entry := range entries {
		_ = h.disk.RemoveAll(stagingFolder + "/" + entry.Name())
	}
	h.sweepUploads()
}

func keptName(hash string) string { return contentsFolder + "/" + hash }

func writing(data []byte) func(*os.File) error {
	return func(file *os.File) error {
		_, err := file.Write(data)
		return err
	}
}

func copyChecked(to io.Writer, from io.Reader, hash string) error {
	sum := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, sum), from); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != hash {
		return errWrongContent
	}
	return nil
}

func notKept(p project.Path) error {
	return fault.NotFound("the journal no longer holds the content that %s would get", p).
		Next("It was pruned, or lost with %s/. Restore the file from version control.", project.StateFolder)
}

func changedMeanwhile(p project.Path) error {
	return fault.Conflict("another program changed %s during the write, which was taken back", p).
		Next("Read it again, and make the change against what it holds now.")
}
