package patch

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

const (
	longestQuote = 160
	// A line that a hunk has more often than this says little about where the hunk belongs.
	mostRepeats = 4
)

func ambiguity(h *hunk, found matches) error {
	var lines []string
	for _, line := range found.first {
		lines = append(lines, strconv.Itoa(line+1))
	}
	if found.count > len(lines) {
		lines = append(lines, "...")
	}
	return fault.Invalid("hunk %d matches in %d places, at lines %s", h.number, found.count, strings.Join(lines, ", ")).
		Next("Add context lines until only one place has them, or use line edits.")
}

func (t Text) mismatch(h *hunk) error {
	advice := fmt.Sprintf("Copy the context and the removed lines exactly from %s.", contract.ToolFileGet)
	var changed []string
	for _, line := range h.lines {
		if line[0] != '-' {
			changed = append(changed, line[1:])
		}
	}
	if found := search(t.Body, [][]string{changed})[0]; found.count == 1 && len(changed) > 1 {
		advice = fmt.Sprintf("The file has the hunk's result at line %d, so it may be applied already. %s", found.first[0]+1, advice)
	}
	return fault.Invalid("hunk %d matches nowhere: %s", h.number, t.nearestMiss(h.old)).Next("%s", advice)
}

// nearestMiss names the first difference at the place where the most lines agree.
func (t Text) nearestMiss(want []string) string {
	place, ok := t.likeliestPlace(want)
	switch {
	case !ok:
		return "the file has none of its lines, such as " + quote(want[0], 0)
	case place < 0:
		return fmt.Sprintf("it fits best at the start of the file, which has no %s before it", quote(want[0], 0))
	}
	rest := Skip(t.Body, place)
	for i, wanted := range want {
		if len(rest) == 0 {
			return fmt.Sprintf("it fits best at line %d, but the file ends before %s", place+1, quote(wanted, 0))
		}
		var line []byte
		if line, _, rest = cutLine(rest); string(line) != wanted {
			return fmt.Sprintf("it fits best at line %d, but line %d %s", place+1, place+i+1, contrast(string(line), wanted))
		}
	}
	panic("patch: a hunk that was not found matches")
}

// likeliestPlace lets each line of the file vote for the places that would explain it.
func (t Text) likeliestPlace(want []string) (place int, ok bool) {
	offsets := map[string][]int{}
	for i, line := range want {
		if line = strings.TrimSpace(line); line != "" && len(offsets[line]) < mostRepeats {
			offsets[line] = append(offsets[line], i)
		}
	}
	// Only the last len(want) places can still get a vote, so the tally is a ring.
	tally, most, number := make([]int, len(want)), 0, 0
	for line := range bytes.Lines(t.Body) {
		tally[number%len(want)] = 0
		for _, offset := range offsets[string(bytes.TrimSpace(line))] {
			votes := &tally[(number-offset+len(want))%len(want)]
			if *votes++; *votes > most {
				place, most = number-offset, *votes
			}
		}
		number++
	}
	return place, most > 0
}

func contrast(has, want string) string {
	same := 0
	for same < min(len(has), len(want)) && has[same] == want[same] {
		same++
	}
	text := fmt.Sprintf("is %s where the hunk has %s", quote(has, same), quote(want, same))
	switch {
	case strings.TrimSpace(has) != strings.TrimSpace(want):
		return text
	case strings.TrimRight(has, " \t") == strings.TrimRight(want, " \t"):
		return text + ": they differ only in trailing white space"
	case has[0] == '\t' && want[0] == ' ':
		return text + ": the file indents with tabs, and the hunk with spaces"
	case has[0] == ' ' && want[0] == '\t':
		return text + ": the file indents with spaces, and the hunk with tabs"
	}
	return text + ": they differ only in indentation"
}

// quote shows a line, or of a long one the part around an offset.
func quote(line string, around int) string {
	if len(line) <= longestQuote {
		return strconv.Quote(line)
	}
	boundary := func(at int) int {
		for at > 0 && at < len(line) && !utf8.RuneStart(line[at]) {
			at--
		}
		return at
	}
	from := boundary(max(0, around-longestQuote/2))
	to := boundary(min(len(line), from+longestQuote))
	text := strconv.Quote(line[from:to])
	if from > 0 {
		text = "..." + text
	}
	if to < len(line) {
		text += "..."
	}
	return text
}
