package scene

import (
	"godot-mcp/gen/api"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// change edits the node's properties. claims is whether that may make it a %Name.
func (n *Node) change(claims bool, edit func(*resource.Object) error) error {
	defer n.dropIfEmpty()
	defer n.touch()
	return n.changingUnique(func() error { return edit(n.object()) }, claims)
}

func (s *Scene) changeNode(given string, edit func(*resource.Object) error) (*Node, error) {
	n, err := s.findSaved(given)
	if err != nil {
		return n, err
	}
	return n, n.change(false, edit)
}

// changeProperty is changeNode for an edit that may take a %Name away, and so break the paths that use it.
func (s *Scene) changeProperty(given, property string, v *resource.Verdict, edit func(*resource.Object) error) (*Node, error) {
	if property != uniqueProperty {
		return s.changeNode(given, edit)
	}
	n, err := s.findSaved(given)
	if err != nil {
		return n, err
	} else if !n.isUnique() {
		defer s.pointers.treeGrew()
		return n, n.change(true, edit)
	}
	pointers := s.bindPointers()
	if err := n.change(true, edit); err != nil || n.isUnique() {
		return n, err
	}
	pointers.follow(pointers.through[n], v)
	return n, n.noteOtherUsesOfUnique(v)
}

func (s *Scene) setProperty(op *api.SetProperty, v *resource.Verdict) (*Node, error) {
	return s.changeProperty(op.Node, op.Property, v, func(o *resource.Object) error { return o.SetTagged(op.Property, op.Value, v) })
}

func (s *Scene) clearProperty(op *api.ClearProperty, v *resource.Verdict) (*Node, error) {
	return s.changeProperty(op.Node, op.Property, v, func(o *resource.Object) error { return o.Clear(op.Property, v) })
}

func (s *Scene) setSubresource(op *api.SetSubresource, v *resource.Verdict) (*Node, error) {
	return s.changeNode(op.Node, func(o *resource.Object) error {
		return o.SetNew(op.Property, op.Type, op.Properties.Value, v)
	})
}

func (s *Scene) attachScript(op *api.AttachScript, v *resource.Verdict) (*Node, error) {
	return s.changeNode(op.Node, func(o *resource.Object) error { return o.SetScript(variant.Resource(op.Script), v) })
}

func (s *Scene) detachScript(op *api.DetachScript, v *resource.Verdict) (*Node, error) {
	return s.changeNode(op.Node, func(o *resource.Object) error { return o.SetScript(variant.Nil{}, v) })
}
