package project

import "slices"

var codeExtensions = []string{".gd", ".cs", ".gdshader", ".gdshaderinc", ".gdextension"}

// KeepsUIDFile reports whether the project's Godot would give the file a .uid file, as it has given
// one to code since 4.4. A project that names no version is taken to be current.
func (r *Root) KeepsUIDFile(p Path) bool {
	if !slices.Contains(codeExtensions, p.Ext()) || r.Ignores(p) {
		return false
	}
	major, minor, ok := r.GodotVersion()
	return !ok || major > 4 || minor >= 4
}
