package scene

import (
	"cmp"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

func (s *Scene) add(op *api.AddNode, v *resource.Verdict) (*Node, error) {
	parent, err := s.findSaved(op.Parent)
	if err != nil {
		return nil, err
	}
	kind, err := s.nodeKind(op.Type, v)
	if err != nil {
		return nil, err
	}
	section := s.Doc.NewSection(nodeSection)
	setAttr(section, "type", kind.ClassName)
	n, err := parent.addChild(op.Name, op.Index, section)
	if err != nil {
		return nil, err
	}
	return n, n.initialize(kind, op.Properties.Value, v)
}

// nodeKind also takes a class that the engine's model lacks, if the scene shows that it exists.
func (s *Scene) nodeKind(name string, v *resource.Verdict) (resource.Kind, error) {
	kind, err := s.KindNamed(name, "Node")
	isExample := func(n *Node) bool { return n.section != nil && n.section.AttrString("type") == name }
	if err != nil && name != "" && s.Classes.Class(name) == nil && slices.ContainsFunc(s.loaded, isExample) {
		v.Notef("%s was not checked: the engine's model lacks it, but the scene has another", name)
		return resource.Kind{ClassName: name}, nil
	}
	return kind, err
}

func (s *Scene) instance(op *api.InstanceScene, v *resource.Verdict) (*Node, error) {
	parent, err := s.findSaved(op.Parent)
	if err != nil {
		return nil, err
	}
	section := s.Doc.NewSection(nodeSection)
	rootName, err := s.linkScene(section, op.Scene, v)
	if err != nil {
		return nil, err
	}
	name := op.Name.Value
	if !op.Name.Set {
		name = parent.freeName(rootName)
	}
	n, err := parent.addChild(name, op.Index, section)
	if err != nil {
		return nil, err
	}
	n.fitLayoutMode()
	return n, n.initialize(resource.Kind{}, op.Properties.Value, v)
}

// linkScene makes a section that of an instance, and returns the name of the scene's root.
func (s *Scene) linkScene(section *textformat.Section, given string, v *resource.Verdict) (string, error) {
	p, kind, err := s.Find(given)
	if err != nil {
		return "", err
	}
	if !kind.Class.Is("PackedScene") {
		return "", fault.Invalid("%s is %s, not a scene", p, kind).Next("Name a .tscn, a .scn or a 3D model.")
	}
	ref, err := s.Link(p, kind)
	if err != nil {
		return "", err
	}
	section.SetAttr("instance", ref)
	from, err := s.sources.open(s.Library, p)
	if err == nil {
		return from.root.name, nil
	} else if p.IsTextResource() || p.Ext() == ".scn" {
		return "", err
	}
	v.Notef("the nodes of %s are not known until Godot has imported it", p)
	return rootNameFor(p), nil
}

func rootNameFor(p project.Path) string {
	return cmp.Or(nameOfFile(p.Base()[:len(p.Base())-len(p.Ext())]), "Root")
}

// addChild declares a node, last unless an index is given.
func (n *Node) addChild(name string, index api.OptInt, section *textformat.Section) (*Node, error) {
	if err := cmp.Or(checkName(name), n.checkFree(name, nil)); err != nil {
		return nil, err
	}
	if index.Set {
		if err := n.checkPlace(index.Value, nil); err != nil {
			return nil, err
		}
	}
	child := &Node{scene: n.scene, name: name, local: true}
	n.reorder()
	n.insert(child, index.Or(len(n.children)))
	child.attach(section)
	n.scene.pointers.treeGrew()
	return child, nil
}

func (n *Node) initialize(kind resource.Kind, properties api.Properties, v *resource.Verdict) error {
	fields, err := resource.Fields(properties)
	if err != nil {
		return err
	}
	if n.parent == nil {
		n.repeatEditables()
	}
	claims := slices.ContainsFunc(fields, func(field variant.Field) bool { return field.Name == uniqueProperty })
	return n.change(claims, func(o *resource.Object) error { return o.Initialize(kind, fields, v) })
}
