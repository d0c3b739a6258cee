package scene

import (
	"cmp"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
)

// Each copy of a parent can double a scene, so a short batch could ask for more than any memory.
// A copy counts as its text, and this much for the header that it has yet to get.
const bytesOfNode = 128

func (s *Scene) duplicate(op *api.DuplicateNode, v *resource.Verdict) (*Node, error) {
	n, err := s.findPresent(op.Node)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(n.checkNotRoot("duplicated"), n.checkOwned(op.Op), n.checkSaved()); err != nil {
		return n, err
	}
	var originals []*Node
	n.walk(func(below *Node) { originals = append(originals, below) })
	for _, original := range originals {
		if s.copied += bytesOfNode; original.section != nil {
			s.copied += original.section.Size()
		}
	}
	if s.copied > contract.MaxTextFileBytes {
		return n, fault.Invalid("the batch copies more than the limit of %d MiB for a scene", contract.MaxTextFileBytes>>20).Next("Instance a scene instead.")
	}
	name := op.Name.Value
	if !op.Name.Set {
		name = n.parent.freeName(n.name)
	}
	// The original's own place is one that Godot saves, and so is the next.
	var index api.OptInt
	if at := n.index() + 1; !n.parent.hidesChildren() && n.parent.checkPlace(at, nil) == nil {
		index.SetTo(at)
	}
	top, err := n.parent.addChild(name, index, copyOf(n.section))
	if err != nil {
		return n, err
	}
	copies := map[*Node]*Node{n: top}
	for _, original := range originals {
		if original != n {
			copies[original] = copies[original.parent].copyChild(original)
		}
	}
	for _, original := range originals {
		copies[original].finishCopy(original, copies, v)
	}
	return top, nil
}

func copyOf(section *textformat.Section) *textformat.Section {
	clone := section.Clone()
	clone.DeleteAttr("unique_id")
	return clone
}

// copyChild is called for the original's children in order, so each goes last among those copied so far.
func (n *Node) copyChild(original *Node) *Node {
	// The copy takes the original's children, those from other scenes too.
	n.expanded = true
	child := &Node{scene: n.scene, name: original.name, local: original.local, vanished: original.vanished}
	if !original.local {
		child.graft = graft{original: original.original, generation: original.generation}
	}
	n.insert(child, len(n.children))
	if original.section != nil {
		child.attach(copyOf(original.section))
	}
	return child
}

// finishCopy gives a copy its original's outgoing connections, and takes away the %Name that only one can have.
func (n *Node) finishCopy(original *Node, copies map[*Node]*Node, v *resource.Verdict) {
	s := n.scene
	if n.local && n.isUnique() {
		n.object().Delete(uniqueProperty)
		v.Notef("the copy of %%%s is not unique", original.name)
	}
	if original.editable != nil {
		n.markEditable()
	}
	for _, c := range slices.Clone(original.links) {
		if c.section != nil && c.from.node == original {
			to := endpoint{cmp.Or(copies[c.to.node], c.to.node), c.to.rest}
			s.join(&connection{s.newLink(c.section.Clone(), endpoint{n, c.from.rest}), to})
		}
	}
	if n.section != nil && len(s.SubsUsedBy(n.section)) > 0 {
		v.Notef("the copy shares its sub-resources with the original; set_subresource gives it its own")
	}
	n.touch()
}
