package scene

import (
	"regexp"
	"strings"

	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// line is a property of a node, or of a resource in this file or another.
type line struct {
	file *resource.File
	// holder is nil for the user's own property.
	holder *textformat.Section
	class  string
	name   string
}

// linesIn lists the properties that hold paths, in a resource and in those that it uses.
func (b *binding) linesIn(at resourceRef) []line {
	if lines, seen := b.lines[at]; seen {
		return lines
	}
	b.lines[at] = nil
	var holder *resource.Object
	switch ref := at.ref.(type) {
	case variant.SubRef:
		holder = at.file.Sub(ref)
	case variant.ExtRef:
		if p, ok := at.file.Target(ref); ok && (p.Ext() == ".tres" || p.Ext() == ".res") {
			if file, err := at.file.Open(p); err == nil {
				holder = file.Main()
			}
		}
	}
	if holder == nil {
		return nil
	}
	var lines []line
	seen := map[line]bool{}
	for _, entry := range holder.Section.Entries() {
		own := line{holder.File, holder.Section, holder.ClassName, entry.Key()}
		if strings.Contains(entry.Raw(), "NodePath") || own.isFilter() {
			lines = append(lines, own)
		}
		for _, ref := range resource.RefsIn(entry) {
			if _, external := ref.(variant.ExtRef); external && holder.ClassName != "AnimationLibrary" {
				continue
			}
			for _, l := range b.linesIn(resourceRef{holder.File, ref}) {
				if !seen[l] {
					seen[l], lines = true, append(lines, l)
				}
			}
		}
	}
	b.lines[at] = lines
	return lines
}

// isFilter reports whether the line lists an animation node's tracks, which Godot saves as strings.
func (l line) isFilter() bool {
	return l.name == "filters" && strings.HasPrefix(l.class, "AnimationNode")
}

// itemPath matches the path of a list's item that means nothing without its target.
var itemPath = regexp.MustCompile(`^((?:tracks|properties)/)([0-9]+)/path$`)

func (l line) isListItem() bool {
	return (l.class == "Animation" || l.class == "SceneReplicationConfig") && itemPath.MatchString(l.name)
}

// baseFor returns the node from which the line's paths start when n uses it, or nil.
func (l line) baseFor(n *Node) *Node {
	var via string
	switch {
	case l.class == "Animation" && !l.isListItem():
		return nil
	case l.class == "Animation", l.isFilter(), l.holder == nil && l.name == "root_motion_track":
		via = "root_node"
	case l.isListItem():
		via = "root_path"
	case l.class == "ViewportTexture":
		return n.scene.root
	default:
		return n
	}
	return n.targetOf(via)
}

// targetOf returns the node that a NodePath property leads to, or nil.
func (n *Node) targetOf(property string) *Node {
	path, _ := n.object().Value(property).(variant.NodePath)
	return n.follow(string(path), nil)
}

// pathIn returns a leaf of the line's value as a path, if it is one.
func (l line) pathIn(value variant.Value) (string, bool) {
	if text, ok := value.(variant.String); ok && l.isFilter() {
		return string(text), true
	}
	path, ok := value.(variant.NodePath)
	return string(path), ok
}
