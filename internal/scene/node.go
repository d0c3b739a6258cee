package scene

import (
	"slices"
	"strings"

	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
)

// Above this many children a node finds them through a map.
const mostSearchedChildren = 16

// Node is a node as Godot would have it once the scene is instantiated.
type Node struct {
	scene    *Scene
	name     string
	parent   *Node
	children []*Node
	byName   map[string]*Node
	// section is nil for a node that only another scene describes.
	section *textformat.Section
	ordinal int
	// local is whether this file declares the node. mentioned is whether it, or one below it, had a section.
	local, mentioned bool
	// vanished marks a node that the file refers to and that its source no longer has.
	vanished bool
	// eclipses is an inherited sibling of the same name, which is eclipsed until this node leaves it.
	eclipses *Node
	eclipsed bool
	// gone marks one that the batch removed.
	gone bool

	graft
	placement
	view     *resource.Object
	links    []*connection
	editable *editable
	// lastSerial remembers where the search for a free name got to.
	lastSerial map[string]string
}

// child returns the child of that name, or nil.
func (n *Node) child(name string) *Node {
	children := n.allChildren()
	if n.byName == nil && len(children) > mostSearchedChildren {
		n.byName = make(map[string]*Node, len(children))
		for _, child := range children {
			if !child.eclipsed {
				n.byName[child.name] = child
			}
		}
	}
	if n.byName != nil {
		return n.byName[name]
	}
	for _, child := range children {
		if child.name == name && !child.eclipsed {
			return child
		}
	}
	return nil
}

func (n *Node) insert(child *Node, at int) {
	child.parent = n
	n.children = slices.Insert(n.children, at, child)
	if n.byName != nil {
		n.byName[child.name] = child
	}
}

func (n *Node) detach(child *Node) {
	at := child.index()
	n.children = slices.Delete(n.children, at, at+1)
	delete(n.byName, child.name)
	n.lastSerial = nil
	if child.eclipses != nil {
		child.eclipses.eclipsed, child.eclipses, n.byName = false, nil, nil
	}
}

func (n *Node) index() int { return slices.Index(n.parent.children, n) }

func (n *Node) hasLocalChildFrom(at int) bool {
	return slices.ContainsFunc(n.children[at:], func(child *Node) bool { return child.local })
}

// walk visits the node and those below it that have been looked at, which include all with a section.
func (n *Node) walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
}

// contains reports whether other is the node or lies below it.
func (n *Node) contains(other *Node) bool {
	for other != nil && other != n {
		other = other.parent
	}
	return other == n
}

// path is the node's path from the root.
func (n *Node) path() string { return n.scene.root.pathTo(n) }

// String names the node in a sentence.
func (n *Node) String() string {
	if n.parent == nil {
		return "the root"
	}
	return n.path()
}

// pathTo gives the shortest path, as Node.get_path_to does.
func (n *Node) pathTo(target *Node) string {
	var up, down []string
	for ; !n.contains(target); n = n.parent {
		up = append(up, "..")
	}
	for ; target != n; target = target.parent {
		down = append(down, target.name)
	}
	if len(up)+len(down) == 0 {
		return "."
	}
	slices.Reverse(down)
	return strings.Join(append(up, down...), "/")
}
