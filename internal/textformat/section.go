package textformat

import (
	"slices"
	"strings"

	"godot-mcp/internal/variant"
)

// Above this many entries a section finds keys through a map.
const longestSearchedSection = 32

// Section is a header and the entries below it.
type Section struct {
	doc        *Document
	prev, next *Section
	linked     bool
	name       string
	line       int
	// gap is the blank lines and comments above the header.
	gap string
	// source is the section's text, until an edit.
	source string
	// The header is opening, attrs and closing, which runs to the end of the line.
	opening, closing string
	attrs, entries   []*Entry
	// leftover is the comments of deleted entries that had no entry below them.
	leftover string
	byKey    map[string]*Entry
}

// Name gives the header's first word, or in a Config all of it.
func (s *Section) Name() string { return s.name }

// Line gives the line that the section started on when it was parsed, from 1. A new one has 0.
func (s *Section) Line() int { return s.line }

// Next gives the section below, or nil.
func (s *Section) Next() *Section { return s.next }

// Prev gives the section above, or nil.
func (s *Section) Prev() *Section { return s.prev }

// Clone gives a copy that is not in the document yet.
func (s *Section) Clone() *Section {
	return &Section{
		doc: s.doc, name: s.name, source: s.source, opening: s.opening, closing: s.closing,
		attrs: cloneEntries(s.attrs), entries: cloneEntries(s.entries), leftover: s.leftover,
	}
}

func cloneEntries(entries []*Entry) []*Entry {
	clones := make([]*Entry, len(entries))
	for i, e := range entries {
		clones[i] = new(*e)
	}
	return clones
}

func (s *Section) print(write func(string)) {
	if s.source != "" {
		write(s.source)
		return
	}
	write(s.opening)
	for _, attr := range s.attrs {
		write(attr.text)
	}
	write(s.closing)
	for _, e := range s.entries {
		write(e.text)
	}
	write(s.leftover)
}

// Entries gives the section's own list, which Insert and Delete shift: clone it to edit in a loop.
func (s *Section) Entries() []*Entry { return s.entries }

// Get gives the entry for a key, or nil. Of a repeated key it gives the last, which Godot keeps.
func (s *Section) Get(key string) *Entry {
	if s.byKey == nil && len(s.entries) > longestSearchedSection {
		s.byKey = make(map[string]*Entry, len(s.entries))
		for _, e := range s.entries {
			s.byKey[e.Key()] = e
		}
	}
	if s.byKey != nil {
		return s.byKey[key]
	}
	return findLast(s.entries, key)
}

func findLast(entries []*Entry, key string) *Entry {
	for _, e := range slices.Backward(entries) {
		if e.is(key) {
			return e
		}
	}
	return nil
}

// Set replaces a key's value where it stands, or adds the key last.
func (s *Section) Set(key string, v variant.Value) { s.Insert(len(s.entries), key, v) }

// Insert adds a key in front of the entry at index. A key that is there already stays in its place
// and takes the value.
func (s *Section) Insert(index int, key string, v variant.Value) {
	style := s.doc.Style()
	s.source = ""
	if e := s.Get(key); e != nil {
		style.CRLF = strings.HasSuffix(e.text, "\r\n")
		e.setRaw(valueText(v, style))
		return
	}
	gap, equals := "", " = "
	if s.doc.syntax == Config {
		equals = "="
		if index == 0 {
			gap = s.takeOpeningBlankLine()
		}
	}
	e := newEntry(gap, keyText(key, style), equals, valueText(v, style), style.Newline())
	s.entries = slices.Insert(s.entries, index, e)
	if s.byKey != nil {
		s.byKey[key] = e
	}
}

// takeOpeningBlankLine gives a new first entry the blank line that follows a Config's header.
func (s *Section) takeOpeningBlankLine() string {
	if s.opening == "" {
		return ""
	}
	if len(s.entries) == 0 {
		return s.doc.newline()
	}
	gap := s.entries[0].gap()
	if line := firstLine(gap); isBlank(line) {
		s.entries[0].setGap(gap[len(line):])
		return line
	}
	return ""
}

// Delete removes a key's lines, every time it occurs, and reports whether it was there.
// Comments above it stay.
func (s *Section) Delete(key string) bool {
	e := s.Get(key)
	if e == nil {
		return false
	}
	mayRepeat := len(s.byKey) != len(s.entries)
	for e != nil {
		s.deleteAt(slices.Index(s.entries, e))
		if e = nil; mayRepeat {
			e = findLast(s.entries, key)
		}
	}
	delete(s.byKey, key)
	s.source = ""
	return true
}

func (s *Section) deleteAt(index int) {
	gap := s.entries[index].gap()
	s.entries = slices.Delete(s.entries, index, index+1)
	switch {
	case gap == "":
	case index < len(s.entries):
		s.entries[index].setGap(gap + s.entries[index].gap())
	case index == 0 && s.doc.syntax == Config:
		s.leftover = withoutLastBlankLine(gap) + s.leftover
	default:
		s.leftover = gap + s.leftover
	}
}

// Rename gives an entry another key, which the section must not have yet. Its value stays as it is spelt.
func (s *Section) Rename(key, to string) {
	e := s.Get(key)
	if e == nil {
		return
	}
	*e = *newEntry(e.text[:e.keyStart], keyText(to, s.doc.Style()), e.text[e.keyEnd:e.valueStart], e.Raw(), e.text[e.valueEnd:])
	s.source = ""
	if s.byKey != nil {
		delete(s.byKey, key)
		s.byKey[to] = e
	}
}
