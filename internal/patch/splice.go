package patch

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// splice replaces the lines [from, to), counted from 0. All three kinds of change come down to it.
type splice struct {
	from, to int
	text     string // plain lines; the last may lack its newline
	source   int    // the edit or hunk that asked for it
}

// arrange sorts splices, an insertion before a replacement that starts at the same line. It returns
// the first two that overlap.
func arrange(splices []splice) (a, b splice, overlap bool) {
	slices.SortStableFunc(splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	for i := 1; i < len(splices); i++ {
		if splices[i].from < splices[i-1].to {
			return splices[i-1], splices[i], true
		}
	}
	return a, b, false
}

// spliced applies arranged splices. With unterminated, the result has no final newline.
func (t Text) spliced(splices []splice, unterminated bool) []byte {
	room := len(byteOrderMark) + len(t.Body) + len("\r\n")
	for _, s := range splices {
		room += len(s.text) + strings.Count(s.text, "\n") + len("\r\n")
	}
	out := make([]byte, 0, room)
	if t.BOM {
		out = append(out, byteOrderMark...)
	}
	start := len(out)
	finalEnd := lastEnd(t.Body)
	if finalEnd == nil {
		finalEnd = []byte{'\n'}
	}
	rest, line := t.Body, 0
	take := func(until int) []byte {
		after := Skip(rest, until-line)
		taken := rest[:len(rest)-len(after)]
		rest, line = after, until
		return taken
	}
	keep := func(lines []byte) {
		if out = append(out, lines...); (Text{Body: lines}).Unterminated() {
			out = append(out, finalEnd...)
		}
	}
	usualEnd, usualAt := finalEnd, -1
	for _, s := range splices {
		keep(take(s.from))
		// Looked up once for each place, or many insertions before one huge line would be quadratic.
		if usualAt != s.from {
			usualAt = s.from
			if _, usualEnd, _ = cutLine(rest); usualEnd == nil {
				usualEnd = finalEnd
			}
		}
		out = appendLines(out, s.text, take(s.to), usualEnd)
	}
	keep(rest)
	if unterminated {
		// An empty last line is nothing but its newline, so it keeps that.
		cut := len(out) - len(lastEnd(out[start:]))
		if cut > start && out[cut-1] != '\n' {
			out = out[:cut]
		}
	}
	return out
}

// appendLines writes text in place of replaced. A line that was there keeps its own end.
func appendLines(out []byte, text string, replaced, usualEnd []byte) []byte {
	var ownEnds map[string][][]byte
	if (Text{Body: replaced}).Ends() == Mixed {
		ownEnds = map[string][][]byte{}
		for whole := range bytes.Lines(replaced) {
			if line, end, _ := cutLine(whole); end != nil {
				ownEnds[string(line)] = append(ownEnds[string(line)], end)
			}
		}
	}
	for line := range strings.Lines(text) {
		line, end := strings.TrimSuffix(line, "\n"), usualEnd
		if ends := ownEnds[line]; len(ends) > 0 {
			end, ownEnds[line] = ends[0], ends[1:]
		}
		out = append(append(out, line...), end...)
	}
	return out
}
