package textformat

// IsBare reports whether the section has no entries, and Remove would take no comment with it.
func (s *Section) IsBare() bool { return len(s.entries) == 0 && isBlank(s.closing+s.leftover) }
