package resource

import (
	"sync"
	"time"

	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/workspace"
)

const (
	// A smaller file is parsed in well under a millisecond.
	smallestShelved = 256 << 10
	shelfLife       = time.Minute
)

// shelf holds the tree of the large file that was shown last, for its next page. It cannot
// go stale, since its bytes are compared with the file's. A tree serves one call at a time, so a call takes it away.
type shelf struct {
	mu     sync.Mutex
	held   *shelved
	expiry *time.Timer
}

type shelved struct {
	source project.File
	doc    *textformat.Document
	hashed func() string
}

func (l *Library) shelf() *shelf {
	return workspace.Keep(l.View, func() *shelf { return new(shelf) })
}

// Shelve ends the use of a file that OpenToShow gave.
func (f *File) Shelve() {
	if len(f.source.Data) >= smallestShelved && f.hashed != nil {
		f.shelf().put(&shelved{f.source, f.Doc, f.hashed})
	}
}

func (s *shelf) put(file *shelved) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.expiry != nil {
		s.expiry.Stop()
	}
	if s.held = file; file != nil {
		s.expiry = time.AfterFunc(shelfLife, func() { s.put(nil) })
	}
}

// unshelve returns nil unless the shelf has the file as it is now.
func (l *Library) unshelve(p project.Path) *File {
	kept := l.shelf().take(p)
	if kept == nil || !l.Root.Holds(kept.source) {
		return nil
	}
	file, _ := newFile(l, p, kept.source, kept.doc) // It has passed once.
	file.hashed = kept.hashed
	return file
}

func (s *shelf) take(p project.Path) (file *shelved) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held != nil && s.held.source.Path == p {
		file, s.held = s.held, nil
	}
	return file
}

func (s *shelf) Close() error {
	s.put(nil)
	return nil
}
