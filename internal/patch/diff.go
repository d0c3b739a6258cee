package patch

import (
	"strings"

	"godot-mcp/internal/fault"
)

// Diff applies a unified diff, wholly or not at all. Its line numbers count only if every hunk's
// header is exact. Otherwise each hunk goes to the one place that has its context and removed lines.
func Diff(data []byte, diff string) ([]byte, error) {
	hunks, err := parse(diff)
	if err != nil {
		return nil, err
	}
	old := Of(data)
	if old.BOM {
		for _, h := range hunks {
			h.dropBOM()
		}
	}
	total := old.Lines()
	places, exact := old.statedPlaces(hunks, total)
	if !exact {
		if places, err = old.foundPlaces(hunks, total); err != nil {
			return nil, err
		}
	}
	var splices []splice
	unterminated := old.Unterminated()
	for i, h := range hunks {
		splices = h.appendSplices(splices, places[i])
		if places[i]+len(h.old) == total && h.oldUnterminated != h.newUnterminated {
			unterminated = h.newUnterminated
		}
	}
	a, b, overlap := arrange(splices)
	for i := 1; i < len(splices) && !overlap; i++ {
		// Two insertions at one place have no order, and are likely one hunk sent twice.
		a, b = splices[i-1], splices[i]
		overlap = a.from == b.to
	}
	if overlap {
		return nil, fault.Invalid("hunks %d and %d both change line %d", a.source, b.source, b.from+1).
			Next("Merge them. Every hunk is matched against the file as it is now, before any of them.")
	}
	return old.spliced(splices, unterminated), nil
}

// dropBOM takes away what git shows at the start of the first line.
func (h *hunk) dropBOM() {
	if len(h.old) > 0 {
		h.old[0] = strings.TrimPrefix(h.old[0], byteOrderMark)
	}
	for i, line := range h.lines {
		if line[0] != '-' {
			h.lines[i] = line[:1] + strings.TrimPrefix(line[1:], byteOrderMark)
			return
		}
	}
}

// statedPlaces gives the line, from 0, at which each header puts its hunk, if all are borne out.
func (t Text) statedPlaces(hunks []*hunk, total int) ([]int, bool) {
	places := make([]int, len(hunks))
	rest, line, growth := t.Body, 0, 0
	for i, h := range hunks {
		place := h.statedOld.start - 1
		if len(h.old) == 0 {
			// It names the line before. With no context to bear that out, both sides must agree.
			if place++; h.statedNew.start != place+growth+1 {
				return nil, false
			}
		}
		if !h.lacks(0) || place < line || place+len(h.old) > total {
			return nil, false
		}
		if rest = Skip(rest, place-line); !startsWith(rest, h.old) {
			return nil, false
		}
		places[i], line, growth = place, place, growth+h.newCount-len(h.old)
	}
	return places, true
}

func (t Text) foundPlaces(hunks []*hunk, total int) ([]int, error) {
	patterns := make([][]string, len(hunks))
	for i, h := range hunks {
		patterns[i] = h.old
	}
	places := make([]int, len(hunks))
	for i, found := range search(t.Body, patterns) {
		switch h := hunks[i]; {
		case len(h.old) == 0 && total == 0:
		case len(h.old) == 0:
			return nil, fault.Invalid("hunk %d has no context, and the diff's line numbers are not exact", h.number).
				Next("Give it a few unchanged lines from before and after, each with a space in front.")
		case found.count == 0:
			return nil, t.mismatch(h)
		case found.count == 1:
			places[i] = found.first[0]
		case h.oldUnterminated && t.Unterminated() && found.last+len(h.old) == total:
			places[i] = found.last
		default:
			return nil, ambiguity(h, found)
		}
	}
	return places, nil
}

func startsWith(body []byte, lines []string) bool {
	for _, want := range lines {
		var line []byte
		if line, _, body = cutLine(body); string(line) != want {
			return false
		}
	}
	return true
}

// appendSplices adds one splice for each run of changed lines, so context is never rewritten.
func (h *hunk) appendSplices(splices []splice, line int) []splice {
	for i := 0; i < len(h.lines); i, line = i+1, line+1 {
		if h.lines[i][0] == ' ' {
			continue
		}
		from := line
		var added strings.Builder
		for ; i < len(h.lines) && h.lines[i][0] != ' '; i++ {
			if h.lines[i][0] == '-' {
				line++
			} else {
				added.WriteString(h.lines[i][1:])
				added.WriteByte('\n')
			}
		}
		splices = append(splices, splice{from: from, to: line, text: added.String(), source: h.number})
	}
	return splices
}
