package enginelog

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

const longestLine = 4 * longestMessage

var (
	terminalCode = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)
	exitNoise    = regexp.MustCompile(`(leaked|still in use) at exit|were leaked|^Pages in use exist at exit`)
)

// Writer parses a process's output as it comes, in bounded memory and without its colours.
type Writer struct {
	parser Parser
	line   []byte
}

// NewWriter passes each message to emit. Flush must follow the last write.
func NewWriter(emit func(*Message)) *Writer { return &Writer{parser: Parser{Emit: emit}} }

func (w *Writer) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		w.line = append(w.line, part[:min(len(part), longestLine-len(w.line))]...)
		if part[len(part)-1] == '\n' {
			w.endLine()
		}
	}
	return len(data), nil
}

func (w *Writer) endLine() {
	w.parser.Take(strings.ToValidUTF8(strings.TrimRight(terminalCode.ReplaceAllString(string(w.line), ""), "\r\n"), "\uFFFD"))
	w.line = w.line[:0]
}

// Flush emits what is left.
func (w *Writer) Flush() {
	if len(w.line) > 0 {
		w.endLine()
	}
	w.parser.Flush()
}

// InProject reports whether the message has a place in one of the project's files.
func (m *Message) InProject() bool { return strings.HasPrefix(m.File, "res://") }

// IsCompileError reports whether it tells why a script does not load.
func (m *Message) IsCompileError() bool {
	return m.Level == Error && (strings.HasPrefix(m.Text, "Parse Error: ") || strings.HasPrefix(m.Text, "Compile Error: "))
}

// IsExitNoise reports whether it only tells of memory that Godot had not freed as it ended.
func (m *Message) IsExitNoise() bool { return exitNoise.MatchString(m.Text) }

// String gives the text, after its place if that is in the project.
func (m *Message) String() string {
	if m.InProject() {
		return fmt.Sprintf("%s:%d: %s", m.File, m.Line, strings.TrimSpace(m.Text))
	}
	return strings.TrimSpace(m.Text)
}
