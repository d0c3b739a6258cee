package gdscript

import "strings"

const tabWidth = 4

// level is one depth of indentation. The outermost has no width.
type level struct {
	width int
	outer *level
}

// layout is the part of the lexer that turns white space into tokens.
type layout struct {
	// joinLines is set by the parser while line breaks and indentation mean nothing.
	joinLines bool
	// newLine says that a tNewline was given, and the next line's indentation is still to be read.
	newLine bool
	// openEnded is for a last line that is continued and one character long: Godot adds no break to it.
	openEnded bool
	// pending counts the tIndent, or if negative the tDedent, still to be given.
	pending    int
	level      *level
	indentByte byte
}

// scanLayout passes over white space and comments, and returns the token that they make, if any.
func (l *lexer) scanLayout() (token, bool) {
	if l.newLine {
		l.newLine = false
		l.readIndentation()
	}
	if l.pending > 0 {
		l.pending--
		return l.mark(tIndent), true
	}
	if l.pending < 0 {
		l.pending++
		return l.mark(tDedent), true
	}
	for l.at < len(l.src) {
		switch l.src[l.at] {
		case ' ', '\t':
			l.at++
		case '\r':
			l.skipCarriageReturn()
		case '#':
			l.skipComment()
		case '\\':
			l.continueLine()
		case '\n':
			if !l.joinLines {
				l.newLine = true
				return l.mark(tNewline), true
			}
			l.at++
			l.last = tNewline
		default:
			return token{}, false
		}
	}
	if !l.joinLines && !l.openEnded && !l.last.isLayout() && l.last != tEOF {
		l.newLine = true
		return l.mark(tNewline), true
	}
	return l.mark(tEOF), true
}

func (l *lexer) mark(k kind) token { return token{Span{l.at, l.at}, k} }

func (l *lexer) skipCarriageReturn() {
	if l.peek(1) != '\n' {
		l.complain(l.at, "A carriage return must be followed by a line feed.", "")
	}
	l.at++
}

func (l *lexer) skipComment() {
	text, _, _ := strings.Cut(l.src[l.at:], "\n")
	// Recovery may read a stretch twice.
	if comments := l.file.Comments; len(comments) == 0 || comments[len(comments)-1].End <= l.at {
		l.file.Comments = append(comments, Span{l.at, l.at + len(strings.TrimSuffix(text, "\r"))})
	}
	l.at += len(text)
}

func (l *lexer) continueLine() {
	l.at++
	if rest := l.src[l.at:]; strings.HasPrefix(rest, "\n") || strings.HasPrefix(rest, "\r\n") {
		l.skipBlankLines()
		l.openEnded = l.at == len(l.src)-1
	} else {
		l.complain(l.at-1, `Nothing may follow "\" on its line.`, "")
	}
}

// skipBlankLines moves to the next code, and returns the white space before it on its line.
func (l *lexer) skipBlankLines() string {
	start := l.at
	for l.at < len(l.src) {
		switch l.src[l.at] {
		case ' ', '\t':
			l.at++
		case '\r':
			l.skipCarriageReturn()
		case '#':
			l.skipComment()
		case '\n':
			l.at++
			start = l.at
		default:
			return l.src[start:l.at]
		}
	}
	return ""
}

func indentWidth(indentation string) (width int) {
	for i := range len(indentation) {
		if indentation[i] == '\t' {
			width += tabWidth
		} else {
			width++
		}
	}
	return width
}

func (l *lexer) readIndentation() {
	indentation := l.skipBlankLines()
	width := indentWidth(indentation)
	if width > 0 {
		l.checkIndentBytes(indentation, width)
	}
	if width > l.level.width {
		l.level = &level{width, l.level}
		l.pending++
		return
	}
	// A line that falls between two levels stays in the inner one, which spares further errors.
	for width < l.level.width && width <= l.level.outer.width {
		l.level = l.level.outer
		l.pending--
	}
	if width != l.level.width {
		l.complain(l.at, "The indentation matches no enclosing block.", "")
		l.level = &level{width, l.level.outer}
	}
}

func (l *lexer) checkIndentBytes(indentation string, width int) {
	if l.indentByte == 0 {
		l.indentByte = indentation[0]
	}
	switch {
	case width != len(indentation) && width != len(indentation)*tabWidth:
		l.complain(l.at, "The indentation mixes tabs and spaces.", "")
	case indentation[0] != l.indentByte && l.indentByte == '\t':
		l.complain(l.at, "The indentation is of spaces, but earlier lines use tabs.", "")
	case indentation[0] != l.indentByte:
		l.complain(l.at, "The indentation is of tabs, but earlier lines use spaces.", "")
	}
}
