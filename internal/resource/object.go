package resource

import (
	"slices"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/script"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

const (
	// ScriptProperty holds an object's script.
	ScriptProperty = "script"
	metadataPrefix = "metadata/"
	// A node's header lists the properties whose NodePath stands for the node that it leads to.
	nodeReferences = "node_paths"
)

// Layer is one file's lines for an object.
type Layer struct {
	File    *File
	Section *textformat.Section
}

// Host is the scene around an object that is a node.
type Host interface {
	// Materialize gives a section to a node that so far only another scene describes.
	Materialize() *textformat.Section
	// Parent is nil for the root.
	Parent() *Object
	Children() []*Object
	// Reference finds a node as an operation names it, and the path to it from this one.
	Reference(given string) (*Object, variant.NodePath, error)
	// FromRoot turns a path from this node into one from the scene's root.
	FromRoot(path variant.NodePath) string
}

// Object is a node or a resource.
type Object struct {
	File *File
	// Section is nil for a node that this file does not mention.
	Section   *textformat.Section
	ClassName string
	// Inherited are the lines of the scenes that the node comes from, the nearest first.
	Inherited []Layer
	// Opaque marks a node from a scene that cannot be read, whose inherited values are unknown.
	Opaque bool
	Host   Host
}

// Class is nil for a class that the engine's model lacks.
func (o *Object) Class() *classdb.Class { return o.File.Classes.Class(o.ClassName) }

// Kind is the object's class with its script.
func (o *Object) Kind() Kind { return Kind{o.Class(), o.ClassName, o.Script()} }

// Layers returns all the object's lines, its own first.
func (o *Object) Layers() []Layer {
	if o.Section == nil {
		return o.Inherited
	}
	return append([]Layer{{o.File, o.Section}}, o.Inherited...)
}

// Lookup returns the line that decides a property, or nil if it has its default.
func (o *Object) Lookup(name string) (*textformat.Entry, Layer) {
	if o.Section != nil {
		if entry := o.Section.Get(name); entry != nil {
			return entry, Layer{o.File, o.Section}
		}
	}
	return lookup(o.Inherited, name)
}

func lookup(layers []Layer, name string) (*textformat.Entry, Layer) {
	for _, layer := range layers {
		if entry := layer.Section.Get(name); entry != nil {
			return entry, layer
		}
	}
	return nil, Layer{}
}

// Value returns a stored property's value, or its engine default, or nil.
func (o *Object) Value(name string) variant.Value {
	if entry, _ := o.Lookup(name); entry != nil {
		return entry.Value()
	}
	if class := o.Class(); class != nil && class.Property(name) != nil {
		return class.Property(name).Default
	}
	return nil
}

// Holds reports whether this file or an inherited one has a line for the property.
func (o *Object) Holds(name string) bool {
	entry, _ := o.Lookup(name)
	return entry != nil
}

// ScriptPath returns the file of the object's script, or file::id for one that is built in.
func (o *Object) ScriptPath() string {
	entry, layer := o.Lookup(ScriptProperty)
	if entry == nil {
		return ""
	}
	switch value := layer.File.Portable(entry.Value()).(type) {
	case variant.Resource:
		return string(value)
	case variant.SubRef:
		return layer.File.Path.String() + "::" + string(value)
	}
	return ""
}

// Script returns what the object's script declares, or nil if it has none.
func (o *Object) Script() *script.Interface {
	entry, layer := o.Lookup(ScriptProperty)
	if entry == nil {
		return nil
	}
	switch ref := entry.Value().(type) {
	case variant.Nil:
		return nil
	case variant.ExtRef:
		if p, ok := layer.File.Target(ref); ok {
			return o.File.Scripts.Interface(p)
		}
	case variant.SubRef:
		if builtIn := layer.File.Sub(ref); builtIn != nil {
			source, _ := builtIn.Value("script/source").(variant.String)
			return o.File.Scripts.InterfaceOfSource(string(source))
		}
	}
	return &script.Interface{}
}

func (o *Object) parentClass() *classdb.Class {
	if o.Host == nil || o.Host.Parent() == nil {
		return nil
	}
	return o.Host.Parent().Class()
}

// IsNodeReference reports whether the layer's NodePaths for a property stand for nodes.
func (l Layer) IsNodeReference(name string) bool { return slices.Contains(l.nodeReferences(), name) }

func (l Layer) nodeReferences() []string {
	if attr := l.Section.Attr(nodeReferences); attr != nil {
		names, _ := attr.Value().(variant.Strings)
		return names
	}
	return nil
}
