package engine

import (
	"path/filepath"
	"strings"

	"godot-mcp/internal/fault"
)

// Godot reads this as a space in every argument, and has no escape for it.
const escapedSpace = "%20"

// arguments gives the launch's own, for a process that starts in the project's folder. Where that
// folder's path would be misread, as a download's often is, they are made relative to it.
func (l Launch) arguments() ([]string, error) {
	args := append([]string{"--path", l.Dir}, l.Args...)
	for i, arg := range args {
		if !strings.Contains(arg, escapedSpace) {
			continue
		}
		if relative, err := filepath.Rel(l.Dir, arg); err == nil && filepath.IsLocal(relative) {
			args[i] = relative
		}
		if strings.Contains(args[i], escapedSpace) {
			return nil, fault.Unsupported("Godot cannot be given %q, since it reads %s as a space", args[i], escapedSpace).Next("Rename it.")
		}
	}
	return args, nil
}
