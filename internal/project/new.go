package project

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"godot-mcp/internal/fault"
)

// PlaceNew returns the absolute folder for a new project, which need not exist: folder, which may be
// empty, below the one that is named as for Find, or else below workDir.
func PlaceNew(explicit, workDir, folder string) (string, error) {
	base := cmp.Or(explicit, os.Getenv(EnvDir))
	if !filepath.IsAbs(base) {
		base = filepath.Join(workDir, base)
	}
	base, err := filepath.Abs(strings.TrimSuffix(base, string(filepath.Separator)+string(Settings)))
	if err != nil {
		return "", fault.Unavailable("project: %w", err).Next(findAdvice)
	}
	const advice = "Give folder, a new one below %s, or start godot-mcp with --project and the new project's folder."
	if rel, err := filepath.Rel(base, folder); err == nil {
		folder = filepath.ToSlash(rel)
	}
	below := Path(path.Clean(folder))
	if err := confineBelow(base, below); err != nil {
		return "", fault.From(fault.At(err, "folder")).Next(advice, base)
	}
	dir := filepath.Join(base, filepath.FromSlash(string(below)))
	// A client may start the server in any folder, and Godot would import all that is below it.
	if home, _ := os.UserHomeDir(); dir == home || dir == filepath.Dir(dir) {
		return "", fault.Denied("%s is the home folder or the top of a disk", dir).Next(advice, base)
	}
	if others := projectsBelow(dir, levelsBelow); len(others) > 0 {
		return "", fault.Conflict("%s holds other projects: %s", dir, listCandidates(others)).Next(advice, base)
	}
	return dir, nil
}

func confineBelow(base string, below Path) error {
	if _, err := os.Stat(base); IsMissing(err) {
		return below.Check()
	}
	root, err := Open(base)
	if err != nil {
		return err
	}
	defer root.Close()
	info, err := root.Stat(below)
	switch {
	case IsMissing(err):
		return nil
	case err == nil && !info.IsDir():
		return fault.Conflict("%s is a file", string(below))
	}
	return err
}
