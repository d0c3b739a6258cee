package project

import "godot-mcp/internal/binaryformat"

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

func (r *Root) binaryUID(p Path) string {
	file, err := r.Stream(p)
	if err != nil {
		return ""
	}
	defer file.Close()
	header, _ := binaryformat.ReadHeader(file) // A damaged file has no UID.
	return header.UID
}
