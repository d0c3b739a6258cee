package scene

import (
	"strings"

	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// host gives a node's properties what they need to know of the tree.
type host struct{ *Node }

func (h host) Materialize() *textformat.Section {
	if h.section == nil {
		h.attach(h.scene.Doc.NewSection(nodeSection))
		h.object().Section = h.section
	}
	return h.section
}

func (h host) Parent() *resource.Object {
	if h.parent == nil {
		return nil
	}
	return h.parent.object()
}

func (h host) Children() []*resource.Object {
	var children []*resource.Object
	for _, child := range h.presentChildren() {
		children = append(children, child.object())
	}
	return children
}

func (h host) Reference(given string) (*resource.Object, variant.NodePath, error) {
	target, err := h.scene.findPresent(given)
	if err != nil {
		return nil, "", err
	}
	return target.object(), variant.NodePath(h.pathTo(target)), nil
}

func (h host) FromRoot(path variant.NodePath) string {
	if target := h.follow(string(path), nil); target != nil {
		return target.path()
	}
	return strings.TrimPrefix(h.path()+"/"+string(path), "./")
}
