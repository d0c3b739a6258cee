package project

import (
	"io/fs"
	"strings"

	"godot-mcp/internal/fault"
)

const mostNearFiles = 3

// Missing returns the not_found error for p. A client that gets it is also told the files that p was
// probably meant to be.
func (r *Root) Missing(p Path) error {
	return readFailure(p, fs.ErrNotExist).Later(func() string {
		near := r.near(p)
		if len(near) == 0 {
			return ""
		}
		return "Did you mean " + strings.Join(near[:min(len(near), mostNearFiles)], ", ") + "?"
	})
}

// near lists the files of the same name anywhere, then those of a like name in the same folder.
func (r *Root) near(p Path) []string {
	var near, siblings []string
	name, dir := p.Base(), string(p.Dir())
	for _, file := range r.allFiles() {
		if strings.EqualFold(file.Base(), name) {
			near = append(near, file.String())
		} else if strings.EqualFold(string(file.Dir()), dir) {
			siblings = append(siblings, file.Base())
		}
	}
	for _, name := range fault.Nearest(name, siblings) {
		near = append(near, p.Dir().Join(name).String())
	}
	return near
}

func (r *Root) allFiles() []Path {
	if r.call != nil {
		return r.call.files()
	}
	return r.listFiles()
}

func (r *Root) listFiles() []Path {
	var files []Path
	// A folder that cannot be read only costs a suggestion.
	_ = r.Walk(Top, func(p Path, entry fs.DirEntry) error {
		if !entry.IsDir() && !p.IsSidecar() {
			files = append(files, p)
		}
		return nil
	})
	return files
}
