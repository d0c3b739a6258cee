package gdscript

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// scanString reads a literal into l.literal, and tells whether it is closed.
func (l *lexer) scanString() bool {
	literal := &String{Span: Span{Start: l.at}}
	switch l.src[l.at] {
	case 'r':
		literal.Raw = true
	case '&':
		literal.Kind = StringName
	case '^':
		literal.Kind = NodePath
	}
	if !isQuote(l.src[l.at]) {
		l.at++
	}
	delimiter := l.src[l.at : l.at+1]
	if l.peek(1) == delimiter[0] && l.peek(2) == delimiter[0] {
		delimiter = l.src[l.at : l.at+3]
	}
	l.at += len(delimiter)
	literal.Content.Start = l.at

	escapes := false
	for ; l.at < len(l.src); l.at++ {
		switch c := l.src[l.at]; {
		case c == '\\':
			escapes = !literal.Raw
			if next := l.peek(1); next == '\\' || next == delimiter[0] {
				l.at++
			}
		case c == 0xE2:
			l.checkDirectionMark()
		case c == delimiter[0] && strings.HasPrefix(l.src[l.at:], delimiter):
			literal.Content.End = l.at
			literal.Value = l.src[literal.Content.Start:l.at]
			if escapes {
				literal.Value = l.unescape(literal.Content)
			}
			l.at += len(delimiter)
			literal.End = l.at
			l.literal = literal
			return true
		}
	}
	l.complain(literal.Start, "The string is never closed.", "")
	return false
}

func (l *lexer) checkDirectionMark() {
	r, _ := utf8.DecodeRuneInString(l.src[l.at:])
	if r == 0x200E || r == 0x200F || r >= 0x202A && r <= 0x202E || r >= 0x2066 && r <= 0x2069 {
		l.reject(l.at, "The string holds an invisible mark of text direction.", fmt.Sprintf(`Write it as \u%04x.`, r))
	}
}

func (l *lexer) unescape(content Span) string {
	var value strings.Builder
	rest := l.src[content.Start:content.End]
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		value.WriteString(plain)
		if !found {
			return value.String()
		}
		text, size := decodeEscape(escape)
		if size == 0 {
			l.reject(content.End-len(escape)-1, "The string holds an invalid escape.",
				`Write a backslash as \\, or use a raw string: r"text".`)
			return value.String()
		}
		value.WriteString(text)
		rest = escape[size:]
	}
}

// decodeEscape reads what follows a backslash. Its size is 0 if that is no escape.
func decodeEscape(escape string) (text string, size int) {
	const letters, meanings = `abfnrtv'"\`, "\a\b\f\n\r\t\v'\"\\"
	if i := strings.IndexByte(letters, escape[0]); i >= 0 {
		return meanings[i : i+1], 1
	}
	switch {
	case escape[0] == '\n':
		return "", 1
	case strings.HasPrefix(escape, "\r\n"):
		return "", 2
	case escape[0] == '\r':
		return `\`, 1
	}
	r, size := codePoint(escape)
	if !utf16.IsSurrogate(r) {
		return string(r), size
	}
	second, isEscape := strings.CutPrefix(escape[size:], `\`)
	trail, trailSize := codePoint(second)
	if r = utf16.DecodeRune(r, trail); !isEscape || r == utf8.RuneError {
		return "", 0
	}
	return string(r), size + 1 + trailSize
}

// codePoint reads uXXXX or UXXXXXX.
func codePoint(escape string) (r rune, size int) {
	if strings.HasPrefix(escape, "u") {
		size = len("uXXXX")
	} else if strings.HasPrefix(escape, "U") {
		size = len("UXXXXXX")
	}
	if size == 0 || len(escape) < size {
		return 0, 0
	}
	number, err := strconv.ParseUint(escape[1:size], 16, 24)
	if err != nil {
		return 0, 0
	}
	return rune(number), size
}
