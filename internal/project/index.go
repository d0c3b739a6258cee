package project

import (
	"iter"
	"sync"
)

// index maps the names that files declare, UIDs or class names, back to those files.
type index struct {
	Derivation[string, map[string][]Path]
}

// newIndex takes the test of whether a file of some name may declare one, and the way to read it.
func newIndex(carries func(Path) bool, declared func(*Root, Path, *[]byte) string) *index {
	return &index{Derivation[string, map[string][]Path]{Wants: carries, Read: declared, Combine: byName}}
}

func byName(last map[string][]Path, _ *Snapshot, files iter.Seq2[Path, string]) map[string][]Path {
	paths := make(map[string][]Path, len(last))
	for p, name := range files {
		if name != "" {
			paths[name] = append(paths[name], p)
		}
	}
	return paths
}

// lookup returns the first file that declares the name right now and that accept agrees to. A hit
// in the last result, once checked, saves looking at the whole project.
func (x *index) lookup(r *Root, name string, accept func(Path) bool) (Path, bool) {
	var buffer []byte
	for _, names := range []func(*Root) map[string][]Path{x.last, x.Of} {
		for _, p := range names(r)[name] {
			if x.Read(r, p, &buffer) == name && !r.Ignores(p) && accept(p) {
				return p, true
			}
		}
	}
	return "", false
}

// call holds what one tool call has already learnt from the whole project.
type call struct {
	snapshot func() *Snapshot
	files    func() []Path
}

// ForCall returns a view for one tool call, in which any number of missed lookups cost one scan.
// Hits are still checked against their files.
func (r *Root) ForCall() *Root {
	view := *r
	view.call = &call{
		snapshot: sync.OnceValue(func() *Snapshot { return r.catalog.snapshot(r) }),
		files:    sync.OnceValue(r.listFiles),
	}
	return &view
}
