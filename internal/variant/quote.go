package variant

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Godot drops one byte order mark from the start of each string that it reads from a file.
const byteOrderMark = "\uFEFF"

var (
	// Godot also writes \a and \v, but reads them back as letters, so those two stay as they are.
	oneLineEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `'`, `\'`, "\b", `\b`, "\f", `\f`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	// A raw CRLF would pass for a line end, which tools convert.
	multiLineEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r\n", "\\r\n")
	lineBreakEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r", `\r`, "\n", `\n`)
)

// Quote writes text as Godot does a name: in quotes and on one line.
func Quote(text string) string { return string(appendQuoted(nil, text, oneLineEscapes)) }

func appendQuoted(out []byte, text string, escapes *strings.Replacer) []byte {
	out = append(out, '"')
	if strings.HasPrefix(text, byteOrderMark) {
		out = append(out, byteOrderMark...)
	}
	return append(append(out, escapes.Replace(text)...), '"')
}

// unescape decodes what stands between the quotes of a scanned string.
func unescape(body string) string {
	body = strings.TrimPrefix(body, byteOrderMark)
	if strings.IndexByte(body, '\\') < 0 {
		return body
	}
	var text strings.Builder
	text.Grow(len(body))
	for {
		at := strings.IndexByte(body, '\\')
		if at < 0 {
			text.WriteString(body)
			return text.String()
		}
		text.WriteString(body[:at])
		char, size := escapeAt(body[at:])
		text.WriteRune(char)
		body = body[at+size:]
	}
}

// escapeAt decodes the escape that text starts with. Its size is 0 if Godot cannot read it.
func escapeAt(text string) (char rune, size int) {
	if i := strings.IndexByte("btnfr", text[1]); i >= 0 {
		return rune("\b\t\n\f\r"[i]), 2
	}
	if text[1] != 'u' && text[1] != 'U' {
		char, size = utf8.DecodeRuneInString(text[1:])
		return char, 1 + size
	}
	char, size = hexEscapeAt(text)
	if !utf16.IsSurrogate(char) {
		return char, size
	}
	trail, trailSize := hexEscapeAt(text[size:])
	if char = utf16.DecodeRune(char, trail); char == utf8.RuneError {
		return 0, 0
	}
	return char, size + trailSize
}

func hexEscapeAt(text string) (char rune, size int) {
	switch {
	case strings.HasPrefix(text, `\u`) && len(text) >= 6:
		size = 6
	case strings.HasPrefix(text, `\U`) && len(text) >= 8:
		size = 8
	default:
		return 0, 0
	}
	code, err := strconv.ParseUint(text[2:size], 16, 24)
	if err != nil || code == 0 {
		return 0, 0
	}
	return rune(code), size
}
