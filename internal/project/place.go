package project

import (
	"os"

	"godot-mcp/internal/fault"
)

// CheckPlace refuses a project that is no longer at its path. A Root follows its folder, while Godot,
// the database and the person all go by the path.
func (r *Root) CheckPlace() error {
	byPath, _ := os.Stat(r.dir)
	if opened, _ := r.folder.Stat(); !os.SameFile(byPath, opened) {
		return fault.Unavailable("project: %s was moved or replaced while the server ran", r.dir).Next("Start godot-mcp again.")
	}
	return nil
}

// SameFolder reports whether two paths lead to one folder.
func SameFolder(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
