package files

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Matching tries every combination of a glob's alternatives, for each file.
const mostBraces = 8

// filter chooses the files of a listing.
type filter struct {
	glob     string
	from     project.Path // the folder that the glob starts in
	base     string       // the folders that it starts with, each followed by a slash
	anyDepth bool
	sidecars bool
}

func newFilter(dir project.Path, glob string, sidecars bool) (filter, error) {
	f := filter{glob: strings.TrimPrefix(glob, "./"), from: dir, anyDepth: !strings.Contains(glob, "/"), sidecars: sidecars}
	if rest, absolute := strings.CutPrefix(glob, project.Top.String()); absolute {
		f.glob, f.from = rest, project.Top
	}
	if f.glob == "" && !f.anyDepth || strings.HasSuffix(f.glob, "/") {
		f.glob += "**"
	}
	literal := f.glob[:strings.IndexAny(f.glob+"*", `*?[{\`)]
	f.base = literal[:strings.LastIndexByte(literal, '/')+1]
	const advice = "Use * within a name, ** across folders, ?, [a-z] and {a,b}, as in levels/**/*.{tscn,tres}."
	switch {
	case !doublestar.ValidatePattern(f.glob):
		return f, fault.Invalid("the glob %q has a bracket or brace that is unbalanced or empty, or ends in a backslash", glob).Next(advice)
	case strings.HasPrefix(f.glob, "/"), strings.HasPrefix(f.glob, "../"):
		return f, fault.Invalid("the glob %q leaves the folder that is listed", glob).Next(advice)
	case strings.Count(f.glob, "{") > mostBraces:
		return f, fault.Invalid("the glob is past the limit of %d pairs of braces", mostBraces).Next(advice)
	}
	return f, nil
}

func (f filter) enters(folder project.Path) bool {
	if f.base == "" {
		return true
	}
	name := within(f.from, folder) + "/"
	return strings.HasPrefix(name, f.base) || strings.HasPrefix(f.base, name)
}

func (f filter) accepts(p project.Path) bool {
	if f.sidecars || !p.IsSidecar() {
		return f.matches(p)
	}
	// A glob asks for sidecars only if it is their extension that it matches.
	return f.matches(p) && !f.matches(p[:len(p)-len(path.Ext(string(p)))]+".\x00")
}

func (f filter) matches(p project.Path) bool {
	switch {
	case f.glob == "":
		return true
	case f.anyDepth:
		return doublestar.MatchUnvalidated(f.glob, p.Base())
	}
	return doublestar.MatchUnvalidated(f.glob, within(f.from, p))
}
