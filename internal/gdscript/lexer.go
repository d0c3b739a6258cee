package gdscript

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lexer gives the parser one token at a time. It cannot run ahead, because only the parser knows
// where line breaks count: not in brackets, but again in a lambda inside them.
type lexer struct {
	file *File
	src  string
	at   int
	// last is the kind of the token before, or tNewline after a line break that was passed over.
	last kind
	// literal is the latest tString.
	literal *String
	// brackets are the offsets of those still open.
	brackets []int
	// complain is about what lies between tokens, and reject about a token that is given all the same.
	complain, reject func(offset int, message, hint string)

	layout
}

func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.src) {
		return l.src[l.at+ahead]
	}
	return 0
}

func (l *lexer) scan() token {
	for {
		if tok, ok := l.scanLayout(); ok {
			l.last = tok.kind
			return tok
		}
		start := l.at
		if kind, ok := l.scanText(); ok {
			l.last = kind
			return token{Span{start, l.at}, kind}
		}
	}
}

// scanText reads the token that starts here. After a complaint it may have none to give.
func (l *lexer) scanText() (kind, bool) {
	c, next := l.src[l.at], l.peek(1)
	switch {
	case isQuote(next) && (c == 'r' || c == '&' || c == '^'), isQuote(c):
		return tString, l.scanString()
	case isDigit(c), isDigit(next) && (c == '.' || (c == '-' || c == '+') && !l.last.endsOperand()):
		return l.scanNumber(), true
	case l.atWord():
		return l.scanWord(), true
	case c == '@':
		l.scanAnnotation()
		return tAnnotation, true
	}
	for _, s := range spellings[c] {
		if len(s.text) == 1 || strings.HasPrefix(l.src[l.at:], s.text) {
			l.at += len(s.text)
			return s.kind, s.kind > tCloseBrace || l.matchBracket(c)
		}
	}
	r, size := utf8.DecodeRuneInString(l.src[l.at:])
	l.complain(l.at, fmt.Sprintf("The character %q (%U) cannot be used outside a string or a comment.", r, r), "")
	l.at += size
	return 0, false
}

func (l *lexer) scanWord() kind {
	start := l.at
	l.skipWord()
	word := l.src[start:l.at]
	for _, s := range spellings[word[0]] {
		if s.text == word {
			return s.kind
		}
	}
	return tName
}

func (l *lexer) scanAnnotation() {
	l.at++
	if isQuote(l.peek(0)) {
		l.reject(l.at-1, `Expected the name of an annotation after "@".`, `Godot 4 writes a NodePath as ^"path".`)
	} else if !l.atWord() {
		l.reject(l.at-1, `Expected the name of an annotation after "@".`, "")
	}
	l.skipWord()
}

// matchBracket tracks the bracket just read, and tells whether it may stand here.
func (l *lexer) matchBracket(c byte) bool {
	at := l.at - 1
	if c == '(' || c == '[' || c == '{' {
		l.brackets = append(l.brackets, at)
		return true
	}
	if len(l.brackets) == 0 {
		l.complain(at, fmt.Sprintf(`"%c" closes nothing.`, c), "")
		return false
	}
	opened := l.brackets[len(l.brackets)-1]
	l.brackets = l.brackets[:len(l.brackets)-1]
	if open := l.src[opened]; open == '(' && c == ')' || open == '[' && c == ']' || open == '{' && c == '}' {
		return true
	}
	l.complain(at, fmt.Sprintf(`"%c" cannot close the "%c" of line %d.`, c, l.src[opened], l.file.Line(opened)), "")
	return true
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }
func isDigit(c byte) bool { return c-'0' < 10 }

var isWordByte = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = c == '_' || isDigit(c) || (c|0x20)-'a' < 26
	}
	return table
}()

// Names follow Unicode's XID classes. A character that Go's tables do not know yet passes, since
// Godot's may be newer.
var (
	wordStarts = []*unicode.RangeTable{unicode.L, unicode.Nl, unicode.Other_ID_Start, unicode.Cn}
	wordParts  = append([]*unicode.RangeTable{
		unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue, unicode.Join_Control,
		{R16: []unicode.Range16{{Lo: '・', Hi: '・', Stride: 1}, {Lo: '･', Hi: '･', Stride: 1}}},
	}, wordStarts...)
)

func (l *lexer) atWord() bool {
	if c := l.peek(0); c < utf8.RuneSelf {
		return isWordByte[c] && !isDigit(c)
	}
	r, _ := utf8.DecodeRuneInString(l.src[l.at:])
	return unicode.In(r, wordStarts...)
}

func (l *lexer) skipWord() {
	for {
		src, at := l.src, l.at
		for at < len(src) && isWordByte[src[at]] {
			at++
		}
		l.at = at
		if l.peek(0) < utf8.RuneSelf {
			return
		}
		r, size := utf8.DecodeRuneInString(src[at:])
		if !unicode.In(r, wordParts...) {
			return
		}
		l.at += size
	}
}
