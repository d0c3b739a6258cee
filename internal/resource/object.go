package resource

import (
	"math"
	"slices"
	"strings"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/project"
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

func (k Kind) extends(p project.Path) bool { return slices.Contains(k.Script.Chain, p) }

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

// Put writes a line with no check, in Godot's order.
func (o *Object) Put(name string, value variant.Value, isNodeReference bool) {
	o.putAt(-1, name, value)
	o.markNodeReference(name, isNodeReference)
}

func (o *Object) putAt(index int, name string, value variant.Value) {
	if o.Section == nil {
		o.Section = o.Host.Materialize()
	}
	if index < 0 && o.Section.Get(name) == nil {
		index = o.placeOf(name)
	}
	o.File.SetEntry(o.Section, max(index, 0), name, value)
}

// Delete removes the object's own line for a property, with no check.
func (o *Object) Delete(name string) {
	if o.Section != nil {
		o.File.DeleteEntry(o.Section, name)
		o.markNodeReference(name, false)
	}
}

func (o *Object) markNodeReference(name string, isReference bool) {
	names := Layer{o.File, o.Section}.nodeReferences()
	if slices.Contains(names, name) == isReference {
		return
	}
	var marked variant.Strings
	for _, entry := range o.Section.Entries() {
		if key := entry.Key(); key == name && isReference || key != name && slices.Contains(names, key) {
			marked = append(marked, key)
		}
	}
	if len(marked) == 0 {
		o.Section.DeleteAttr(nodeReferences)
	} else {
		o.Section.SetAttr(nodeReferences, marked)
	}
}

// placeOf finds the index for a new line: before the first that Godot saves later.
func (o *Object) placeOf(name string) int {
	entries, rank := o.Section.Entries(), o.ranker()
	own, _ := rank(name)
	for i, entry := range entries {
		if other, _ := rank(entry.Key()); other != unknownRank && other > own {
			return i
		}
	}
	return len(entries)
}

const scriptRank, unknownRank = 1 << 20, math.MaxInt - 1

// ranker orders names as Godot saves them: the class's, the script, its exports, then metadata.
// A name that it does not know goes just before metadata, unless it is an item of a list.
func (o *Object) ranker() func(name string) (rank int, known bool) {
	class, source := o.Class(), o.Script()
	return func(name string) (int, bool) {
		switch {
		case name == ScriptProperty:
			return scriptRank, true
		case strings.HasPrefix(name, metadataPrefix):
			return math.MaxInt, true
		case class != nil && class.Property(name) != nil:
			return 2 * class.Property(name).Order, true
		case source != nil:
			if i := slices.IndexFunc(source.Exports, func(e script.Export) bool { return e.Name == name }); i >= 0 {
				return scriptRank + 1 + i, true
			}
		}
		if list, _, isItem := strings.Cut(name, "/"); isItem {
			return rankOfList(class, list), false
		}
		return unknownRank, false
	}
}

// listOwners are the classes that add a list which their subclasses inherit.
var listOwners = map[string][]string{
	"libraries":                  {"AnimationMixer"},
	"instance_shader_parameters": {"CanvasItem", "GeometryInstance3D"},
	"surface_material_override":  {"MeshInstance3D"},
	"blend_shapes":               {"MeshInstance3D"},
	"theme_override":             {"Control", "Window"},
}

// rankOfList follows Godot, which saves a list right after the properties of the class that adds it.
func rankOfList(class *classdb.Class, list string) int {
	if strings.HasPrefix(list, "theme_override_") {
		list = "theme_override"
	}
	for owner := class; owner != nil; owner = owner.Parent {
		if !slices.Contains(listOwners[list], owner.Name) {
			continue
		}
		for _, last := range slices.Backward(owner.Properties()) {
			if own := class.Property(last.Name); own != nil && own.Name != ScriptProperty {
				return 2*own.Order + 1
			}
		}
	}
	return scriptRank - 1
}
