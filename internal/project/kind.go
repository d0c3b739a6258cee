package project

// IsScene reports whether the name is that of a scene in one of Godot's own formats.
func (p Path) IsScene() bool { return p.Ext() == ".tscn" || p.Ext() == ".scn" }

// IsTextResource reports whether the name is that of a text scene or resource.
func (p Path) IsTextResource() bool { return p.Ext() == ".tscn" || p.Ext() == ".tres" }

// IsBinaryResource knows the extensions under which Godot saves its binary format.
func (p Path) IsBinaryResource() bool {
	switch p.Ext() {
	case ".res", ".scn", ".anim", ".atlastex", ".curvetex", ".dpitex", ".fontdata", ".lmbake", ".material", ".mesh", ".meshlib", ".meshtex",
		".multimesh", ".occ", ".oggvorbisstr", ".mp3str", ".phymat", ".repl", ".sample", ".shape", ".stylebox",
		".tex", ".theme", ".translation":
		return true
	}
	return false
}

// HasOwnUID reports whether a file of this name keeps its UID in itself, and not in a sidecar.
func (p Path) HasOwnUID() bool { return p.IsTextResource() || p.IsBinaryResource() }
