package files

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/project"
)

const (
	// frameChars covers a result's fixed words, numbers and hashes.
	frameChars = 600
	// numberChars covers a line's number in the text result.
	numberChars = len("134217728|")
)

// roomBeside gives the characters that are left in a result that names p.
func roomBeside(p project.Path) int {
	return contract.MaxResultChars - frameChars - paging.Chars(p.String())
}

// fitting gives the length of the most whole lines of text that fit in room, both as a JSON string
// and as numbered lines. If not even the first fits, it takes a part of that.
func fitting(text []byte, room int) int {
	asJSON, numbered := 0, 0
	for at := 0; at < len(text); {
		c, size := utf8.DecodeRune(text[at:])
		asJSON, numbered = asJSON+paging.RuneChars(c), numbered+utf16.RuneLen(c)
		if c == '\n' {
			numbered += numberChars
		}
		if max(asJSON, numbered) > room {
			if newline := bytes.LastIndexByte(text[:at], '\n'); newline >= 0 {
				return newline + 1
			}
			return at
		}
		at += size
	}
	return len(text)
}
