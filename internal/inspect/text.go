package inspect

import (
	"bytes"
	"context"
	"io"
	"iter"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
)

const (
	// A longer line is shown from a little before its match.
	longestLine, leadIn = 240, 60
	// A file with a NUL in this many bytes is binary.
	sniffedBytes = 1024
)

type textFinder struct {
	root    *project.Root
	pattern *pattern
}

func newTextFinder(root *project.Root, in *api.ProjectSearchInput) (finder, error) {
	if strings.ContainsAny(in.Text.Value, "\r\n") {
		return nil, fault.Invalid("text holds a line break, and a match lies within one line").Next("Search for one of the lines.")
	}
	pattern, err := compile(in.Text.Value, in.Regex.Value, in.IgnoreCase.Value)
	if err != nil {
		return nil, fault.Invalid("text: %v", err).Next("The syntax is RE2's, with no lookaround or backreference. Leave regex out to find the text as it is.")
	}
	return &textFinder{root, pattern}, nil
}

func (f *textFinder) count(ctx context.Context, paths []project.Path) ([]int, []string, error) {
	counts, notes := make([]int, len(paths)), make([]string, len(paths))
	err := project.InParallel(ctx, len(paths), func(i int, buffer *[]byte) error {
		text, err := f.read(paths[i], buffer)
		if err != nil && !project.IsMissing(err) {
			notes[i] = "Not searched: " + fault.From(err).Message + "."
		}
		for range f.pattern.lines(text) {
			counts[i]++
		}
		return nil
	})
	return counts, slices.DeleteFunc(notes, func(note string) bool { return note == "" }), err
}

// read gives nothing for a binary file, and reads little of it.
func (f *textFinder) read(p project.Path, buffer *[]byte) ([]byte, error) {
	switch p.Ext() {
	case ".gd", ".cs", ".tscn", ".tres", ".gdshader", ".gdshaderinc", ".json", ".cfg", ".md", ".txt", ".import", ".uid":
	case ".png", ".jpg", ".jpeg", ".webp", ".wav", ".ogg", ".mp3", ".glb", ".ttf", ".otf", ".res", ".scn":
		return nil, nil
	default:
		file, err := f.root.Stream(p)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		var head [sniffedBytes]byte
		if n, _ := io.ReadFull(file, head[:]); bytes.IndexByte(head[:n], 0) >= 0 {
			return nil, nil
		}
	}
	text, err := f.root.ReadInto(p, buffer)
	if bytes.IndexByte(text[:min(len(text), sniffedBytes)], 0) >= 0 {
		return nil, nil
	}
	if p.MayHoldCredentials() {
		text = []byte(options.HideSecrets(string(text)))
	}
	return bytes.TrimPrefix(text, []byte("\ufeff")), err
}

func (f *textFinder) matches(p project.Path) iter.Seq[api.SearchMatch] {
	return func(yield func(api.SearchMatch) bool) {
		text, _ := f.read(p, new([]byte)) // It was read a moment ago.
		number, counted := 1, 0
		for start, line := range f.pattern.lines(text) {
			number, counted = number+bytes.Count(text[counted:start], []byte{'\n'}), start
			if !yield(api.SearchMatch{Path: p.String(), Line: api.NewOptInt(number), Text: api.NewOptString(f.excerpt(line))}) {
				return
			}
		}
	}
}

func (f *textFinder) excerpt(line []byte) string {
	if len(line) > longestLine {
		if at := f.pattern.find(line); at > leadIn {
			return "..." + clip(string(bytes.ToValidUTF8(line[at-leadIn:min(at+longestLine, len(line))], nil)), longestLine)
		}
	}
	return clip(string(line[:min(len(line), longestLine+1)]), longestLine)
}
