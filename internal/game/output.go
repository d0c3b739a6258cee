package game

import (
	"regexp"
	"strconv"
	"strings"

	"godot-mcp/gen/api"
)

const (
	longestMessage = 2000
	deepestStack   = 12
	// mostHeldLines is how far below a line like "ERROR: ..." its place may come.
	mostHeldLines = 100
)

var (
	headers = map[string]api.GameLogLevel{
		"ERROR": api.GameLogLevelError, "SCRIPT ERROR": api.GameLogLevelError, "SHADER ERROR": api.GameLogLevelError,
		"WARNING": api.GameLogLevelWarning,
	}
	placeLine     = regexp.MustCompile(`^ +at: .*?\((.*):(-?\d+)\)$`)
	backtraceLine = regexp.MustCompile(`^ *\S+ backtrace \(most recent call first\):$`)
	stackLine     = regexp.MustCompile(`^ +\[\d+\] (.*?\((.*):(-?\d+)\))$`)
)

// parser turns the lines that Godot prints into messages. An error is a header, any more lines of
// its text, its place, and then perhaps a stack. A header with no place is only the game's output.
type parser struct {
	emit func(*message)
	// held are a header and the lines after it, until its place comes.
	held []string
	// open is the last error, while a stack may yet follow.
	open *message
}

// message is one thing that was printed.
type message struct {
	level      api.GameLogLevel
	text, file string
	line       int
	stack      []string
}

func (p *parser) take(line string) {
	if p.open != nil && p.open.takeStack(line) {
		return
	}
	if p.open != nil {
		p.flush()
	}
	kind, _, _ := strings.Cut(line, ": ")
	switch {
	case headers[kind] != "":
		p.flush()
		p.held = []string{line}
	case p.held == nil:
		p.output(line)
	case placeLine.MatchString(line):
		kind, text, _ := strings.Cut(strings.Join(p.held, "\n"), ": ")
		place := placeLine.FindStringSubmatch(line)
		p.held, p.open = nil, &message{level: headers[kind], text: Clip(text, longestMessage), file: Clip(place[1], 300)}
		p.open.line, _ = strconv.Atoi(place[2])
	default:
		if p.held = append(p.held, line); len(p.held) > mostHeldLines {
			p.flush()
		}
	}
}

func (p *parser) output(line string) {
	p.emit(&message{level: api.GameLogLevelOutput, text: Clip(line, longestMessage)})
}

// flush gives up waiting for the rest of a message.
func (p *parser) flush() {
	if p.open != nil {
		p.emit(p.open)
	}
	for _, line := range p.held {
		p.output(line)
	}
	p.open, p.held = nil, nil
}

// takeStack reports whether the line belongs to a backtrace. The message is placed at the innermost
// of the project's own lines, which is the one to fix, and the probe's calls are left out.
func (m *message) takeStack(line string) bool {
	call := stackLine.FindStringSubmatch(line)
	if call == nil {
		return backtraceLine.MatchString(line)
	}
	if strings.HasPrefix(call[2], "res://") && len(m.stack) < deepestStack {
		m.stack = append(m.stack, Clip(call[1], 300))
		if !strings.HasPrefix(m.file, "res://") {
			m.file = Clip(call[2], 300)
			m.line, _ = strconv.Atoi(call[3])
		}
	}
	return true
}
