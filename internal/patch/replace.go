package patch

import (
	"bytes"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Replace returns content in the form of the file that it replaces.
func Replace(data []byte, content string) []byte {
	old := Of(data)
	if len(data) == 0 {
		return []byte(content)
	}
	content = plain(strings.TrimPrefix(content, byteOrderMark))
	unterminated := !strings.HasSuffix(content, "\n")
	if old.Unterminated() && !unterminated {
		// A final newline that is the only change was surely meant.
		unterminated = plain(string(old.Body)) != content[:len(content)-1]
	}
	if old.Ends() == Mixed {
		return old.spliced(differences(plain(string(old.Body)), content), unterminated)
	}
	return old.spliced([]splice{{to: bytes.Count(old.Body, []byte{'\n'}) + 1, text: content}}, unterminated)
}

// differences finds the lines that stay, so that each keeps its own end.
func differences(before, after string) []splice {
	var splices []splice
	offset, line := 0, 0
	before = terminated(before)
	lineAt := func(next int) int {
		line, offset = line+strings.Count(before[offset:next], "\n"), next
		return line
	}
	for _, edit := range udiff.Lines(before, terminated(after)) {
		splices = append(splices, splice{from: lineAt(edit.Start), to: lineAt(edit.End), text: edit.New})
	}
	return splices
}

func terminated(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
