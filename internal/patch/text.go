// Package patch changes text by a whole replacement, line edits or a unified diff. A change is about
// what the lines say: the file keeps its BOM, the end of each line, and its lack of a final newline.
package patch

import (
	"bytes"
	"strings"
)

const byteOrderMark = "\ufeff"

// Text is a file's content, seen as lines.
type Text struct {
	BOM bool
	// Body is all that follows the BOM.
	Body []byte
}

// Of looks at data without copying it.
func Of(data []byte) Text {
	body, bom := bytes.CutPrefix(data, []byte(byteOrderMark))
	return Text{BOM: bom, Body: body}
}

// Lines counts the lines. A final newline ends the last one, and starts no other.
func (t Text) Lines() int {
	count := bytes.Count(t.Body, []byte{'\n'})
	if t.Unterminated() {
		count++
	}
	return count
}

// Unterminated reports whether the last line lacks a newline.
func (t Text) Unterminated() bool { return len(t.Body) > 0 && t.Body[len(t.Body)-1] != '\n' }

// Ends says how the lines of a text end.
type Ends int

// A text with no newline at all counts as LF.
const (
	LF Ends = iota
	CRLF
	Mixed
)

// Ends looks at every line.
func (t Text) Ends() Ends {
	if bytes.IndexByte(t.Body, '\r') < 0 {
		return LF
	}
	switch crlf := bytes.Count(t.Body, []byte("\r\n")); {
	case crlf == 0:
		return LF
	case crlf == bytes.Count(t.Body, []byte{'\n'}) && !bytes.Contains(t.Body, []byte("\r\r\n")):
		return CRLF
	}
	return Mixed
}

// Skip returns what follows the first count lines of body.
func Skip(body []byte, count int) []byte {
	// Counting is vectorised, and many times faster than finding each newline.
	const stride = 1024
	for count > 0 && len(body) > stride {
		passed := bytes.Count(body[:stride], []byte{'\n'})
		if passed >= count {
			break
		}
		body, count = body[stride:], count-passed
	}
	for ; count > 0 && len(body) > 0; count-- {
		_, _, body = cutLine(body)
	}
	return body
}

// cutLine splits off the first line. Its end takes every CR before the LF, as a file that was
// converted twice has two.
func cutLine(body []byte) (line, end, rest []byte) {
	newline := bytes.IndexByte(body, '\n')
	if newline < 0 {
		return body, nil, nil
	}
	length := newline
	for length > 0 && body[length-1] == '\r' {
		length--
	}
	return body[:length], body[length : newline+1], body[newline+1:]
}

// lastEnd returns the last line end in body, or nothing.
func lastEnd(body []byte) []byte {
	through := body[:bytes.LastIndexByte(body, '\n')+1]
	if len(through) == 0 {
		return nil
	}
	return through[len(bytes.TrimRight(through[:len(through)-1], "\r")):]
}

// plain gives every line of text an LF for its end.
func plain(text string) string {
	if !strings.Contains(text, "\r\n") {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for line := range strings.Lines(text) {
		if content, ended := strings.CutSuffix(line, "\n"); ended {
			out.WriteString(strings.TrimRight(content, "\r"))
			line = "\n"
		}
		out.WriteString(line)
	}
	return out.String()
}
