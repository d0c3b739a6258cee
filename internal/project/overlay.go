package project

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"time"
)

// Overlay is a project with changes that are not on the disk yet.
type Overlay struct {
	base *Root
	view *Root
	// folders has what is staged in each folder, by name.
	folders map[Path]map[string]*staged
}

// Content is what an overlay shows at a path. The zero Content is no file.
type Content struct {
	Size int64
	Open func() (fs.File, error)
}

// Holding returns the Content of some bytes.
func Holding(data []byte) Content {
	return Content{int64(len(data)), func() (fs.File, error) { return memoryFile{bytes.NewReader(data)}, nil }}
}

// Stale is the cause of a conflict over a hash. It has the hash that the call should have named.
type Stale struct {
	Path   Path
	SHA256 string
}

func (s Stale) Error() string { return s.Path.String() + " has the sha256 " + s.SHA256 }

// Overlay starts an overlay with no changes.
func (r *Root) Overlay() *Overlay {
	view := *r
	view.call, view.overlay = nil, &Overlay{base: r, view: &view, folders: map[Path]map[string]*staged{}}
	return view.overlay
}

// Root returns the project as it would be, for use until the next Stage. Only Dir and Disk see through it.
func (o *Overlay) Root() *Root { return o.view.ForCall() }

// IsOverlay reports whether the project shows changes that are not on the disk.
func (r *Root) IsOverlay() bool { return r.overlay != nil }

// Stage changes what paths hold. As in the journal, folders come with their first file and go with their last.
func (o *Overlay) Stage(contents map[Path]Content) {
	left := map[Path]bool{}
	for p, content := range contents {
		o.put(p, &staged{Content: content})
		for dir := p.Dir(); dir != Top; dir = dir.Dir() {
			if content.Open == nil {
				left[dir] = true
			} else if known := o.at(dir); known == nil || !known.isDir {
				o.put(dir, &staged{isDir: true})
			}
		}
	}
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(left))) {
		if names, err := o.view.Names(dir); err == nil && len(names) == 0 {
			o.put(dir, &staged{})
		}
	}
}

func (o *Overlay) put(p Path, s *staged) {
	dir := p.Dir()
	if o.folders[dir] == nil {
		o.folders[dir] = map[string]*staged{}
	}
	s.name, s.version = p.Base(), versions.Add(1)
	o.folders[dir][s.name] = s
}

// at returns nil where the disk shows through.
func (o *Overlay) at(p Path) *staged {
	if o == nil {
		return nil
	}
	return o.folders[p.Dir()][p.Base()]
}

// merged lays what is staged in a folder over the disk's listing of it.
func merged[T any](o *Overlay, dir Path, onDisk []T, nameOf func(T) string, of func(*staged) T) []T {
	if o == nil || len(o.folders[dir]) == 0 {
		return onDisk
	}
	changes := o.folders[dir]
	all := slices.DeleteFunc(slices.Clone(onDisk), func(old T) bool { return changes[nameOf(old)] != nil })
	for _, s := range changes {
		if !s.gone() {
			all = append(all, of(s))
		}
	}
	return all
}

func (o *Overlay) items(dir Path, onDisk []item) []item {
	if len(o.folders[dir]) == 0 {
		return onDisk
	}
	all := merged(o, dir, onDisk, func(it item) string { return it.path.Base() }, func(s *staged) item {
		return item{entry: entry{child(dir, s.name), s.version}, isDir: s.isDir, isHidden: isHidden(s.name)}
	})
	slices.SortFunc(all, byPath)
	return all
}

// staged is a file, a folder, or the absence of either. It is its own fs.FileInfo.
type staged struct {
	Content
	name    string
	isDir   bool
	version uint64
}

func (s *staged) gone() bool { return !s.isDir && s.Open == nil }

func (s *staged) Name() string     { return s.name }
func (s *staged) Size() int64      { return s.Content.Size }
func (s *staged) IsDir() bool      { return s.isDir }
func (*staged) ModTime() time.Time { return time.Time{} }
func (*staged) Sys() any           { return nil }

func (s *staged) Mode() fs.FileMode {
	if s.isDir {
		return fs.ModeDir | 0o755
	}
	return 0o644
}

type memoryFile struct{ *bytes.Reader }

func (f memoryFile) Stat() (fs.FileInfo, error) {
	return &staged{Content: Content{Size: f.Size()}}, nil
}
func (memoryFile) Close() error { return nil }
