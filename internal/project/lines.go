package project

import (
	"bufio"
	"io"
	"iter"
	"strings"
)

const (
	longestLine   = 1 << 20
	byteOrderMark = "\ufeff"
)

// lines yields a file's lines until the caller has what it needs, so a file that is huge, or damaged
// further down, still gives its header. A file that cannot be read has none.
func (r *Root) lines(p Path) iter.Seq[string] {
	return func(yield func(string) bool) {
		if file, err := r.Stream(p); err == nil {
			defer file.Close()
			linesOf(file)(yield)
		}
	}
}

func linesOf(text io.Reader) iter.Seq[string] {
	return func(yield func(string) bool) {
		scanner := bufio.NewScanner(text)
		scanner.Buffer(make([]byte, 512), longestLine)
		for scanner.Scan() {
			if !yieldLine(scanner.Text(), yield) {
				return
			}
		}
	}
}

// yieldLine trims a line, and leaves out a blank one or a comment.
func yieldLine(line string, yield func(string) bool) bool {
	line = strings.TrimSpace(strings.TrimPrefix(line, byteOrderMark))
	return line == "" || line[0] == ';' || yield(line)
}

func (r *Root) setting(p Path, section, key string) string {
	return settingIn(r.lines(p), section, key)
}

// settingIn returns the text of a one-line value, or "". The section "" precedes the first header.
func settingIn(lines iter.Seq[string], section, key string) string {
	inside := section == ""
	for line := range lines {
		if line[0] == '[' && line[len(line)-1] == ']' {
			inside = line[1:len(line)-1] == section
		} else if name, value, _ := strings.Cut(line, "="); inside && strings.TrimSpace(name) == key {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
