package script

import (
	"slices"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/project"
)

// Reader reads each script once, so it lives for one call. It is not safe for concurrent use.
type Reader struct {
	root    *project.Root
	classes *classdb.DB
	// scripts has nil for a file that is missing or is not GDScript.
	scripts    map[project.Path]*class
	interfaces map[project.Path]*Interface
	depth      int
}

// NewReader returns a Reader of the project's scripts as they are now.
func NewReader(root *project.Root, classes *classdb.DB) *Reader {
	return &Reader{
		root: root, classes: classes,
		scripts: map[project.Path]*class{}, interfaces: map[project.Path]*Interface{},
	}
}

// Interface describes a script file. It is never nil: what cannot be read is not Complete.
func (r *Reader) Interface(p project.Path) *Interface {
	result, ok := r.interfaces[p]
	if !ok {
		result = &Interface{Path: p, Chain: []project.Path{p}}
		if script := r.script(p); script != nil {
			script.describe(result)
		}
		r.interfaces[p] = result
	}
	return result
}

// InterfaceOfSource describes a script that is built into a scene or a resource. It has no Path,
// so a relative path in it leads nowhere.
func (r *Reader) InterfaceOfSource(source string) *Interface {
	result := &Interface{}
	r.newScript("", outlines.of([]byte(source))).describe(result)
	return result
}

func (r *Reader) script(p project.Path) *class {
	script, ok := r.scripts[p]
	if !ok && p.Ext() == ".gd" {
		if file, err := r.root.Read(p); err == nil {
			script = r.newScript(p, outlines.of(file.Data))
		}
		r.scripts[p] = script
	}
	return script
}

func (r *Reader) newScript(p project.Path, outline *outline) *class {
	return &class{reader: r, path: p, outline: outline}
}

func (c *class) describe(result *Interface) {
	result.ClassName = c.globalName()
	result.Native = c.nativeName()
	result.Abstract = c.node.Annotation("@abstract") != nil
	result.Tool = c.node.Annotation("@tool") != nil
	result.Complete = result.Native != ""
	methods := map[string]bool{}
	for owner := c; owner != nil; owner = owner.base() {
		if owner.path != "" && !slices.Contains(result.Chain, owner.path) {
			result.Chain = append(result.Chain, owner.path)
		}
		for _, use := range owner.nodeUses {
			use.Path = owner.path
			result.NodePaths = append(result.NodePaths, use)
		}
		owner.listMembers(result, methods)
		result.Complete = result.Complete && !owner.broken
	}
	result.Complete = result.Complete && !methods["_set"] && !methods["_get_property_list"]
}

func (c *class) listMembers(result *Interface, methods map[string]bool) {
	for _, member := range c.node.Members {
		switch member := member.(type) {
		case *gdscript.Variable:
			if member.Static {
				continue
			}
			result.Variables = append(result.Variables, member.Name.Name)
			if export, saved := c.export(member); saved {
				result.Exports = append(result.Exports, export)
			}
		case *gdscript.Signal:
			result.Signals = append(result.Signals, member.Name.Name)
		case *gdscript.Function:
			if name := member.Name.Name; !methods[name] {
				methods[name] = true
				result.Methods = append(result.Methods, name)
			}
		}
	}
}
