package textformat

import "strings"

// A gap is the blank lines and comments between two sections. Inserting cuts one gap in two and adds
// blank lines by the sections' names alone; removing takes the same lines away and joins the halves.
// So the one undoes the other in any layout, even after a save.

// InsertAfter puts s after anchor, or first if anchor is nil. In a Config, keys with no header stay
// in front.
func (d *Document) InsertAfter(anchor, s *Section) {
	if anchor == s {
		return
	}
	s.doc.Remove(s)
	if anchor == nil && d.first != nil && d.first.opening == "" {
		anchor = d.first
	}
	next := d.first
	if anchor != nil {
		next = anchor.next
	}
	s.doc, s.linked = d, true
	d.count++
	d.link(anchor, s)
	d.link(s, next)

	gap := d.gapBefore(next)
	cut := endOfOpeningComments(*gap, next == nil)
	if anchor == nil && next == nil {
		cut = len(*gap)
	} else if anchor == nil || d.adjoin(s, next) && !d.adjoin(anchor, s) {
		cut = endOfLastBlankLine(*gap)
	}
	s.gap, *gap = (*gap)[:cut], (*gap)[cut:]
	before, after := d.blankLinesOf(s)
	if before {
		s.gap += d.newline()
	}
	if after {
		*gap = d.newline() + *gap
	}
}

// Remove takes s out with the comments among its entries, and leaves those around it.
// It may be inserted again.
func (d *Document) Remove(s *Section) {
	if !s.linked {
		return
	}
	gap := d.gapBefore(s.next)
	before, after := d.blankLinesOf(s)
	if before {
		s.gap = withoutLastBlankLine(s.gap)
	}
	if line := firstLine(*gap); after && isBlank(line) {
		*gap = (*gap)[len(line):]
	}
	*gap = s.gap + *gap
	d.count--
	d.link(s.prev, s.next)
	s.prev, s.next, s.gap, s.linked = nil, nil, "", false
}

func (d *Document) link(a, b *Section) {
	if a == nil {
		d.first = b
	} else {
		a.next = b
	}
	if b == nil {
		d.last = a
	} else {
		b.prev = a
	}
}

func (d *Document) gapBefore(s *Section) *string {
	if s == nil {
		return &d.tail
	}
	return &s.gap
}

// adjoin reports whether Godot writes the two with no blank line between them.
func (d *Document) adjoin(a, b *Section) bool {
	return d.syntax == Resource && a != nil && b != nil && a.name == b.name &&
		(a.name == "ext_resource" || a.name == "connection" || a.name == "editable")
}

// blankLinesOf tells which blank lines the file has only because s is in it.
func (d *Document) blankLinesOf(s *Section) (before, after bool) {
	if d.adjoin(s.prev, s) || d.adjoin(s, s.next) {
		return false, false
	}
	return s.prev != nil, s.next != nil && (s.prev == nil || d.adjoin(s.prev, s.next))
}

// endOfOpeningComments finds the end of the comments that belong to the section above a gap. Those
// that run on to the next header belong to that.
func endOfOpeningComments(gap string, endsFile bool) int {
	end := 0
	for line := range strings.Lines(gap) {
		if isBlank(line) {
			return end
		}
		end += len(line)
	}
	if endsFile {
		return end
	}
	return 0
}

func endOfLastBlankLine(gap string) int {
	for gap != "" && !isBlank(lastLine(gap)) {
		gap = gap[:len(gap)-len(lastLine(gap))]
	}
	return len(gap)
}

func withoutLastBlankLine(gap string) string {
	if line := lastLine(gap); isBlank(line) {
		return gap[:len(gap)-len(line)]
	}
	return gap
}

func firstLine(gap string) string { return gap[:strings.IndexByte(gap, '\n')+1] }

func lastLine(gap string) string {
	return gap[strings.LastIndexByte(strings.TrimSuffix(gap, "\n"), '\n')+1:]
}

func isBlank(line string) bool { return !strings.Contains(line, ";") }
