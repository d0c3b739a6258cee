package scene

import (
	"slices"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// The values of Control.layout_mode.
const (
	layoutPosition variant.Int = iota
	layoutAnchors
	layoutContainer
	layoutUncontrolled
)

const layoutProperty = "layout_mode"

var (
	anchorProperties    = []string{"anchor_left", "anchor_top", "anchor_right", "anchor_bottom"}
	transformProperties = []string{"position", "rotation", "scale", "skew", "transform", "top_level", "offset"}
)

// pose is where a node is in the world, as the property that says so.
type pose struct {
	property string
	value    variant.Value
}

// poseToKeep reads what a change of parent would disturb. It is nil where nothing would be.
func (n *Node) poseToKeep(to *Node, v *resource.Verdict) (*pose, error) {
	o := n.object()
	property, family := "global_transform", ""
	switch class := o.Class(); {
	case class.Is("Node2D"):
		family = "Node2D"
	case class.Is("Node3D"):
		family = "Node3D"
	case class.Is("Control") && !to.is("Container") && !n.parent.is("Container"):
		property = "global_position"
	case o.Opaque:
		v.Notef("its own transform was kept and not its place in the world, as its class is not known")
		return nil, nil
	default:
		return nil, nil
	}
	if family != "" && sameSpace(n.parent, to, family) {
		return nil, nil
	}
	values, err := o.Read(property)
	if err != nil {
		return nil, fault.From(err).Next("%s Or set keepGlobalTransform to false.", fault.From(err).Advice)
	}
	return &pose{property, values[0]}, nil
}

func (p *pose) restore(n *Node, v *resource.Verdict) error {
	if p == nil {
		return nil
	}
	return n.object().Set(p.property, p.value, v)
}

func (n *Node) is(class string) bool { return n.object().Class().Is(class) }

// sameSpace reports whether two parents plainly have one global transform, so that Godot need not be asked.
func sameSpace(a, b *Node, family string) bool {
	transforms := func(n *Node) bool {
		return n.object().Opaque || n.is("Control") || slices.ContainsFunc(transformProperties, n.holds)
	}
	differs, anyTransforms := false, false
	for _, pair := range [][2]*Node{{a, b}, {b, a}} {
		for n := pair[0]; n != nil; n = n.parent {
			anyTransforms = anyTransforms || transforms(n)
			differs = differs || !n.contains(pair[1]) && (transforms(n) || !n.is(family))
		}
	}
	return !differs || !anyTransforms
}

func (n *Node) holds(property string) bool {
	entry, _ := n.object().Lookup(property)
	return entry != nil
}

// fitLayoutMode writes what the editor saves for a Control under its present parent.
func (n *Node) fitLayoutMode() {
	if !n.is("Control") {
		return
	}
	o, mode := n.object(), layoutPosition
	isAnchored := func(property string) bool { return !variant.Equal(o.Value(property), variant.Float(0)) }
	switch {
	case n.parent.object().Opaque:
		return
	case n.parent.is("Container"):
		mode = layoutContainer
	case !n.parent.is("Control"):
		mode = layoutUncontrolled
	case o.Value(layoutProperty) == layoutAnchors || slices.ContainsFunc(anchorProperties, isAnchored):
		mode = layoutAnchors
	}
	for _, name := range o.Class().Unsaved(n.parent.object().Class()) {
		o.Delete(name)
	}
	o.Store(layoutProperty, mode, false)
}
