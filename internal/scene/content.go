package scene

import (
	"godot-mcp/gen/api"
	"godot-mcp/internal/animation"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/tiles"
)

var errNoNode = fault.Invalid("in a scene, the operation needs a node").Next("Name the one that has the tiles or the animations.")

func (s *Scene) setCells(op *api.SetCells, v *resource.Verdict) (*Node, error) {
	n, err := s.findSaved(op.Node)
	if err != nil {
		return n, err
	}
	s.painted = append(s.painted, n)
	return n, s.painter.Paint(s.Context(), n.object(), op, v)
}

// saveCells ends a run of set_cells.
func (s *Scene) saveCells() {
	s.painter.Save()
	for _, n := range s.painted {
		n.dropIfEmpty()
	}
	s.painted = nil
}

func (s *Scene) setAtlas(op *api.SetAtlas, v *resource.Verdict) (*Node, error) {
	if !op.Node.Set {
		return nil, errNoNode
	}
	return s.changeNode(op.Node.Value, func(o *resource.Object) error { return tiles.SetAtlas(o, op, v) })
}

func (s *Scene) setAnimation(op *api.SetAnimation, v *resource.Verdict) (*Node, error) {
	if !op.Node.Set {
		return nil, errNoNode
	}
	return s.changeNode(op.Node.Value, func(o *resource.Object) error { return animation.Set(o, op, o.Host.(host).animated, v) })
}

// animated finds the node that a track of this player names.
func (n *Node) animated(path string) (*resource.Object, error) {
	base := n.targetOf("root_node")
	if base == nil {
		return nil, fault.Invalid("the root_node of %s leads nowhere", n).Next("Set it to the node from which its tracks start.")
	}
	last := base
	if target := base.follow(path, func(passed *Node) { last = passed }); target != nil {
		return target.object(), nil
	}
	problem := fault.From(n.scene.noNode(path, last))
	if meant := n.scene.root.follow(path, nil); meant != nil {
		problem = problem.Next("Use %q.", base.pathTo(meant))
	}
	return nil, fault.NotFound("there is no node %q from %s, where the player's tracks start", path, base).Next("%s", problem.Advice)
}

// addContent lists a node's cells or animations in the form in which an operation takes them.
func (r *reading) addContent(n *Node) {
	o := n.object()
	var err error
	if tiles.Has(o) {
		var patches []api.CellRows
		patches, err = tiles.Read(o)
		for i := range patches {
			if r.page.Wants() && r.page.Fits(&patches[i]) {
				r.Cells = append(r.Cells, patches[i])
			}
		}
	} else {
		r.Animations, err = animation.Read(o, r.page)
	}
	if err != nil {
		r.note("not all of its content can be read: %.200s", fault.From(err).Message)
	}
}
