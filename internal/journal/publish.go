package journal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sync/errgroup"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// apply stages and publishes an effect whose intent is already recorded.
func (h *home) apply(e effect) error {
	staged, err := h.stage(e)
	if err == nil {
		err = h.syncKept(staged)
	}
	if err == nil {
		_, err = h.publish(e, staged)
	}
	if err != nil {
		h.clearStaging()
	}
	return err
}

// publish renames the staged files into the project and makes that durable. It returns the paths that
// it changed, also when it fails.
func (h *home) publish(e effect, staged map[project.Path]string) (map[project.Path]bool, error) {
	published := make(map[project.Path]bool, len(e.Files))
	if err := h.makeFolders(e.Made); err != nil {
		return published, err
	}
	actions := e.actions()
	// A moved file has no copy, so a power cut must not keep its rename and lose its new folder.
	if slices.ContainsFunc(actions, action.renames) {
		if err := h.syncFolders(parentsOf(e.Made)); err != nil {
			return published, err
		}
	}
	var discards []slot
	for _, a := range actions {
		var err error
		switch {
		case !a.New.exists():
			discards = append(discards, a.slot)
			continue
		case a.renames():
			if err = h.rename(string(a.source.Path), string(a.Path), *a.source, a.slot); err == nil {
				published[a.source.Path] = true
			}
		default:
			if err = h.rename(staged[a.Path], string(a.Path), a.slot); a.source != nil {
				discards = append(discards, *a.source)
			}
		}
		if err != nil {
			return published, err
		}
		published[a.Path] = true
	}
	// Files go last, so that a running editor never meets a reference to one that has gone.
	for _, s := range discards {
		if err := h.rename(string(s.Path), keptName(s.Old.Hash), s); err != nil {
			return published, err
		}
		published[s.Path] = true
		if err := h.adopt(s); err != nil {
			return published, err
		}
	}
	if err := h.removeFolders(e.Emptied); err != nil {
		return published, err
	}
	h.mendCache(e)
	return published, h.syncEffect(e)
}

// rename looks at the slots once more, as late as it can: other programs do not take our lock.
func (h *home) rename(from, to string, slots ...slot) error {
	if err := h.reach(stepPublish, string(slots[0].Path)); err != nil {
		return err
	}
	for _, s := range slots {
		if _, err := require(h.root, s.Path, s.Old.Hash); fault.Is(err, contract.CodeConflict) || project.IsMissing(err) {
			return changedMeanwhile(s.Path)
		} else if err != nil {
			return err
		}
	}
	err := h.disk.Rename(from, to)
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("%s: %w", slots[0].Path, failure.Err)
	}
	return err
}

// adopt counts a file that was renamed in among the kept contents.
func (h *home) adopt(s slot) error {
	info, err := h.disk.Lstat(keptName(s.Old.Hash))
	if err != nil {
		return err
	}
	// A rename between two hard links to one file succeeds, and does nothing.
	if left, _ := h.root.Stat(s.Path); os.SameFile(info, left) {
		if err := h.disk.Remove(string(s.Path)); err != nil {
			return err
		}
	}
	h.grown.Add(max(info.Size(), blockBytes))
	return h.touch(s.Old.Hash)
}

func (h *home) makeFolders(folders []folder) error {
	for _, f := range parentsFirst(folders) {
		if _, err := h.root.Stat(f.Path); !project.IsMissing(err) {
			continue // the root refuses the files in it if it is no real folder
		}
		if err := h.reach(stepMkdir, string(f.Path)); err != nil {
			return err
		}
		if err := h.disk.Mkdir(string(f.Path), defaultFolder); err != nil {
			return err
		}
		if f.Mode != 0 {
			if err := h.disk.Chmod(string(f.Path), f.Mode.Perm()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *home) removeFolders(folders []folder) error {
	for _, f := range slices.Backward(parentsFirst(folders)) {
		if info, err := h.root.Stat(f.Path); err != nil || !info.IsDir() || f.Path == project.Top {
			continue
		}
		if err := h.reach(stepRmdir, string(f.Path)); err != nil {
			return err
		}
		_ = h.disk.Remove(string(f.Path)) // it stays if it holds anything
	}
	return nil
}

func parentsFirst(folders []folder) []folder {
	return slices.SortedFunc(slices.Values(folders), func(a, b folder) int { return cmp.Compare(a.Path, b.Path) })
}

// syncEffect syncs each folder in which the effect changes a name.
func (h *home) syncEffect(e effect) error {
	changed, discards := parentsOf(slices.Concat(e.Made, e.Emptied)), false
	for _, s := range e.Files {
		changed[s.Path.Dir()] = true
		discards = discards || !s.New.exists()
	}
	if discards {
		if err := h.syncFolder(contentsFolder); err != nil {
			return err
		}
	}
	return h.syncFolders(changed)
}

func parentsOf(folders []folder) map[project.Path]bool {
	parents := map[project.Path]bool{}
	for _, f := range folders {
		parents[f.Path.Dir()] = true
	}
	return parents
}

// syncFolders passes over those that are gone.
func (h *home) syncFolders(folders map[project.Path]bool) error {
	var syncs errgroup.Group
	syncs.SetLimit(parallelSyncs)
	for dir := range folders {
		if info, err := h.root.Stat(dir); err == nil && info.IsDir() {
			syncs.Go(func() error { return h.syncFolder(string(dir)) })
		}
	}
	return syncs.Wait()
}

func (h *home) syncFolder(name string) error {
	if err := h.reach(stepSyncFolder, name); err != nil {
		return err
	}
	dir, err := h.disk.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer dir.Close()
	return syncEntries(dir)
}
