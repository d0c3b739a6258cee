package patch

import (
	"strings"

	"godot-mcp/internal/fault"
)

// LineEdit replaces the lines from StartLine to EndLine, counted from 1 in the text as it was before
// any edit. With EndLine = StartLine - 1 it inserts, and with no Text it deletes.
type LineEdit struct {
	StartLine, EndLine int
	// Text is whole lines, whether or not the last has its newline.
	Text string
}

// Edit applies edits that come in any order. Insertions at one place keep the order given.
func Edit(data []byte, edits []LineEdit) ([]byte, error) {
	old := Of(data)
	total := old.Lines()
	splices := make([]splice, len(edits))
	for i, edit := range edits {
		if err := edit.check(total); err != nil {
			return nil, fault.At(err, "edits[%d]", i)
		}
		text := plain(edit.Text)
		if edit.StartLine == 1 {
			text = strings.TrimPrefix(text, byteOrderMark)
		}
		splices[i] = splice{from: edit.StartLine - 1, to: edit.EndLine, text: text, source: i}
	}
	if a, b, overlap := arrange(splices); overlap {
		return nil, fault.Invalid("edits[%d] and edits[%d] overlap at line %d", a.source, b.source, b.from+1).
			Next("Merge them. Every edit is numbered against the file as it is now, before any of them.")
	}
	return old.spliced(splices, old.Unterminated()), nil
}

func (e LineEdit) check(total int) error {
	switch {
	case e.StartLine < 1 || e.EndLine < e.StartLine-1:
		return fault.Invalid("startLine %d to endLine %d is not a range of lines", e.StartLine, e.EndLine).
			Next("Lines count from 1 and endLine is inclusive. To insert before a line, give endLine = startLine - 1.")
	case e.EndLine > total:
		return fault.Invalid("endLine %d is past the end: the file has %d lines", e.EndLine, total).
			Next("To append, give startLine %d and endLine %d.", total+1, total)
	}
	return nil
}
