package scene

import (
	"fmt"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
)

// owner is what Node.owner would be: the root, or the instance that the node came with.
func (n *Node) owner() *Node {
	switch {
	case n.parent == nil:
		return nil
	case n.local:
		return n.scene.root
	case n.original == nil:
		return n.nearestLocal()
	}
	wanted, ancestor := n.original.owner(), n.parent
	for !ancestor.local && ancestor.original != wanted {
		ancestor = ancestor.parent
	}
	return ancestor
}

// isEditable reports whether an instance has editable children, here or in the scene that it came from.
func (n *Node) isEditable() bool {
	return n.editable != nil || !n.local && n.original != nil && n.original.isEditable()
}

// isOpen reports whether Godot saves changes to the nodes that this one owns.
func (n *Node) isOpen() bool { return n.parent == nil || n.isEditable() }

// closedInstance returns the outermost instance that keeps Godot from saving the node, or nil.
func (n *Node) closedInstance() (closed *Node) {
	for ; n.parent != nil; n = n.parent {
		if owner := n.owner(); !owner.isOpen() {
			closed = owner
		}
	}
	return closed
}

// checkSaved refuses a node whose changes, or new children, the saved file would not have.
func (n *Node) checkSaved() error {
	closed := n.closedInstance()
	if closed == nil {
		return nil
	}
	return resource.Refuse(contract.ReasonInstancedChildNotEditable,
		fmt.Sprintf("%s is inside the instance %s, whose children are not editable", n, closed),
		fmt.Sprintf(`First apply {"op":"set_editable_children","node":%q,"enabled":true}, or change %s itself.`, closed.path(), n.declaredIn()))
}

// checkOwned refuses to remove, rename or move a node that another scene declares.
func (n *Node) checkOwned(op string) error {
	if n.local {
		return nil
	}
	return resource.Refuse(contract.ReasonNodeNotOwned,
		fmt.Sprintf("%s is declared in %s", n, n.declaredIn()),
		fmt.Sprintf("Apply %s to it in that scene.", op))
}

func (n *Node) checkNotRoot(verb string) error {
	if n.parent != nil {
		return nil
	}
	return fault.Invalid("the root cannot be %s", verb).Next("Name a node below it, or make another scene with %s.", contract.ToolSceneCreate)
}

// checkPlace refuses a place among the children that Godot would not save. moving is left out of the count.
func (n *Node) checkPlace(at int, moving *Node) error {
	count, firstFree := 0, 0
	for _, child := range n.allChildren() {
		if child != moving {
			if count++; !child.local && !child.vanished {
				firstFree = count
			}
		}
	}
	switch {
	case at > count:
		return fault.Invalid("index %d is past the end of %s, where the last place is %d", at, n, count).Next("Leave index out to put the node last.")
	case at < count && n.hidesChildren():
		return fault.Unsupported("the children of %s are not known, because %v", n, n.whyHidden()).Next("Leave index out to put the node last.")
	case at < firstFree && !n.savesIndexes():
		return resource.Refuse(contract.ReasonOrderNotSaved,
			fmt.Sprintf("Godot puts new children of the instance %s after its own", n),
			fmt.Sprintf("Use an index of at least %d.", firstFree))
	}
	return nil
}

// savesIndexes reports whether Godot writes an index for the children that this scene gives the node.
func (n *Node) savesIndexes() bool {
	_, inherits := n.scene.root.sourcePath()
	return inherits || !n.local
}
