package variant

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// SyntaxError is text that Godot would not read as a value.
type SyntaxError struct {
	// Offset is the length of the source when the text ends too soon.
	Offset  int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s at offset %d", e.Message, e.Offset) }

// scanner reads tokens. It keeps its first error and then stands at the end, which ends every loop.
type scanner struct {
	src string
	at  int
	err *SyntaxError
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = &SyntaxError{Offset: s.at, Message: fmt.Sprintf(format, args...)}
	}
	s.at = len(s.src)
}

func (s *scanner) expected(what string) {
	if s.at == len(s.src) {
		s.fail("expected %s, but the text ends", what)
		return
	}
	found, _ := utf8.DecodeRuneInString(s.src[s.at:])
	s.fail("expected %s, but found %q", what, found)
}

// SkipSpace gives the offset of the next token, past white space and comments.
func SkipSpace(src string, at int) int {
	for at < len(src) {
		switch c := src[at]; {
		case c == ';':
			length := strings.IndexByte(src[at:], '\n')
			if length < 0 {
				return len(src)
			}
			at += length
		case c > ' ' || c == 0:
			return at
		}
		at++
	}
	return at
}

// SkipIdentifier gives the end of the identifier at the offset, or the offset if there is none.
func SkipIdentifier(src string, at int) int {
	if at < len(src) && isDigit(src[at]) {
		return at
	}
	for at < len(src) && (isLetter(src[at]) || isDigit(src[at])) {
		at++
	}
	return at
}

// IsIdentifier reports whether text is ASCII letters, digits and _, with no digit first.
func IsIdentifier(text string) bool { return text != "" && SkipIdentifier(text, 0) == len(text) }

func isDigit(c byte) bool { return c-'0' < 10 }

func isLetter(c byte) bool { return (c|' ')-'a' < 26 || c == '_' }

func skipDigits(src string, at int) int {
	for at < len(src) && isDigit(src[at]) {
		at++
	}
	return at
}

// peek moves to the next token and gives its first byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.at < len(s.src) && s.src[s.at] > ' ' && s.src[s.at] != ';' {
		return s.src[s.at]
	}
	if s.at = SkipSpace(s.src, s.at); s.at == len(s.src) {
		return 0
	}
	return s.src[s.at]
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) expect(c byte) {
	if !s.accept(c) {
		s.expected(strconv.QuoteRune(rune(c)))
	}
}

// more steps to the next item of a list, or past its closer. A comma may follow the last item.
func (s *scanner) more(first bool, closer byte) bool {
	if !first && s.peek() != closer && !s.accept(',') {
		s.expected(fmt.Sprintf("',' or %q", closer))
	}
	return s.err == nil && !s.accept(closer)
}

func (s *scanner) identifier() string {
	s.peek()
	start := s.at
	if s.at = SkipIdentifier(s.src, start); s.at == start {
		s.expected("a name")
		return ""
	}
	return s.src[start:s.at]
}

// quoted gives what stands between the quotes of a string, still escaped.
func (s *scanner) quoted() string {
	if !s.accept('"') {
		s.expected("a string")
		return ""
	}
	start, quote := s.at, -1
	for {
		if quote < s.at {
			length := strings.IndexByte(s.src[s.at:], '"')
			if length < 0 {
				s.at = len(s.src)
				s.expected("the quote that closes a string")
				return ""
			}
			quote = s.at + length
		}
		plain := strings.IndexByte(s.src[s.at:quote], '\\')
		if plain < 0 {
			break
		}
		s.at += plain
		_, size := escapeAt(s.src[s.at:])
		if size == 0 {
			s.fail("a string has a Unicode escape that is not a character")
			return ""
		}
		s.at += size
	}
	body := s.src[start:quote]
	if nul := strings.IndexByte(body, 0); nul >= 0 {
		s.at = start + nul
		s.fail("a string holds a NUL character")
	} else {
		s.at = quote + 1
	}
	return body
}

// numeral is the text of a number.
type numeral struct {
	text  string
	whole bool
}

// The last but one is how Godot 4.6 itself writes a negative infinity outside a constructor.
var nonFinite = []string{"inf", "-inf", "nan", "inf_neg.0", "inf_neg"}

func (s *scanner) number() numeral {
	s.peek()
	src, start := s.src, s.at
	first := start
	if first < len(src) && src[first] == '-' {
		first++
	}
	end := skipDigits(src, first)
	if end == first {
		return s.nonFinite()
	}
	whole := true
	if end < len(src) && src[end] == '.' {
		whole, end = false, skipDigits(src, end+1)
	}
	if end < len(src) && src[end]|' ' == 'e' {
		whole, end = false, end+1
		if end < len(src) && (src[end] == '-' || src[end] == '+') {
			end++
		}
		end = skipDigits(src, end)
	}
	s.at = end
	return numeral{src[start:end], whole}
}

func (s *scanner) nonFinite() numeral {
	for _, word := range nonFinite {
		end := s.at + len(word)
		if strings.HasPrefix(s.src[s.at:], word) && SkipIdentifier(s.src, end) == end && skipDigits(s.src, end) == end {
			s.at = end
			return numeral{text: word}
		}
	}
	s.expected("a number")
	return numeral{"0", true}
}

func (n numeral) float() float64 {
	if strings.HasPrefix(n.text, "inf_neg") {
		return math.Inf(-1)
	}
	// Godot ignores an exponent with no digits, and reads an overflow as an infinity, as this does.
	x, _ := strconv.ParseFloat(strings.TrimRight(n.text, "eE+-"), 64)
	return x
}

func (n numeral) int() int64 {
	if !n.whole {
		return int64(n.float())
	}
	clamped, _ := strconv.ParseInt(n.text, 10, 64)
	return clamped
}
