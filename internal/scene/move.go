package scene

import (
	"cmp"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
)

// The editor keeps this on each child of a TabContainer.
const tabIndex = "metadata/_tab_index"

func (s *Scene) rename(op *api.RenameNode, v *resource.Verdict) (*Node, error) {
	n, err := s.findPresent(op.Node)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(n.checkOwned(op.Op), n.checkSaved(), checkName(op.Name)); err != nil {
		return n, err
	}
	if n.parent == nil {
		// No path has the root's name in it.
		n.name = op.Name
		setAttr(n.section, "name", n.name)
		return n, nil
	}
	if err := n.parent.checkFree(op.Name, n); err != nil || op.Name == n.name {
		return n, err
	}
	if err := n.noteOtherScenes(v); err != nil {
		return n, err
	}
	pointers := s.bindPointers()
	err = n.changingUnique(func() error {
		at := n.index()
		n.parent.detach(n)
		n.name = op.Name
		n.parent.insert(n, at)
		return nil
	}, n.isUnique())
	n.repathed, s.reshaped = true, true
	pointers.follow(pointers.through[n], v)
	return n, err
}

func (s *Scene) move(op *api.MoveNode, v *resource.Verdict) (*Node, error) {
	n, err := s.findPresent(op.Node)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(n.checkNotRoot("moved"), n.checkOwned(op.Op)); err != nil {
		return n, err
	}
	from, to := n.parent, n.parent
	if op.Parent.Set {
		if to, err = s.findPresent(op.Parent.Value); err != nil {
			return n, err
		}
	} else if !op.Index.Set {
		return n, fault.Invalid("move_node needs a parent or an index").Next("Give one, or both.")
	}
	if n.contains(to) {
		return n, fault.Invalid("%s cannot go below itself", n).Next("Choose a parent outside it.")
	}
	if err := cmp.Or(to.checkSaved(), to.checkFree(n.name, n)); err != nil {
		return n, err
	}
	if op.Index.Set {
		if err := to.checkPlace(op.Index.Value, n); err != nil {
			return n, err
		}
	}
	if from == to {
		n.relocate(to, op.Index)
		return n, nil
	}
	return n, n.reparent(to, op, v)
}

func (n *Node) relocate(to *Node, index api.OptInt) {
	n.parent.reorder()
	to.reorder()
	n.parent.detach(n)
	to.insert(n, index.Or(len(to.children)))
	n.unplaced = true
}

func (n *Node) reparent(to *Node, op *api.MoveNode, v *resource.Verdict) error {
	kept, err := n.poseToKeep(to, op.KeepGlobalTransform.Or(true), v)
	if err != nil {
		return err
	}
	if err := n.noteOtherScenes(v); err != nil {
		return err
	}
	if n.parent.is("TabContainer") {
		n.object().Delete(tabIndex)
	}
	pointers := n.scene.bindPointers()
	pointers.bindImplied(n)
	n.relocate(to, op.Index)
	n.repathed = true
	pointers.follow(pointers.through[n], v)
	n.fitLayoutMode()
	return kept.restore(n, v)
}
