package scene

import (
	"math"
	"strconv"

	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// placement is what the layout has to do for a node.
type placement struct {
	// unplaced asks for the node's section, and those below it, to be put in tree order.
	unplaced bool
	// repathed asks for new paths wherever the file names the node or one below it.
	repathed bool
	// fresh marks a section that the batch made, and emptied a node whose section it dropped.
	fresh, emptied bool
	// indexWas has the children's places before the batch first changed them.
	indexWas map[*Node]int
	// shuffled is whether the file lists the node's children in another order than their indexes give.
	shuffled bool
	// rank is the node's number in tree order.
	rank int
}

// attach gives the node a section, which stays at the root's side until the layout.
func (n *Node) attach(section *textformat.Section) {
	n.section, n.fresh, n.scene.reshaped = section, true, true
	n.scene.AddSection(n.scene.root.section, section)
}

func (n *Node) dropSection() {
	if n.section != nil {
		n.scene.RemoveSection(n.section)
		n.section, n.view, n.emptied, n.scene.reshaped = nil, nil, true, true
	}
}

// dropIfEmpty removes the section of an override that no longer overrides anything.
func (n *Node) dropIfEmpty() {
	if !n.local && n.section != nil && len(n.section.Entries()) == 0 && n.section.Attr("groups") == nil {
		n.dropSection()
	}
}

// reorder is called before the node's children change places.
func (n *Node) reorder() {
	n.scene.reshaped = true
	if n.indexWas != nil {
		return
	}
	n.indexWas = map[*Node]int{}
	for i, child := range n.presentChildren() {
		if child.section != nil && child.section.Attr("index") != nil {
			n.indexWas[child] = i
		}
	}
}

func (n *Node) presentChildren() func(yield func(int, *Node) bool) {
	return func(yield func(int, *Node) bool) {
		i := 0
		for _, child := range n.allChildren() {
			if !child.vanished {
				if !yield(i, child) {
					return
				}
				i++
			}
		}
	}
}

// layout is one pass over the tree, in the order in which Godot saves it.
type layout struct {
	*Scene
	last  *textformat.Section
	ranks int
	ids   map[string]bool
}

func (s *Scene) layOut() {
	s.saveCells()
	if !s.reshaped {
		return
	}
	pass := &layout{Scene: s}
	pass.visit(s.root, nil)
	s.layOutLinks()
}

// visit settles a node's section. following is the local sibling that it must come before, or nil.
func (l *layout) visit(n, following *Node) {
	n.rank = l.ranks
	l.ranks++
	if n.section != nil {
		l.writeHeader(n)
		if n.parent != nil && n.floats() {
			l.MoveSection(l.anchorFor(following), n.section)
		}
		l.last = n.section
	}
	renumber := n.indexWas != nil
	for _, child := range n.children {
		child.repathed = child.repathed || n.repathed
		child.unplaced = child.unplaced || n.unplaced || n.indexWas != nil && n.shuffled
		renumber = renumber || child.fresh
	}
	settled := 0
	for i, child := range n.children {
		for settled <= i || settled < len(n.children) && n.children[settled].local && n.children[settled].floats() {
			settled++
		}
		if settled < len(n.children) && n.children[settled].local {
			l.visit(child, n.children[settled])
		} else {
			l.visit(child, nil)
		}
	}
	if renumber {
		n.writeIndexes()
	}
}

func (n *Node) floats() bool { return n.fresh || n.unplaced }

// anchorFor is the section before a node in tree order. A file that was written by hand may be in
// another order, and then what counts is to come before the next sibling.
func (l *layout) anchorFor(following *Node) *textformat.Section {
	if following == nil {
		return l.last
	}
	return following.section.Prev()
}

func (l *layout) writeHeader(n *Node) {
	if !n.fresh && !n.repathed && (n.parent == nil || !n.parent.fresh && !n.parent.emptied) {
		return
	}
	setAttr(n.section, "name", n.name)
	if n.parent != nil {
		setAttr(n.section, "parent", n.parent.path())
	}
	if !l.hasIDs {
		return
	}
	if n.fresh {
		l.writeID(n)
	}
	if path := n.parent.idPath(); path != nil {
		n.section.SetAttr("parent_id_path", variant.Ints{Kind: "PackedInt32Array", Numbers: path})
	} else if n.section.Attr("parent_id_path") != nil {
		n.section.DeleteAttr("parent_id_path")
	}
}

// setAttr leaves an attribute that has the value as it is spelt.
func setAttr(section *textformat.Section, name, value string) {
	if section.AttrString(name) != value {
		section.SetAttr(name, variant.String(value))
	}
}

func (l *layout) writeID(n *Node) {
	if !n.local {
		if id := n.id(); id != 0 {
			n.section.SetAttr("unique_id", variant.Int(id))
		}
		return
	}
	if l.ids == nil {
		l.ids = make(map[string]bool, len(l.loaded))
		for _, other := range l.loaded {
			if other.section != nil {
				l.ids[other.section.AttrString("unique_id")] = true
			}
		}
	}
	for {
		id := 1 + l.Random.IntN(math.MaxInt32)
		if text := strconv.Itoa(id); !l.ids[text] {
			l.ids[text] = true
			n.section.SetAttr("unique_id", variant.Int(id))
			return
		}
	}
}

// id is the node's unique_id, or 0.
func (n *Node) id() int64 {
	if n.section != nil {
		if id, err := strconv.ParseInt(n.section.AttrString("unique_id"), 10, 32); err == nil {
			return id
		}
	}
	if n.local || n.original == nil {
		return 0
	}
	return n.original.id()
}

// idPath lets Godot find a parent that has no section again, after another scene has moved it.
func (n *Node) idPath() []int64 {
	if n == nil || n.section != nil {
		return nil
	}
	var path []int64
	for ; n.parent != nil; n = n.owner() {
		if n.id() == 0 {
			return nil
		}
		path = append([]int64{n.id()}, path...)
	}
	return path
}

// writeIndexes numbers the children whose places Godot saves, where those are new.
func (n *Node) writeIndexes() {
	if n.hidesChildren() {
		for _, child := range n.children {
			if child.local && child.floats() && !n.unplaced && child.section.Attr("index") != nil {
				child.section.DeleteAttr("index")
			}
		}
		return
	}
	for i, child := range n.presentChildren() {
		if child.section == nil {
			continue
		}
		was, had := n.indexWas[child]
		saved := !child.local || n.savesIndexes()
		switch {
		case had && (was != i || n.shuffled), saved && child.floats():
			setAttr(child.section, "index", strconv.Itoa(i))
		case !had && child.local && !saved && child.section.Attr("index") != nil:
			child.section.DeleteAttr("index")
		}
	}
}
