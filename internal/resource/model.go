package resource

import (
	"slices"
	"strconv"
	"strings"

	"godot-mcp/internal/engine"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// bulky are the classes whose content is large and decides nothing about the object that holds them.
var bulky = []string{
	"Texture", "Image", "Font", "AudioStream", "TileSet", "MeshLibrary", "PackedScene", "MultiMesh", "Shape3D",
	"NavigationMesh", "NavigationPolygon", "Occluder3D", "LightmapGIData", "VoxelGIData", "VideoStream",
}

// model describes an object to the engine, with no script and no path into the project.
type model struct {
	engine.Subject
	into *File
	// withMeshes is for the properties that a mesh's surfaces and blend shapes give its instance.
	withMeshes bool
	// withImages is for a texture, which takes no empty one.
	withImages bool
	// measuring is for a question about geometry, and measured counts the nodes added for it.
	measuring bool
	measured  int
	// unreadable names a resource that may give the object properties, and had to be left out.
	unreadable string
	keys       map[origin]variant.SubRef
	origins    map[variant.SubRef]origin
}

// origin is a reference, and the file in which it means something.
type origin struct {
	file *File
	ref  variant.Value
}

// model describes the object well enough for a question about the named properties.
func (o *Object) model(withMeshes bool, names ...string) *model {
	m := &model{into: o.File, withMeshes: withMeshes, keys: map[origin]variant.SubRef{}, origins: map[variant.SubRef]origin{}}
	m.withImages, m.measuring = o.Class().Is("Texture"), o.needsMeasuring(names)
	m.Resources = map[string]engine.Blueprint{}
	m.Object = m.blueprint(o, true)
	m.PhysicalLightUnits = slices.ContainsFunc(lit, o.Class().Is) && o.File.physicalLightUnits()
	if o.Host == nil {
		return m
	}
	m.surround(o)
	if o.Class().Is("Control") || m.measuring {
		m.Viewport = o.File.viewport()
	}
	return m
}

// blueprint lists the lines that the engine owns, in the order of loading. Of an ancestor, only
// plain values matter: it is there for its place and size.
func (m *model) blueprint(o *Object, whole bool) engine.Blueprint {
	class, source := o.Class(), o.Script()
	if class == nil {
		return engine.Blueprint{Class: "Node"}
	}
	blueprint := engine.Blueprint{Class: class.Name}
	for _, layer := range slices.Backward(o.Layers()) {
		pastScript := false
		for _, entry := range layer.Section.Entries() {
			name := entry.Key()
			property := class.Property(name)
			switch {
			case name == ScriptProperty:
				pastScript = true
			case strings.HasPrefix(name, metadataPrefix), source != nil && source.Export(name) != nil, layer.IsNodeReference(name):
			case property == nil && (pastScript || !whole), property != nil && property.Unsafe:
			case whole || len(entry.Raw()) < longestShown && len(RefsIn(entry)) == 0:
				blueprint.Fields = append(blueprint.Fields, variant.Field{Name: name, Value: m.value(layer.File, entry.Value())})
			}
		}
	}
	return blueprint
}

// value replaces each reference with the key of a blueprint.
func (m *model) value(f *File, value variant.Value) variant.Value {
	return variant.MapLeaves(value, func(leaf variant.Value) variant.Value {
		switch leaf.(type) {
		case variant.ExtRef, variant.SubRef:
		default:
			return leaf
		}
		from := origin{f, leaf}
		key, known := m.keys[from]
		if !known {
			key = variant.SubRef(strconv.Itoa(len(m.keys)))
			m.keys[from], m.origins[key] = key, from
			m.Resources[string(key)] = m.resource(from)
		}
		return key
	})
}

func (m *model) resource(from origin) engine.Blueprint {
	section := from.file.declared[from.ref]
	if section == nil {
		return engine.Blueprint{Class: "Resource", StandIn: true}
	}
	if ref, ok := from.ref.(variant.SubRef); ok {
		return m.content(from.file.Sub(ref))
	}
	p, _ := from.file.Target(from.ref.(variant.ExtRef))
	_, kind, err := from.file.Find(string(p))
	if err != nil {
		kind = from.file.kindOfClass(section.AttrString("type"))
	}
	return m.file(p, kind)
}

func (m *model) file(p project.Path, kind Kind) engine.Blueprint {
	if m.measuring {
		if measured, ok := m.measure(p, kind); ok {
			return measured
		}
	}
	if m.leavesOut(kind) {
		return standIn(kind)
	}
	if p.Ext() == ".gdshader" {
		if code, ok := m.into.shaderCode(p, nil); ok {
			return engine.Blueprint{Class: "Shader", Fields: []variant.Field{{Name: "code", Value: variant.String(code)}}}
		}
	} else if file, err := m.into.Open(p); err == nil && file.Main() != nil {
		return m.content(file.Main())
	}
	m.unreadable = p.String()
	return standIn(kind)
}

func (m *model) content(o *Object) engine.Blueprint {
	kind := Kind{Class: o.Class(), ClassName: o.ClassName}
	if m.leavesOut(kind) {
		return standIn(kind)
	}
	return m.blueprint(o, true)
}

func (m *model) leavesOut(kind Kind) bool {
	if kind.Class.Is("Image") && m.withImages || m.measuring && slices.ContainsFunc(measurable, kind.Class.Is) {
		return false
	} else if m.measuring && kind.Class.Is("Material") {
		return true
	}
	return kind.Class == nil || kind.Class.Is("Script") || slices.ContainsFunc(bulky, kind.Class.Is) || kind.Class.Is("Mesh") && !m.withMeshes
}

func standIn(kind Kind) engine.Blueprint {
	if kind.Class == nil || kind.Class.Is("Script") {
		return engine.Blueprint{Class: "Resource", StandIn: true}
	}
	return engine.Blueprint{Class: kind.Class.Name, StandIn: true}
}

// back turns a value that the engine gave into one of the file that is being edited.
func (m *model) back(value variant.Value) variant.Value {
	return variant.MapLeaves(value, func(leaf variant.Value) variant.Value {
		switch leaf := leaf.(type) {
		case variant.SubRef:
			return m.into.Import(m.origins[leaf].file, m.origins[leaf].ref)
		case variant.NewResource:
			ref, section := m.into.declareSub(leaf.Class)
			for i, field := range leaf.Properties {
				m.into.SetEntry(section, i, field.Name, m.back(field.Value))
			}
			return ref
		}
		return leaf
	})
}
