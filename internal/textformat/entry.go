package textformat

import (
	"strings"

	"godot-mcp/internal/variant"
)

// Entry is a key with its value: a line of a section, or an attribute of its header.
type Entry struct {
	// text runs from the end of the entry before, so it starts with any blank lines and comments.
	text string
	// The places are offsets in text. Files are far smaller than 2 GiB, and entries are many.
	keyStart, keyEnd, valueStart, valueEnd int32
}

func newEntry(before, key, equals, value, after string) *Entry {
	keyEnd := len(before) + len(key)
	valueStart := keyEnd + len(equals)
	return &Entry{
		text:     before + key + equals + value + after,
		keyStart: int32(len(before)), keyEnd: int32(keyEnd),
		valueStart: int32(valueStart), valueEnd: int32(valueStart + len(value)),
	}
}

// Key gives the key, unquoted.
func (e *Entry) Key() string {
	key := e.text[e.keyStart:e.keyEnd]
	if key[0] == '"' {
		text, _ := e.parse(key).(variant.String)
		return string(text)
	}
	for i := range len(key) {
		if key[i] <= ' ' {
			return strings.Join(strings.FieldsFunc(key, isSpace), "") // As Godot reads a bare key.
		}
	}
	return key
}

// is spares most searches the unquoting: a key that is spelt another way is longer.
func (e *Entry) is(key string) bool {
	spelt := e.text[e.keyStart:e.keyEnd]
	if len(spelt) <= len(key) {
		return spelt == key && e.Key() == key
	}
	return (spelt[0] == '"' || key == "" || spelt[0] == key[0]) && e.Key() == key
}

func isSpace(c rune) bool { return c <= ' ' }

// Raw gives the value's text as it stands in the file.
func (e *Entry) Raw() string { return e.text[e.valueStart:e.valueEnd] }

// Value parses the value, anew on each call. Where lines end in CRLF, so do those inside a string,
// and they read as \n.
func (e *Entry) Value() variant.Value { return e.parse(e.Raw()) }

func (e *Entry) parse(text string) variant.Value {
	if !strings.HasSuffix(e.text, "\n") || strings.HasSuffix(e.text, "\r\n") {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	v, err := variant.Parse(text)
	if err != nil {
		panic("an entry holds text that is no value: " + err.Error())
	}
	return v
}

func (e *Entry) setRaw(raw string) {
	e.text = e.text[:e.valueStart] + raw + e.text[e.valueEnd:]
	e.valueEnd = e.valueStart + int32(len(raw))
}

// gap gives the blank lines and comments above the entry's own line.
func (e *Entry) gap() string {
	return e.text[:strings.LastIndexByte(e.text[:e.keyStart], '\n')+1]
}

func (e *Entry) setGap(gap string) {
	old := len(e.gap())
	shift := int32(len(gap) - old)
	*e = Entry{gap + e.text[old:], e.keyStart + shift, e.keyEnd + shift, e.valueStart + shift, e.valueEnd + shift}
}

// valueText leaves out the line break that Godot puts after an Object, as the entry has its own.
func valueText(v variant.Value, style variant.Style) string {
	return strings.TrimRight(variant.Text(v, style), "\r\n")
}

func keyText(key string, style variant.Style) string {
	needsQuotes := func(c rune) bool { return c <= ' ' || c > '~' || strings.ContainsRune(`=";[]`, c) }
	if key == "" || strings.ContainsFunc(key, needsQuotes) || isConflictMarker(key) {
		return variant.Text(variant.String(key), style)
	}
	return key
}
