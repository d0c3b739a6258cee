package patch

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

var hunkHeader = regexp.MustCompile(`^@@ *-(\d{1,9})(?:,(\d{1,9}))? +\+(\d{1,9})(?:,(\d{1,9}))?`)

// span is one side of a hunk's header.
type span struct{ start, count int }

// hunk is a run of lines, each of which starts with a space, a minus or a plus.
type hunk struct {
	number int // from 1
	lines  []string
	// old is the lines that the file must have, without their first character.
	old      []string
	newCount int
	// The header, which is only a claim.
	numbered             bool
	statedOld, statedNew span
	// Whether that side ends in "\ No newline at end of file".
	oldUnterminated, newUnterminated bool
}

func (h *hunk) add(line string) {
	h.lines = append(h.lines, line)
	if line[0] != '+' {
		h.old, h.oldUnterminated = append(h.old, line[1:]), false
	}
	if line[0] != '-' {
		h.newCount, h.newUnterminated = h.newCount+1, false
	}
}

// lacks reports whether just this many more lines on each side would make the header's counts right.
func (h *hunk) lacks(count int) bool {
	return h.numbered && h.statedOld.count == len(h.old)+count && h.statedNew.count == h.newCount+count
}

type parser struct {
	hunks []*hunk
	open  *hunk
	// blanks counts empty lines not yet given to the open hunk. Inside it they are context that lost
	// its space, but at its end they may be mere spacing.
	blanks int
	// files holds the file that each kind of header has named.
	files map[string]string
}

func parse(diff string) ([]*hunk, error) {
	lines := strings.Split(plain(terminated(strings.TrimPrefix(diff, byteOrderMark))), "\n")
	from, to := unfenced(lines[:len(lines)-1])
	p := parser{files: map[string]string{}}
	for at := from; at < to; {
		used, err := p.read(lines[at:to])
		if err != nil {
			return nil, fault.At(err, "line %d of the diff", at+1)
		}
		at += used
	}
	p.closeHunk()
	if !slices.ContainsFunc(p.hunks, func(h *hunk) bool { return slices.ContainsFunc(h.lines, isChange) }) {
		return nil, fault.Invalid("the diff adds and removes no line").
			Next("After a line of @@, start each line with a space (context), - (removed) or + (added).")
	}
	return p.hunks, nil
}

// unfenced gives the range of lines inside a code fence, if one holds all of the diff.
func unfenced(lines []string) (from, to int) {
	isFence := func(line string) bool { return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") }
	isDiff := func(line string) bool { return isChange(line) || strings.HasPrefix(line, "@@") }
	opening := slices.IndexFunc(lines, isFence)
	if opening < 0 || slices.ContainsFunc(lines[:opening], isDiff) {
		return 0, len(lines)
	}
	for closing := len(lines) - 1; closing > opening && !isDiff(lines[closing]); closing-- {
		if isFence(lines[closing]) {
			return opening + 1, closing
		}
	}
	return opening + 1, len(lines)
}

func isChange(line string) bool { return hasPrefix(line, "+", "-") }

func hasPrefix(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}

// read takes the first of lines, or the first two, and says how many it took.
func (p *parser) read(lines []string) (int, error) {
	if used := p.fileHeader(lines); used > 0 {
		name, _, _ := strings.Cut(lines[used-1][len("+++ "):], "\t")
		if name == "/dev/null" && lines[used-1][0] == '+' {
			return 0, wholeFile()
		}
		return used, p.nameFile("+++", name)
	}
	switch line := lines[0]; {
	case line == "":
		p.blanks++
	case strings.HasPrefix(line, "@@"):
		p.openHunk(line)
	case line[0] == ' ' || isChange(line):
		if p.open == nil {
			p.openHunk("")
		}
		p.addBlanks()
		p.open.add(line)
	case strings.HasPrefix(line, `\ `) && p.open != nil && len(p.open.lines)+p.blanks > 0:
		p.addBlanks()
		side := p.open.lines[len(p.open.lines)-1][0]
		p.open.oldUnterminated = p.open.oldUnterminated || side != '+'
		p.open.newUnterminated = p.open.newUnterminated || side != '-'
	case hasPrefix(line, "diff ", "Index: ", "*** Update File: "):
		kind, name, _ := strings.Cut(line, " ")
		return 1, p.nameFile(kind, name)
	case hasPrefix(line, "deleted file mode ", "rename from ", "Binary files ", "GIT binary patch", "*** Add File: ", "*** Delete File: ", "*** Move to: "):
		return 0, wholeFile()
	case hasPrefix(line, "*** End "):
		p.closeHunk()
	case p.open != nil:
		return 0, fault.Invalid("%s starts with none of a space, - and +", quote(line, 0)).
			Next("Put a space in front of each context line, before its own indentation, and leave no line out of a hunk.")
	}
	return 1, nil
}

// fileHeader says how many of lines are a "---" and "+++" header. Inside a hunk they may instead
// remove a line that starts with "--" and add one that starts with "++".
func (p *parser) fileHeader(lines []string) int {
	starts := func(i int, prefix string) bool { return i < len(lines) && strings.HasPrefix(lines[i], prefix) }
	switch pair := starts(0, "--- ") && starts(1, "+++ "); {
	case pair && (p.open == nil || starts(2, "@@") && !p.open.lacks(p.blanks+1)):
		return 2
	case p.open == nil && (starts(0, "--- ") || starts(0, "+++ ")) && starts(1, "@@"):
		return 1
	}
	return 0
}

// nameFile lets a header come again for each hunk, as long as it names the same file.
func (p *parser) nameFile(kind, name string) error {
	p.closeHunk()
	if known, named := p.files[kind]; known != name && (named || len(p.hunks) > 0) {
		return fault.Invalid("the diff is for several files: %s starts another", quote(name, 0)).
			Next("Send each file's diff in a call of its own.")
	}
	p.files[kind] = name
	return nil
}

func wholeFile() error {
	return fault.Invalid("the diff creates, renames or deletes a file, or is binary").
		Next("A diff changes the lines of one file. Use %s, %s or %s.", contract.ToolFileCreate, contract.ToolFileMove, contract.ToolFileDelete)
}

func (p *parser) openHunk(header string) {
	p.closeHunk()
	p.open = &hunk{number: len(p.hunks) + 1}
	if fields := hunkHeader.FindStringSubmatch(header); fields != nil {
		p.open.numbered = true
		p.open.statedOld, p.open.statedNew = spanOf(fields[1], fields[2]), spanOf(fields[3], fields[4])
	}
}

// spanOf takes digits that hunkHeader has vouched for.
func spanOf(start, count string) span {
	s := span{count: 1}
	s.start, _ = strconv.Atoi(start)
	if count != "" {
		s.count, _ = strconv.Atoi(count)
	}
	return s
}

func (p *parser) addBlanks() {
	for ; p.blanks > 0; p.blanks-- {
		p.open.add(" ")
	}
}

func (p *parser) closeHunk() {
	if h := p.open; h != nil {
		if missing := h.statedOld.count - len(h.old); missing <= p.blanks && h.lacks(missing) {
			p.blanks = missing
			p.addBlanks()
		}
		if len(h.lines) > 0 {
			p.hunks = append(p.hunks, h)
		}
	}
	p.open, p.blanks = nil, 0
}
