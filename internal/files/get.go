package files

import (
	"bytes"
	"context"
	"unicode/utf8"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/options"
	"godot-mcp/internal/patch"
	"godot-mcp/internal/workspace"
)

// Get reads a range of lines, or as much of it as fits in a result.
func Get(_ context.Context, view workspace.View, in *api.FileGetInput) (*api.FileGetResult, error) {
	file, sum, err := readText(view.Root, in.Path)
	if err != nil {
		return nil, err
	}
	if file.Path.MayHoldCredentials() {
		file.Data = []byte(options.HideSecrets(string(file.Data)))
	}
	text := patch.Of(file.Data)
	total := text.Lines()
	first, column := in.StartLine.Or(1), in.StartColumn.Or(1)
	switch {
	case in.EndLine.Or(first) < first:
		return nil, fault.Invalid("endLine %d is before startLine %d", in.EndLine.Value, first).Next("Lines count from 1, and endLine is inclusive.")
	case first > max(total, 1):
		return nil, fault.Invalid("startLine %d is past the end: %s has %d lines", first, file.Path, total).Next("Give a line that it has.")
	}
	wanted := patch.Skip(text.Body, first-1)
	if last := in.EndLine.Or(total); last < total {
		wanted = wanted[:len(wanted)-len(patch.Skip(wanted, last-first+1))]
	}
	if wanted, err = fromColumn(wanted, column); err != nil {
		return nil, fault.At(err, "line %d", first)
	}
	page := wanted[:fitting(wanted, roomBeside(file.Path))]
	result := &api.FileGetResult{
		Path: file.Path.String(), SHA256: sum, Content: string(page),
		StartLine: first, EndLine: first - 1 + patch.Text{Body: page}.Lines(), TotalLines: total,
	}
	if column > 1 {
		result.StartColumn.SetTo(column)
	}
	switch {
	case len(page) == len(wanted):
	case page[len(page)-1] == '\n':
		result.NextLine.SetTo(result.EndLine + 1)
	default:
		result.NextLine.SetTo(first)
		result.NextColumn.SetTo(column + utf8.RuneCount(page))
	}
	describeForm(result, text)
	return result, nil
}

func describeForm(result *api.FileGetResult, text patch.Text) {
	if text.BOM {
		result.Bom.SetTo(true)
	}
	switch text.Ends() {
	case patch.CRLF:
		result.LineEnds.SetTo(api.FileGetResultLineEndsCrlf)
	case patch.Mixed:
		result.LineEnds.SetTo(api.FileGetResultLineEndsMixed)
	case patch.LF:
	}
}

// fromColumn drops the characters before a column of the first line.
func fromColumn(lines []byte, column int) ([]byte, error) {
	line, _, _ := bytes.Cut(lines, []byte{'\n'})
	offset := 0
	for passed := range column - 1 {
		if offset == len(line) {
			return nil, fault.Invalid("startColumn %d is past the end: the line has %d characters", column, passed).
				Next("Give the nextColumn of the page before, or leave startColumn out.")
		}
		_, size := utf8.DecodeRune(line[offset:])
		offset += size
	}
	return lines[offset:], nil
}
