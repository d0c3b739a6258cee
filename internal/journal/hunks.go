package journal

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"godot-mcp/gen/contract"
)

const (
	contextLines = udiff.DefaultContextLines
	// A scene has lines of many kilobytes, which as context would crowd out the change.
	contextBytes = 1024
	compareBytes = 16 << 10
	// Most changes fit the small window. One that passes the large one could not be shown whole anyway.
	smallWindow = 2 << 10
	largeWindow = 4 * contract.MaxDiffChars
)

// side is the part of a text that is still to be compared.
type side struct {
	text
	at, end int64
	line    int // lines before at
}

// writeHunks skips equal stretches by comparing bytes, and hands udiff only a window at each change. So
// it costs one pass and little memory, even with changes at both ends of a huge file.
func writeHunks(out *strings.Builder, before, after text) (whole bool, err error) {
	a, b := &side{text: before, end: before.size}, &side{text: after, end: after.size}
	buffer := make([]byte, 2*compareBytes)
	trimTail(a, b, buffer)
	for skipHead(a, b, buffer) {
		if out.Len() > diffRoom {
			return false, nil
		}
		hunk := nextHunk(a, b, smallWindow)
		if !hunk.closed {
			hunk = nextHunk(a, b, largeWindow)
		}
		if len(hunk.edits) == 0 {
			fmt.Fprintf(out, "... line %d has changed, and is too long to show.\n", b.line+strings.Count(hunk.after, "\n")+1)
			return false, nil
		}
		unified, err := udiff.ToUnifiedDiff("", "", hunk.before, hunk.edits, contextLines)
		if err != nil {
			return false, err
		}
		for _, h := range unified.Hunks {
			h.FromLine, h.ToLine = h.FromLine+a.line, h.ToLine+b.line
		}
		if lines := strings.SplitAfterN(unified.String(), "\n", 3); len(lines) == 3 {
			out.WriteString(lines[2])
		}
		if !hunk.closed {
			return false, nil
		}
		a.advance(hunk.before)
		b.advance(hunk.after)
	}
	return true, nil
}

func (s *side) advance(over string) {
	s.at, s.line = s.at+int64(len(over)), s.line+strings.Count(over, "\n")
}

// trimTail drops the common end of both sides, but for the context. It leaves the common start alone,
// so that an insertion among like lines shows where the texts first differ.
func trimTail(a, b *side, buffer []byte) {
	head, _ := commonHead(a, b, buffer)
	var tail int64
	for most := min(a.end, b.end) - head; tail < most; {
		n := min(most-tail, compareBytes)
		x, y := a.into(buffer, a.end-tail-n, a.end-tail), b.into(buffer[compareBytes:], b.end-tail-n, b.end-tail)
		if !bytes.Equal(x, y) {
			for i := 1; i <= min(len(x), len(y)) && x[len(x)-i] == y[len(y)-i]; i++ {
				tail++
			}
			break
		}
		tail += n
	}
	start := a.end - tail
	rest := a.read(start, start+largeWindow)
	kept := 0
	// The last changed line must be shown whole.
	if !a.startsLine(start) || !b.startsLine(b.end-tail) {
		if kept = bytes.IndexByte(rest, '\n') + 1; kept == 0 {
			return
		}
	}
	for range contextLines {
		line, _, ended := bytes.Cut(rest[kept:], []byte("\n"))
		if len(line) >= contextBytes || !ended && int64(len(rest)) < tail {
			break
		}
		kept = min(kept+len(line)+1, len(rest))
	}
	a.end, b.end = start+int64(kept), b.end-tail+int64(kept)
}

func (t text) startsLine(at int64) bool { return at == 0 || string(t.read(at-1, at)) == "\n" }

// commonHead measures the equal bytes at the start of both sides, and the whole lines among them.
func commonHead(a, b *side, buffer []byte) (length int64, whole side) {
	for most := min(a.end-a.at, b.end-b.at); length < most; {
		n := min(most-length, compareBytes)
		x, y := a.into(buffer, a.at+length, a.at+length+n), b.into(buffer[compareBytes:], b.at+length, b.at+length+n)
		same := len(x)
		if !bytes.Equal(x, y) {
			for same = 0; same < min(len(x), len(y)) && x[same] == y[same]; {
				same++
			}
		}
		if last := bytes.LastIndexByte(x[:same], '\n'); last >= 0 {
			whole.at, whole.line = length+int64(last)+1, whole.line+bytes.Count(x[:same], []byte("\n"))
		}
		if length += int64(same); int64(same) < n {
			break
		}
	}
	return length, whole
}

// skipHead moves both sides to the context of the next change, and reports whether there is one.
func skipHead(a, b *side, buffer []byte) bool {
	length, skipped := commonHead(a, b, buffer)
	if length == a.end-a.at && length == b.end-b.at {
		return false
	}
	from := max(0, skipped.at-contextBytes)
	behind := a.read(a.at+from, a.at+skipped.at)
	for i := 0; i < contextLines && len(behind) > 0; i++ {
		start := bytes.LastIndexByte(behind[:len(behind)-1], '\n') + 1
		if start == 0 && from > 0 {
			break
		}
		skipped.at, skipped.line, behind = skipped.at-int64(len(behind)-start), skipped.line-1, behind[:start]
	}
	a.at, b.at, a.line, b.line = a.at+skipped.at, b.at+skipped.at, a.line+skipped.line, b.line+skipped.line
	return true
}

type hunk struct {
	before, after string
	edits         []udiff.Edit
	closed        bool // it ends where the sides agree again, not where the window did
}

func nextHunk(a, b *side, window int64) hunk {
	before, beforeIsAll := a.lines(window)
	after, afterIsAll := b.lines(window)
	edits := udiff.Lines(before, after)
	grown := 0
	for i, edit := range edits {
		grown += len(edit.New) - (edit.End - edit.Start)
		equal := before[edit.End:]
		if i+1 < len(edits) {
			equal = before[edit.End:edits[i+1].Start]
		}
		if lines := strings.SplitAfterN(equal, "\n", 2*contextLines+1); len(lines) > 2*contextLines && lines[2*contextLines] != "" {
			end := edit.End + len(strings.Join(lines[:contextLines], ""))
			return hunk{before[:end], after[:end+grown], edits[:i+1], true}
		}
	}
	// A long line that starts alike on both sides ends the hunk too.
	nextA, nextB := a.peek(len(before)), b.peek(len(after))
	atLongLine := len(edits) > 0 && len(nextA) == contextBytes && bytes.Equal(nextA, nextB) && bytes.IndexByte(nextA, '\n') < 0
	return hunk{before, after, edits, beforeIsAll && afterIsAll || atLongLine}
}

func (s *side) peek(skip int) []byte {
	from := s.at + int64(skip)
	return s.read(from, min(from+contextBytes, s.end))
}

// lines returns the whole lines within a window, and whether they are all that is left.
func (s *side) lines(window int64) (lines string, all bool) {
	if s.end-s.at <= window {
		return string(s.read(s.at, s.end)), true
	}
	data := s.read(s.at, s.at+window)
	return string(data[:bytes.LastIndexByte(data, '\n')+1]), false
}
