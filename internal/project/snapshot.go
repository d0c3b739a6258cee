package project

import (
	"slices"
	"strings"
	"sync"
)

// Snapshot lists the files that Godot sees: none that is hidden, or in a folder with a .gdignore or
// a project of its own. It never changes, and a project that has not changed gives the same one again.
type Snapshot struct {
	entries []entry
	*fileSet
}

// fileSet is shared by the snapshots between which only contents have changed.
type fileSet struct {
	paths []Path
	has   func() map[Path]bool
}

// SameFiles reports whether two snapshots are known to differ in nothing but contents.
func (s *Snapshot) SameFiles(other *Snapshot) bool { return s.fileSet == other.fileSet }

// Snapshot returns the project's files as they are now, whoever changed them.
func (r *Root) Snapshot() *Snapshot {
	if r.call != nil {
		return r.call.snapshot()
	}
	return r.catalog.snapshot(r)
}

// Paths returns the files in the order of Walk, sidecars too. The list must not be changed.
func (s *Snapshot) Paths() []Path { return s.paths }

// Has reports whether p is one of the files, or a folder that holds any.
func (s *Snapshot) Has(p Path) bool { return s.has()[p] }

// snapshotOf returns last if that lists the same.
func snapshotOf(itemsIn func(Path) []item, last *Snapshot) *Snapshot {
	var entries []entry
	if last != nil {
		entries = make([]entry, 0, len(last.entries)+len(ignoreMarks))
	}
	var add func(dir Path)
	add = func(dir Path) {
		items := itemsIn(dir)
		if dir != Top && isIgnored(dir, items) {
			return
		}
		for _, it := range items {
			switch {
			case it.isHidden:
			case it.isDir:
				add(it.path)
			default:
				entries = append(entries, it.entry)
			}
		}
	}
	add(Top)
	if last != nil && slices.Equal(entries, last.entries) {
		return last
	}
	if last != nil && slices.EqualFunc(entries, last.paths, func(e entry, p Path) bool { return e.path == p }) {
		return &Snapshot{entries, last.fileSet}
	}
	set := &fileSet{paths: make([]Path, len(entries))}
	for i, e := range entries {
		set.paths[i] = e.path
	}
	set.has = sync.OnceValue(set.index)
	return &Snapshot{entries, set}
}

func isIgnored(dir Path, items []item) bool {
	return slices.ContainsFunc(ignoreMarks, func(mark string) bool {
		at, found := slices.BinarySearchFunc(items, item{entry: entry{path: child(dir, mark)}}, byPath)
		return found && !items[at].isDir
	})
}

func (s *fileSet) index() map[Path]bool {
	has := make(map[Path]bool, len(s.paths)+len(s.paths)/4)
	has[Top] = true
	for _, p := range s.paths {
		for ; !has[p]; p = p[:strings.LastIndexByte(string(p), '/')] {
			if has[p] = true; !strings.Contains(string(p), "/") {
				break
			}
		}
	}
	return has
}

// Ignores reports whether Godot would pass over a file at p, which need not exist.
func (r *Root) Ignores(p Path) bool {
	if isHidden(string(p)) || strings.Contains(string(p), "/.") {
		return p != Top
	}
	for dir := p.Dir(); dir != Top; dir = dir.Dir() {
		for _, mark := range ignoreMarks {
			if info, err := r.Stat(child(dir, mark)); err == nil && !info.IsDir() {
				return true
			}
		}
	}
	return false
}
