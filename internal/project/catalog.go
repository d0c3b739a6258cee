package project

import (
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A file system's clock may tick as slowly as every two seconds, so a file this fresh can change
// again and keep its times.
const clockTick = 3 * time.Second

// A folder that holds one of these is not part of the project for Godot.
var ignoreMarks = []string{".gdignore", string(Settings)}

// versions numbers every state that any file is seen in.
var versions atomic.Uint64

// catalog remembers the listing of each folder, for as long as it can prove that it still holds:
// by a watch where the system has one, and otherwise by the files' sizes and times.
type catalog struct {
	tick       time.Duration
	newWatcher func() *watcher

	mu      sync.Mutex
	watcher *watcher
	folders map[Path]*folder // nil until it is first needed
	latest  *Snapshot
	// current is whether latest needs no second look.
	current bool
}

type folder struct {
	items []item // by name
	watch int
	// listed is whether items can be trusted, and changed has the names whose versions cannot.
	listed  bool
	changed map[string]bool
}

// item is a file or a folder.
type item struct {
	entry
	isDir, isHidden bool
	stamp           stamp // zero under a watch, and while the file is too fresh to be trusted
}

// entry is a file in one state. Its version changes whenever its content may have.
type entry struct {
	path    Path
	version uint64
}

type stamp struct{ size, modified, changed int64 }

func (c *catalog) snapshot(r *Root) *Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.catchUp()
	if r.overlay != nil {
		return snapshotOf(func(dir Path) []item { return r.overlay.items(dir, c.items(r, dir)) }, c.latest)
	}
	if !c.current {
		c.current = true
		c.latest = snapshotOf(func(dir Path) []item { return c.items(r, dir) }, c.latest)
	}
	return c.latest
}

// catchUp takes back the trust in whatever may have changed.
func (c *catalog) catchUp() {
	if c.folders == nil || c.watcher != nil && !c.watcher.drain(c.notice) {
		c.reset()
		c.watcher = c.newWatcher()
	}
	if !c.current {
		for _, f := range c.folders {
			f.listed = f.listed && f.watch != 0
		}
	}
}

func (c *catalog) notice(dir Path, name string) {
	f := c.folders[dir]
	if f == nil || name == "" || !matters(name) {
		return
	}
	if f.changed == nil {
		f.changed = map[string]bool{}
	}
	f.changed[name], f.listed, c.current = true, false, false
	c.forget(child(dir, name))
}

// forget drops a folder with those below it, since another may take its name.
func (c *catalog) forget(dir Path) {
	f := c.folders[dir]
	if f == nil {
		return
	}
	delete(c.folders, dir)
	if f.watch != 0 {
		c.watcher.remove(f.watch)
	}
	for _, below := range f.items {
		if below.isDir {
			c.forget(below.path)
		}
	}
}

func (c *catalog) reset() {
	if c.watcher != nil {
		c.watcher.close()
	}
	c.watcher, c.folders, c.current = nil, map[Path]*folder{}, false
}

func (c *catalog) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reset()
}

func (c *catalog) items(r *Root, dir Path) []item {
	f := c.folders[dir]
	if f == nil {
		f = &folder{}
	}
	if !f.listed {
		if err := c.list(r, dir, f); err != nil {
			// Godot, too, passes over what it cannot read.
			c.forget(dir)
			c.current = false
			return nil
		}
	}
	c.current = c.current && f.watch != 0
	return f.items
}

func (c *catalog) list(r *Root, dir Path, f *folder) error {
	opened, err := r.openFolder(dir)
	if err != nil {
		return err
	}
	defer opened.Close()
	c.folders[dir] = f
	wasWatched := f.watch != 0
	// The watch comes first, so that no change falls between it and the listing. It takes the
	// parent's watch to tell when another folder takes this one's place.
	if parent := c.folders[dir.Dir()]; !wasWatched && c.watcher != nil && (dir == Top || parent != nil && parent.watch != 0) {
		f.watch = c.watcher.add(dir, opened)
	}
	found, err := opened.ReadDir(-1)
	if err != nil {
		return err
	}
	items, settled := make([]item, 0, len(found)), time.Now().Add(-c.tick).UnixNano()
	for _, e := range found {
		name := e.Name()
		now := item{entry: entry{path: child(dir, name)}, isDir: e.Type() == fs.ModeDir, isHidden: isHidden(name)}
		if !matters(name) || !now.isDir && !e.Type().IsRegular() || !admits(dir, name) {
			continue
		}
		if f.watch == 0 && !now.isDir {
			now.stamp = stampOf(e, settled)
		}
		at, known := slices.BinarySearchFunc(f.items, now, byPath)
		if known && (wasWatched && !f.changed[name] || now.stamp != stamp{} && now.stamp == f.items[at].stamp) {
			now.version = f.items[at].version
		} else if !now.isDir {
			now.version = versions.Add(1)
		}
		items = append(items, now)
	}
	slices.SortFunc(items, byPath)
	for _, old := range f.items {
		if at, stays := slices.BinarySearchFunc(items, old, byPath); old.isDir && (!stays || !items[at].isDir) {
			c.forget(old.path)
		}
	}
	f.items, f.listed, f.changed = items, true, nil
	return nil
}

func stampOf(e fs.DirEntry, settled int64) stamp {
	info, err := e.Info()
	if err != nil || max(info.ModTime().UnixNano(), changeTime(info)) >= settled {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano(), changeTime(info)}
}

func byPath(a, b item) int { return strings.Compare(string(a.path), string(b.path)) }

// matters reports whether a name can make a difference to what Godot sees.
func matters(name string) bool { return !isHidden(name) || slices.Contains(ignoreMarks, name) }

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
