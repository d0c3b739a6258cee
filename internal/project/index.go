package project

import (
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"
)

// A file system's clock may tick as slowly as every two seconds, so a file this fresh can change
// again and keep its times.
const clockTick = 3 * time.Second

// index maps the names that files declare, UIDs or class names, back to those files.
type index struct {
	// carries reports whether a file of this name may declare one; declared reads it, or gives "".
	carries  func(Path) bool
	declared func(*Root, Path) string
	tick     time.Duration

	mu     sync.Mutex
	files  map[Path]declaration
	byName map[string][]Path // replaced whole by a scan, never changed
}

type declaration struct {
	name  string
	stamp stamp // zero while the file is too fresh to be trusted
}

type stamp struct{ size, modified, changed int64 }

// call holds what one tool call has already learnt from the whole project.
type call struct {
	scanned sync.Map // *index -> *sync.Once
	files   func() []Path
}

// ForCall returns a view for one tool call, in which any number of missed lookups cost one scan.
// Hits are still checked against their files.
func (r *Root) ForCall() *Root {
	view := *r
	view.call = &call{files: sync.OnceValue(r.listFiles)}
	return &view
}

// lookup returns the first file that declares the name right now and that accept agrees to.
func (x *index) lookup(r *Root, name string, accept func(Path) bool) (Path, bool) {
	for _, names := range []func(*Root) map[string][]Path{x.known, x.current} {
		for _, p := range names(r)[name] {
			if x.declared(r, p) == name && r.engineSees(p) && accept(p) {
				return p, true
			}
		}
	}
	return "", false
}

func (x *index) known(*Root) map[string][]Path {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.byName
}

func (x *index) current(r *Root) map[string][]Path {
	if r.call == nil {
		x.scan(r)
	} else {
		once, _ := r.call.scanned.LoadOrStore(x, new(sync.Once))
		once.(*sync.Once).Do(func() { x.scan(r) })
	}
	return x.known(r)
}

// scan lists the project, and reads only the files that changed since the last scan.
func (x *index) scan(r *Root) {
	x.mu.Lock()
	defer x.mu.Unlock()
	settled := time.Now().Add(-x.tick).UnixNano()
	files := make(map[Path]declaration, len(x.files))
	byName := make(map[string][]Path, len(x.byName))
	// Godot, too, passes over what it cannot read.
	_ = r.walk(Top, engineEnters, func(p Path, entry fs.DirEntry) error {
		if isHidden(entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if isHidden(entry.Name()) || entry.IsDir() || !x.carries(p) {
			return nil
		}
		var now stamp
		if info, err := entry.Info(); err == nil {
			now = stamp{info.Size(), info.ModTime().UnixNano(), changeTime(info)}
		}
		file := x.files[p]
		if file.stamp != now || now == (stamp{}) {
			file = declaration{name: x.declared(r, p)}
			if max(now.modified, now.changed) < settled {
				file.stamp = now
			}
		}
		files[p] = file
		if file.name != "" {
			byName[file.name] = append(byName[file.name], p)
		}
		return nil
	})
	x.files, x.byName = files, byName
}

// A folder that holds one of these is not part of the project for Godot.
var ignoreMarks = []string{".gdignore", string(Settings)}

func engineEnters(dir Path, entries []fs.DirEntry) bool {
	return dir == Top || !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !entry.IsDir() && slices.Contains(ignoreMarks, entry.Name())
	})
}

func (r *Root) engineSees(p Path) bool {
	for dir := p.Dir(); dir != Top; dir = dir.Dir() {
		for _, mark := range ignoreMarks {
			if info, err := r.disk.Lstat(string(dir.Join(mark))); err == nil && !info.IsDir() {
				return false
			}
		}
	}
	return true
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
