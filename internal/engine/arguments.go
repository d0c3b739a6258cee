package engine

import (
	"path/filepath"
	"strings"

	"godot-mcp/internal/fault"
)

// misreading says how Godot would change an argument, or gives "". It has no escape for any of these.
func misreading(arg string) string {
	switch {
	case strings.Contains(arg, "%20"):
		return "it reads %20 as a space"
	case strings.TrimFunc(arg, func(r rune) bool { return r <= ' ' }) != arg:
		return "it drops white space at either end"
	case strings.HasSuffix(arg, "project.godot"):
		return "it takes that for a project to open"
	}
	return ""
}

// arguments gives the launch's own, for a process that starts in the project's folder. Where that
// folder's path would be misread, as a download's often is, they are made relative to it.
func (l Launch) arguments() ([]string, error) {
	args := append([]string{"--path", l.Dir}, l.Args...)
	for i, arg := range args {
		if misreading(arg) == "" {
			continue
		}
		if relative, err := filepath.Rel(l.Dir, arg); err == nil && filepath.IsLocal(relative) {
			args[i] = relative
		}
		if how := misreading(args[i]); how != "" {
			return nil, fault.Unsupported("Godot cannot be given %q, since %s", args[i], how).Next("Rename it.")
		}
	}
	return args, nil
}
