package present

import (
	"strings"

	"godot-mcp/gen/api"
)

// FileGetResult numbers each line. A bar ends the number, since a tab or a space would pass for indentation.
func (Text) FileGetResult(r *api.FileGetResult) string {
	var out lines
	out.addf("%s sha256 %s", r.Path, r.SHA256)
	if form := fileForm(r); len(form) > 0 {
		out.addf("The file has %s. A change keeps that, so send plain text.", strings.Join(form, " and "))
	}
	switch {
	case r.TotalLines == 0:
		out.addf("The file is empty.")
	case r.StartColumn.Set:
		out.addf("Lines %d-%d of %d, the first from column %d, each after its number and a bar:", r.StartLine, r.EndLine, r.TotalLines, r.StartColumn.Value)
	default:
		out.addf("Lines %d-%d of %d, each after its number and a bar:", r.StartLine, r.EndLine, r.TotalLines)
	}
	number := r.StartLine
	for line := range strings.Lines(r.Content) {
		if content, ended := strings.CutSuffix(line, "\n"); ended {
			line = strings.TrimRight(content, "\r")
		}
		out.addf("%d|%s", number, line)
		number++
	}
	switch {
	case r.NextColumn.Set:
		out.addf("Line %d goes on: repeat the call with startLine %[1]d and startColumn %d.", r.NextLine.Value, r.NextColumn.Value)
	case r.NextLine.Set && r.StartColumn.Set:
		out.addf("There is more: repeat the call with startLine %d and no startColumn.", r.NextLine.Value)
	case r.NextLine.Set:
		out.addf("There is more: repeat the call with startLine %d.", r.NextLine.Value)
	case r.Content != "" && !strings.HasSuffix(r.Content, "\n"):
		out.addf(`\ No newline at end of file`)
	}
	return out.String()
}

func fileForm(r *api.FileGetResult) []string {
	var form []string
	if r.Bom.Value {
		form = append(form, "a BOM")
	}
	switch r.LineEnds.Value {
	case api.FileGetResultLineEndsCrlf:
		form = append(form, "CRLF line ends")
	case api.FileGetResultLineEndsMixed:
		form = append(form, "mixed line ends")
	}
	return form
}
