package game

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"godot-mcp/internal/enginelog"
)

const (
	// logBytes is roughly what a log holds before it drops its older half.
	logBytes    = 16 << 20
	recordBytes = 150
	longestLine = 64 << 10
	unstamped   = -1
)

// log takes all that a game prints.
type log struct {
	token []byte

	mu      sync.Mutex
	partial []byte
	parser  enginelog.Parser
	records []record
	bytes   int
	// printed counts the messages so far, and is the cursor of the next.
	printed, errors int
	// fresh has the errors that no result has reported yet, which a flood of output cannot push out.
	fresh folder

	mark, frame int
	// marked is closed and replaced at each mark, and nil once the game has ended.
	marked chan struct{}

	// crash is what Godot's crash handler has printed, and aborted whether the server caused that.
	crash   *enginelog.Message
	aborted bool
}

// record is a message and its immediate repeats.
type record struct {
	*enginelog.Message
	at, count, frame int
}

func newLog(token string) *log {
	l := &log{token: []byte(token), marked: make(chan struct{})}
	l.parser.Emit = l.add
	return l
}

func (l *log) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range bytes.Lines(data) {
		l.partial = append(l.partial, line...)
		if line[len(line)-1] == '\n' {
			l.take(bytes.TrimRight(l.partial, "\r\n"))
			l.partial = l.partial[:0]
		} else if len(l.partial) > longestLine {
			// The start is all that will be shown, and the end may be a mark.
			l.partial = slices.Delete(l.partial, longestLine/2, len(l.partial)-100)
		}
	}
	return len(data), nil
}

func (l *log) take(raw []byte) {
	text, mark, isMark := bytes.Cut(raw, l.token)
	switch line := strings.ToValidUTF8(string(text), "\uFFFD"); {
	case isMark && line == "":
	case l.crash != nil:
		if !l.crash.TakeStack(line) && !l.aborted {
			l.parser.Output(line)
		}
	case strings.HasPrefix(line, "handle_crash: "):
		l.parser.Flush()
		l.crash = &enginelog.Message{Level: enginelog.Error, Text: strings.TrimPrefix(line, "handle_crash: ")}
	default:
		l.parser.Take(line)
	}
	if !isMark || l.marked == nil {
		return
	}
	l.parser.Flush()
	_, _ = fmt.Sscan(string(mark), &l.mark, &l.frame)
	for i := len(l.records) - 1; i >= 0 && l.records[i].frame == unstamped; i-- {
		l.records[i].frame = l.frame
	}
	l.fresh.stamp(l.frame)
	close(l.marked)
	l.marked = make(chan struct{})
}

func (l *log) add(m *enginelog.Message) {
	// Xvfb causes this one at every start, and no change to the game would help.
	if m.Level == enginelog.Warning && strings.HasPrefix(m.Text, "Could not set V-Sync mode") {
		return
	}
	next := record{Message: m, at: l.printed, count: 1, frame: unstamped}
	l.printed++
	if m.Level == enginelog.Error {
		l.errors++
		l.fresh.add(next, errorChars)
	}
	// Only within a frame, so that a message after a cursor keeps its own frame.
	if last := len(l.records) - 1; last >= 0 && l.records[last].frame == unstamped && keyOf(l.records[last].Message) == keyOf(m) {
		l.records[last].count++
		return
	}
	l.records = append(l.records, next)
	if l.bytes += next.weight(); l.bytes > logBytes {
		dropped := 0
		for ; l.bytes > logBytes/2; dropped++ {
			l.bytes -= l.records[dropped].weight()
		}
		l.records = slices.Delete(l.records, 0, dropped)
	}
}

func (r record) weight() int { return recordBytes*(1+len(r.Stack)) + len(r.Text) }

// await returns when all that was printed before a mark has been read.
func (l *log) await(mark int) {
	// The mark is in the pipe already, unless the game has redirected its output.
	var giveUp <-chan time.Time
	for {
		l.mu.Lock()
		reached, marked := l.mark >= mark, l.marked
		l.mu.Unlock()
		if reached || marked == nil {
			return
		}
		if giveUp == nil {
			giveUp = time.After(grace)
		}
		select {
		case <-marked:
		case <-giveUp:
			return
		}
	}
}

// close takes the rest of the output of a game that has ended.
func (l *log) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.partial) > 0 {
		l.take(l.partial)
	}
	l.parser.Flush()
	if l.crash != nil && !l.aborted {
		l.add(l.crash)
	}
	close(l.marked)
	l.partial, l.marked = nil, nil
}

// note adds an error of the server's own, at the place where the game was aborted.
func (l *log) note(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m := enginelog.Message{}
	if l.crash != nil {
		m = *l.crash
	}
	m.Level, m.Text = enginelog.Error, text
	l.add(&m)
}

func (l *log) expectAbort() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.aborted = true
}

func (l *log) crashed() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.crash != nil
}

func (l *log) crashStack() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.crash == nil {
		return nil
	}
	return slices.Clone(l.crash.Stack)
}

func (l *log) lastFrame() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.frame
}

func (l *log) errorCount() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.errors
}
