package textformat

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"godot-mcp/internal/variant"
)

// SyntaxError is the first place where a file is damaged.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func isConflictMarker(line string) bool {
	const length = 7
	return len(line) >= length && strings.IndexByte("<=>|", line[0]) >= 0 && strings.Count(line[:length], line[:1]) == length
}

func lineAt(src string, at int) int { return 1 + strings.Count(src[:at], "\n") }

// errorAt names a conflict marker, which explains more than what the parser expected in its place.
func errorAt(src string, at int, format string, args ...any) error {
	at = min(at, len(src)-1)
	if line := src[strings.LastIndexByte(src[:at], '\n')+1:]; isConflictMarker(line) {
		return &SyntaxError{lineAt(src, at), fmt.Sprintf("a merge conflict marker (%.7s) is left in the file", line)}
	}
	return &SyntaxError{lineAt(src, at), fmt.Sprintf(format, args...)}
}

// scan gives the end of the value at start.
func scan(src string, start int) (int, error) {
	end, err := variant.Scan(src, start)
	if err == nil {
		return end, nil
	}
	bad, _ := errors.AsType[*variant.SyntaxError](err)
	switch first := lineAt(src, min(start, len(src)-1)); {
	case bad.Offset == len(src):
		return 0, &SyntaxError{first, "the file ends before the value on this line does: it is cut off, or a quote or bracket is missing"}
	case lineAt(src, bad.Offset) != first:
		return 0, errorAt(src, bad.Offset, "%s, in the value that starts on line %d", bad.Message, first)
	}
	return 0, errorAt(src, bad.Offset, "%s", bad.Message)
}

func checkEncoding(src string) error {
	if !utf8.ValidString(src) {
		for at, char := range src {
			if char == utf8.RuneError && !strings.HasPrefix(src[at:], string(utf8.RuneError)) {
				return errorAt(src, at, "the text is not UTF-8 (byte 0x%02X); save the file as UTF-8", src[at])
			}
		}
	}
	if at := strings.IndexByte(src, 0); at >= 0 {
		return errorAt(src, at, "the text holds a NUL byte")
	}
	return nil
}
