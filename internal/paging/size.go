package paging

import (
	"unicode/utf16"

	"github.com/go-faster/jx"
)

// Size gives the most characters that an item takes in a result, whichever encoder writes it.
func Size(item interface{ Encode(*jx.Encoder) }) int {
	encoder := jx.GetEncoder()
	defer jx.PutEncoder(encoder)
	item.Encode(encoder)
	size := len(encoder.Bytes())
	for _, c := range encoder.Bytes() {
		if c == '<' || c == '>' || c == '&' {
			size += RuneChars(rune(c)) - 1
		}
	}
	return size
}

// Chars gives the most characters that text takes in a JSON string.
func Chars(text string) int {
	count := 0
	for _, c := range text {
		count += RuneChars(c)
	}
	return count
}

// RuneChars gives the most characters that c takes in a JSON string, whichever encoder writes it
// and whichever language counts it.
func RuneChars(c rune) int {
	switch {
	case c == '"', c == '\\', c == '\n', c == '\r', c == '\t':
		return len(`\n`)
	case c < ' ', c == '<', c == '>', c == '&', c == '\u2028', c == '\u2029':
		return len(`\u0000`)
	}
	return utf16.RuneLen(c)
}
