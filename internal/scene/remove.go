package scene

import (
	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
)

func (s *Scene) remove(op *api.RemoveNode, v *resource.Verdict) (*Node, error) {
	n, err := s.find(op.Node)
	if err != nil {
		return nil, err
	}
	if err := n.checkNotRoot("removed"); err != nil {
		return n, err
	}
	if err := n.checkOwned(op.Op); err != nil && !n.vanished {
		return n, err
	}
	if err := n.noteOtherScenes(v); err != nil {
		return n, err
	}
	pointers := s.bindPointers()
	var affected []*pointer
	var cut []string
	n.walk(func(below *Node) {
		affected = append(affected, pointers.through[below]...)
		for _, c := range below.links {
			if c.section != nil && !(n.contains(c.from.node) && n.contains(c.to.node)) {
				cut = append(cut, c.String())
			}
			s.unlink(&c.link)
		}
		below.releaseUnique()
	})
	n.walk(func(below *Node) {
		below.gone = true
		below.dropSection()
	})
	n.parent.reorder()
	n.parent.detach(n)
	if len(cut) > 0 {
		v.Notef("these connections went with it: %s", fault.Listed(cut))
	}
	pointers.follow(affected, v)
	return n, nil
}
