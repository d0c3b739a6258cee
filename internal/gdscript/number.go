package gdscript

import (
	"strconv"
	"strings"
)

func isHexDigit(c byte) bool    { return isDigit(c) || (c|0x20)-'a' < 6 }
func isBinaryDigit(c byte) bool { return c == '0' || c == '1' }

func (l *lexer) scanNumber() kind {
	start := l.at
	if c := l.peek(0); c == '-' || c == '+' {
		l.at++
	}
	result := tInt
	var valid bool
	switch base := l.peek(1) | 0x20; {
	case l.peek(0) == '0' && base == 'x':
		l.at += 2
		valid = l.skipDigits(isHexDigit)
	case l.peek(0) == '0' && base == 'b':
		l.at += 2
		valid = l.skipDigits(isBinaryDigit)
	default:
		result, valid = l.skipDecimal()
	}
	end := l.at
	l.skipWord()
	if !valid || l.at > end || l.atPoint() || strings.Contains(l.src[start:end], "__") {
		l.reject(start, quote(l.src[start:l.at])+" is not a valid number.", "")
	}
	return result
}

func (l *lexer) skipDecimal() (result kind, valid bool) {
	result, valid = tInt, true
	l.skipDigits(isDigit)
	if l.atPoint() {
		l.at++
		result, valid = tFloat, l.peek(0) != '_'
		l.skipDigits(isDigit)
	}
	if l.peek(0)|0x20 == 'e' {
		l.at++
		if c := l.peek(0); c == '-' || c == '+' {
			l.at++
		}
		return tFloat, l.skipDigits(isDigit) && valid
	}
	return result, valid
}

func (l *lexer) atPoint() bool { return l.peek(0) == '.' && l.peek(1) != '.' }

// skipDigits passes over digits and underscores, and tells whether a digit came first.
func (l *lexer) skipDigits(is func(byte) bool) bool {
	startsWithDigit := is(l.peek(0))
	for is(l.peek(0)) || l.peek(0) == '_' {
		l.at++
	}
	return startsWithDigit
}

// intValue stops at the limits of an int64, as Godot does.
func intValue(text string) int64 {
	text = strings.ReplaceAll(text, "_", "")
	base := 10
	if strings.ContainsAny(text, "xXbB") {
		base = 0
	}
	value, _ := strconv.ParseInt(text, base, 64)
	return value
}

// floatValue gives an infinity for a number that is too large, as Godot does.
func floatValue(text string) float64 {
	value, _ := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return value
}
