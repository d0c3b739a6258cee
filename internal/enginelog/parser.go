// Package enginelog reads what Godot prints as messages, and places each error in the project.
package enginelog

import (
	"regexp"
	"strconv"
	"strings"
)

const (
	longestMessage = 2000
	deepestStack   = 12
	// mostHeldLines is how far below a line like "ERROR: ..." its place may come.
	mostHeldLines = 100
)

// Level says what kind of message one is.
type Level string

// The levels. Output is whatever is neither an error nor a warning.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Output  Level = "output"
)

var (
	headers = map[string]Level{
		"ERROR": Error, "SCRIPT ERROR": Error, "SHADER ERROR": Error,
		"WARNING": Warning,
	}
	placeLine     = regexp.MustCompile(`^ +at: .*?\((.*):(-?\d+)\)$`)
	backtraceLine = regexp.MustCompile(`^ *\S+ backtrace \(most recent call first\):$`)
	stackLine     = regexp.MustCompile(`^ +\[\d+\] (.*?\((.*):(-?\d+)\))$`)
)

// Parser turns the lines that Godot prints into messages. An error is a header, any more lines of
// its text, its place, and then perhaps a stack. A header with no place is only the game's output.
type Parser struct {
	Emit func(*Message)
	// held are a header and the lines after it, until its place comes.
	held []string
	// open is the last error, while a stack may yet follow.
	open *Message
}

// Message is one thing that was printed.
type Message struct {
	Level      Level
	Text, File string
	Line       int
	Stack      []string
}

// Take reads one line, which has no end.
func (p *Parser) Take(line string) {
	if p.open != nil && p.open.TakeStack(line) {
		return
	}
	if p.open != nil {
		p.Flush()
	}
	kind, _, _ := strings.Cut(line, ": ")
	switch {
	case headers[kind] != "":
		p.Flush()
		p.held = []string{line}
	case p.held == nil:
		p.Output(line)
	case placeLine.MatchString(line):
		kind, text, _ := strings.Cut(strings.Join(p.held, "\n"), ": ")
		place := placeLine.FindStringSubmatch(line)
		p.held, p.open = nil, &Message{Level: headers[kind], Text: Clip(text, longestMessage), File: Clip(place[1], 300)}
		p.open.Line, _ = strconv.Atoi(place[2])
	default:
		if p.held = append(p.held, line); len(p.held) > mostHeldLines {
			p.Flush()
		}
	}
}

// Output passes a line on as plain output, ahead of any message that is still open.
func (p *Parser) Output(line string) {
	p.Emit(&Message{Level: Output, Text: Clip(line, longestMessage)})
}

// Flush gives up waiting for the rest of a message.
func (p *Parser) Flush() {
	if p.open != nil {
		p.Emit(p.open)
	}
	for _, line := range p.held {
		p.Output(line)
	}
	p.open, p.held = nil, nil
}

// TakeStack reports whether the line belongs to a backtrace. The message is placed at the innermost
// of the project's own lines, which is the one to fix, and the probe's calls are left out.
func (m *Message) TakeStack(line string) bool {
	call := stackLine.FindStringSubmatch(line)
	if call == nil {
		return backtraceLine.MatchString(line)
	}
	if strings.HasPrefix(call[2], "res://") && len(m.Stack) < deepestStack {
		m.Stack = append(m.Stack, Clip(call[1], 300))
		if !strings.HasPrefix(m.File, "res://") {
			m.File = Clip(call[2], 300)
			m.Line, _ = strconv.Atoi(call[3])
		}
	}
	return true
}

// Clip cuts a text to about that many bytes.
func Clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}
