package scene

import (
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
)

func (s *Scene) setEditable(op *api.SetEditableChildren, v *resource.Verdict) (*Node, error) {
	n, err := s.findSaved(op.Node)
	if err != nil {
		return n, err
	}
	if _, isInstance := n.instancePath(); !isInstance && n.editable == nil || n.parent == nil {
		return n, fault.Invalid("%s is not an instanced scene", n).Next("Its children can be changed as they are.")
	}
	switch {
	case n.isEditable() == op.Enabled:
		v.Notef("nothing had to change")
	case op.Enabled && n.isPlaceholder():
		return n, fault.Invalid("%s is a placeholder, which has no children until the game loads it", n).Next("Instance the scene instead.")
	case op.Enabled:
		n.markEditable()
		n.repeatEditables()
	case !n.local && n.original != nil && n.original.isEditable():
		return n, resource.Refuse(contract.ReasonEditableFromBaseScene,
			fmt.Sprintf("%s makes %s editable", n.declaredIn(), n), "Apply set_editable_children to it in that scene.")
	default:
		return n, n.close(v)
	}
	return n, nil
}

func (n *Node) markEditable() {
	s := n.scene
	s.mark(&editable{s.newLink(s.Doc.NewSection(editableSection), endpoint{node: n})})
}

// repeatEditables marks the instances inside that are editable in their own scene, as the editor does.
func (n *Node) repeatEditables() {
	for _, child := range n.allChildren() {
		if !child.local && child.owner().isOpen() {
			if child.editable == nil && child.isEditable() {
				child.markEditable()
			}
			child.repeatEditables()
		}
	}
}

// close takes back all that the scene says about an instance's children, as the editor does.
func (n *Node) close(v *resource.Verdict) error {
	var inner []*Node
	for _, child := range n.children {
		if !child.local && child.owner() == n {
			child.walk(func(below *Node) { inner = append(inner, below) })
		}
	}
	for _, below := range inner {
		if below.local {
			return resource.Refuse(contract.ReasonInstancedChildNotEditable,
				fmt.Sprintf("%s was added inside %s, and would be lost", below, n), "First apply move_node or remove_node to it.")
		}
	}
	var dropped []string
	for _, below := range inner {
		if below.section != nil {
			dropped = append(dropped, below.path())
		}
		below.dropSection()
		below.unmarkEditable()
		below.touch()
		for _, c := range below.links {
			if c.section != nil && c.from.node == below {
				dropped = append(dropped, c.String())
				n.scene.unlink(&c.link)
			}
		}
	}
	n.unmarkEditable()
	n.scene.uniques = nil
	if len(dropped) > 0 {
		v.Notef("these overrides were dropped: %s", fault.Listed(dropped))
	}
	return nil
}

func (n *Node) unmarkEditable() {
	if n.editable != nil {
		n.scene.unlink(&n.editable.link)
		n.editable = nil
	}
}
