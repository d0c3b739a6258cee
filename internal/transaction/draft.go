package transaction

import (
	"context"
	"io/fs"
	"slices"

	"godot-mcp/internal/files"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
)

// draft is what the steps so far would do to the disk.
type draft struct {
	disk    *project.Root
	overlay *project.Overlay
	paths   map[project.Path]*state
	order   []project.Path
}

// state is one path that a step has touched.
type state struct {
	// before is the hash of what the disk has here, or "".
	before string
	// file is what is here now, or nil.
	file *file
}

type file struct {
	// origin is where the disk has it, or "" if a step created it.
	origin project.Path
	// written is whether a step gave it data. Otherwise it has the disk's bytes.
	written bool
	data    []byte
	content project.Content
}

func newDraft(disk *project.Root) *draft {
	return &draft{disk: disk, overlay: disk.Overlay(), paths: map[project.Path]*state{}}
}

// add takes changes that have been verified against the overlay.
func (d *draft) add(changes []journal.Change) error {
	staged := make(map[project.Path]project.Content, len(changes))
	for _, change := range changes {
		from := change.Path
		if change.From != "" {
			from = change.From
		}
		source, err := d.touch(from, change.Expected)
		if err != nil {
			return err
		}
		f := source.file
		if source.file, staged[from] = nil, (project.Content{}); change.Delete {
			continue
		}
		if f == nil {
			f = &file{}
		}
		if change.From == "" || change.Data != nil {
			f.written, f.data, f.content = true, change.Data, project.Holding(change.Data)
			if f.data == nil {
				f.data = []byte{} // On a move, nil would keep the old bytes.
			}
		}
		target, err := d.touch(change.Path, "")
		if err != nil {
			return err
		}
		target.file, staged[change.Path] = f, f.content
	}
	d.overlay.Stage(staged)
	return nil
}

// touch returns a path's state. If it is the first to ask, the disk has the hash there.
func (d *draft) touch(p project.Path, hash string) (*state, error) {
	if known := d.paths[p]; known != nil {
		return known, nil
	}
	s := &state{before: hash}
	if hash != "" {
		info, err := d.disk.Stat(p)
		if err != nil {
			return nil, err
		}
		s.file = &file{origin: p, content: project.Content{Size: info.Size(), Open: func() (fs.File, error) { return d.disk.Stream(p) }}}
	}
	d.paths[p], d.order = s, append(d.order, p)
	return s, nil
}

// merged gives the one change for each path that has the effect of all the steps.
func (d *draft) merged() ([]journal.Change, error) {
	var changes []journal.Change
	movedAway := map[project.Path]bool{}
	for _, p := range d.order {
		s := d.paths[p]
		f := s.file
		if f == nil || f.origin == p && !f.written {
			continue
		}
		change := journal.Change{Path: p, Expected: s.before, Data: f.data}
		if from := d.paths[f.origin]; from != nil && from.file == nil && s.before == "" {
			change.From, change.Expected, movedAway[f.origin] = f.origin, from.before, true
		} else if !f.written {
			// The journal moves only to a free path, from one that stays free. Anything else is a copy.
			copied, err := d.disk.Read(f.origin)
			if err == nil {
				err = journal.Expect(copied, from.before)
			}
			if err != nil {
				return nil, err
			}
			change.Data = copied.Data
		}
		changes = append(changes, change)
	}
	for _, p := range d.order {
		if s := d.paths[p]; s.file == nil && s.before != "" && !movedAway[p] {
			changes = append(changes, journal.Change{Path: p, Expected: s.before, Delete: true})
		}
	}
	return changes, nil
}

// wroteAll reports whether the steps wrote the file, or every file of the folder.
func (d *draft) wroteAll(root *project.Root, p project.Path) bool {
	all := true
	err := root.Walk(p, func(below project.Path, entry fs.DirEntry) error {
		all = all && (entry.IsDir() || d.paths[below] != nil)
		return nil
	})
	return all && err == nil
}

func (d *draft) touched(p project.Path) bool { return slices.ContainsFunc(d.order, p.Holds) }

// hashAtStart gives the hash that a file or a folder had before the transaction, wherever it was, or "".
func (d *draft) hashAtStart(ctx context.Context, p project.Path) string {
	if s := d.paths[p]; s != nil && s.file != nil && s.file.origin != "" {
		return d.paths[s.file.origin].before
	} else if s != nil || !d.touched(p) {
		return ""
	}
	folder, _ := files.FolderDigest(ctx, d.disk, p) // A folder that was not there has none.
	return folder.Digest
}
