package textformat

import (
	"slices"
	"strings"
)

// Cut takes out an entry with the comments that touch it, above and beside. Those that a blank line
// parts from it stay. The key must be there.
func (s *Section) Cut(key string) *Entry {
	e := s.Get(key)
	cut := *e
	apart, touching := splitGap(e.gap())
	cut.setGap(touching)
	e.setGap(apart)
	s.Delete(key)
	return &cut
}

// Paste puts what Cut gave in front of the entry at index and of the comments that touch that one,
// under a key that the section must not have yet.
func (s *Section) Paste(index int, key string, e *Entry) {
	apart := ""
	if index < len(s.entries) {
		var touching string
		apart, touching = splitGap(s.entries[index].gap())
		s.entries[index].setGap(touching)
	} else if index == 0 && s.doc.syntax == Config {
		apart = s.takeOpeningBlankLine()
	}
	e = newEntry(apart+e.text[:e.keyStart], keyText(key, s.doc.Style()), e.text[e.keyEnd:e.valueStart], e.Raw(), e.text[e.valueEnd:])
	s.entries, s.source = slices.Insert(s.entries, index, e), ""
	if s.byKey != nil {
		s.byKey[key] = e
	}
}

// splitGap parts a gap after its last blank line.
func splitGap(gap string) (apart, touching string) {
	at, end := 0, 0
	for line := range strings.Lines(gap) {
		if at += len(line); isBlank(line) {
			end = at
		}
	}
	return gap[:end], gap[end:]
}
