package scene

import (
	"slices"

	"godot-mcp/gen/contract"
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

// pose is where a node is, as the properties to set once it has another parent.
type pose []variant.Field

// poseToKeep reads what a change of parent would disturb. inWorld is false to keep the local transform.
func (n *Node) poseToKeep(to *Node, inWorld bool, v *resource.Verdict) (pose, error) {
	o := n.object()
	var names []string
	switch class := o.Class(); {
	case class.Is("Control") && to.is("Container"):
	case class.Is("Control"):
		// In a container it has no offsets of its own, and in the editor it keeps those that it was given.
		laidOut := n.parent.is("Container")
		if laidOut {
			names = append(names, "size")
		}
		if inWorld {
			names = append(names, "global_position")
		} else if laidOut {
			names = append(names, "position")
		}
	case !inWorld:
	case class.Is("Node2D") && !sameSpace(n.parent, to, "Node2D"), class.Is("Node3D") && !sameSpace(n.parent, to, "Node3D"):
		names = []string{"global_transform"}
	case o.Opaque:
		v.Notef("its own transform was kept and not its place in the world, as its class is not known")
	}
	if names == nil {
		return nil, nil
	}
	values, err := o.Read(names...)
	if err != nil && inWorld && len(names) == 1 {
		return nil, fault.From(err).Next("%s Or set keepGlobalTransform to false.", fault.From(err).Advice)
	} else if err != nil {
		return nil, err
	}
	kept := make(pose, len(names))
	for i, name := range names {
		kept[i] = variant.Field{Name: name, Value: values[i]}
	}
	return kept, nil
}

func (p pose) restore(n *Node, v *resource.Verdict) error {
	for _, field := range p {
		if err := n.object().Set(field.Name, field.Value, v); fault.Is(err, contract.CodeInvalidInput) {
			return fault.Invalid("%s cannot keep its place in the world: %s", n, fault.From(err).Message).
				Next("Pass keepGlobalTransform false, or choose a parent whose scale is not zero.")
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (n *Node) is(class string) bool { return n.object().Class().Is(class) }

// sameSpace reports whether two parents plainly have one global transform, so that Godot need not be asked.
func sameSpace(a, b *Node, family string) bool {
	transforms := func(n *Node) bool {
		return n.object().Opaque || n.is("Control") || slices.ContainsFunc(transformProperties, n.object().Holds)
	}
	// Some 3D classes, such as cameras and lights, drop the scale that they inherit.
	differs, anyTransforms := false, false
	for _, pair := range [][2]*Node{{a, b}, {b, a}} {
		for n := pair[0]; n != nil; n = n.parent {
			anyTransforms = anyTransforms || transforms(n)
			differs = differs || !n.contains(pair[1]) && (transforms(n) || !n.is(family) || n.is("Node3D") && n.object().ClassName != family)
		}
	}
	return !differs || !anyTransforms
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
	case o.Value(layoutProperty) == layoutPosition:
	case o.Value(layoutProperty) == layoutAnchors || slices.ContainsFunc(anchorProperties, isAnchored):
		mode = layoutAnchors
	case n.origin() == nil:
		for _, field := range o.Class().Fresh(n.parent.object().Class()) {
			o.Put(field.Name, field.Value)
		}
	}
	for _, name := range o.Class().Unsaved(n.parent.object().Class()) {
		o.Delete(name)
	}
	o.Store(layoutProperty, mode)
}
