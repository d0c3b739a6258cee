package scene

import (
	"errors"

	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// A damaged project can instance a scene inside itself. No sound one nests this deep.
const deepestInstance = 64

// graft ties a node to the scene that it comes from. That scene is read only once it matters.
type graft struct {
	// original is the node in the other scene that this one stands for: for an instance, its root.
	original *Node
	// unreadable says why an instance has no original.
	unreadable       error
	sought, expanded bool
	generation       int
}

// sourcePath returns the scene that this very node instances or inherits, if it does.
func (n *Node) sourcePath() (p project.Path, isInstance bool) {
	if !n.local {
		return "", false
	}
	if attr := n.section.Attr("instance"); attr != nil {
		ref, _ := attr.Value().(variant.ExtRef)
		p, _ = n.scene.Target(ref)
		return p, true
	}
	if n.isPlaceholder() {
		return n.scene.Locate(n.section.AttrString("instance_placeholder")), true
	}
	return "", false
}

func (n *Node) isPlaceholder() bool { return n.local && n.section.Attr("instance_placeholder") != nil }

// origin returns the original, or nil.
func (n *Node) origin() *Node {
	if n.sought || !n.local {
		return n.original
	}
	n.sought = true
	if p, isInstance := n.sourcePath(); isInstance && p == "" {
		n.unreadable = errors.New("its scene is not a file of the project")
	} else if isInstance {
		var from *Scene
		if from, n.unreadable = n.scene.sources.open(n.scene.Library, p); from != nil {
			n.original = from.root
		}
	}
	return n.original
}

// allChildren returns the children, with those that come from another scene.
func (n *Node) allChildren() []*Node {
	if n.expanded {
		return n.children
	}
	n.expanded = true
	if n.origin() == nil || n.isPlaceholder() || n.generation > deepestInstance {
		return n.children
	}
	for _, child := range n.original.allChildren() {
		if !child.vanished {
			mirror := graft{original: child, generation: max(child.generation, n.generation-1) + 1}
			n.insert(&Node{scene: n.scene, name: child.name, graft: mirror}, len(n.children))
		}
	}
	return n.children
}

// hidesChildren reports whether the node may have children that cannot be known.
func (n *Node) hidesChildren() bool {
	if origin := n.origin(); origin != nil {
		return origin.hidesChildren()
	}
	return !n.local || n.unreadable != nil
}

// whyHidden returns what keeps the node's source from being read, or nil.
func (n *Node) whyHidden() error {
	switch {
	case n.origin() != nil:
		return n.original.whyHidden()
	case n.local:
		return n.unreadable
	}
	return n.parent.whyHidden()
}

// instancePath returns the scene of which the node is an instance, in whichever file says so.
func (n *Node) instancePath() (project.Path, bool) {
	if !n.local && n.original != nil {
		return n.original.instancePath()
	}
	return n.sourcePath()
}

// declaredIn names the scene that declares a node that is not local.
func (n *Node) declaredIn() project.Path {
	switch {
	case n.local:
		return n.scene.Path
	case n.original != nil:
		return n.original.declaredIn()
	}
	p, _ := n.nearestLocal().sourcePath()
	return p
}

func (n *Node) nearestLocal() *Node {
	for !n.local {
		n = n.parent
	}
	return n
}

// object returns the node as something with properties.
func (n *Node) object() *resource.Object {
	if n.view != nil {
		return n.view
	}
	n.view = &resource.Object{File: n.scene.File, Section: n.section, Host: host{n}}
	if origin := n.origin(); origin != nil {
		base := origin.object()
		n.view.ClassName, n.view.Inherited, n.view.Opaque = base.ClassName, base.Layers(), base.Opaque
	} else if n.view.Opaque = n.hidesChildren(); !n.view.Opaque {
		n.view.ClassName = n.section.AttrString("type")
	}
	return n.view
}
