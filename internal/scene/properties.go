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

func (s *Scene) changeNode(given, property string, edit func(*resource.Object) error) (*Node, error) {
	n, err := s.findSaved(given)
	if err != nil {
		return n, err
	}
	return n, n.change(property == uniqueProperty, edit)
}

func (s *Scene) setProperty(op *api.SetProperty, v *resource.Verdict) (*Node, error) {
	return s.changeNode(op.Node, op.Property, func(o *resource.Object) error { return o.SetTagged(op.Property, op.Value, v) })
}

func (s *Scene) clearProperty(op *api.ClearProperty, v *resource.Verdict) (*Node, error) {
	return s.changeNode(op.Node, op.Property, func(o *resource.Object) error { return o.Clear(op.Property, v) })
}

func (s *Scene) setSubresource(op *api.SetSubresource, v *resource.Verdict) (*Node, error) {
	return s.changeNode(op.Node, op.Property, func(o *resource.Object) error {
		return o.SetNew(op.Property, op.Type, op.Properties.Value, v)
	})
}

func (s *Scene) attachScript(op *api.AttachScript, v *resource.Verdict) (*Node, error) {
	return s.changeNode(op.Node, resource.ScriptProperty, func(o *resource.Object) error { return o.SetScript(variant.Resource(op.Script), v) })
}

func (s *Scene) detachScript(op *api.DetachScript, v *resource.Verdict) (*Node, error) {
	return s.changeNode(op.Node, resource.ScriptProperty, func(o *resource.Object) error { return o.SetScript(variant.Nil{}, v) })
}
