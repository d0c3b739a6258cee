// Package script answers what a project's scripts declare, without running them.
package script

import (
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// Interface is what a script adds to an object, with all that it inherits from other scripts.
// Every list has the script's own entries first, then those of its base. It must not be changed.
type Interface struct {
	Path      project.Path
	ClassName string
	// Native is the engine class that the script builds on, or "" if that is not known.
	Native         string
	Abstract, Tool bool
	// Complete is false where members may be missing: for C#, a missing or broken script, an unknown
	// base, and a script that makes up properties with _set or _get_property_list.
	Complete bool
	// Exports are the variables that Godot saves, in the order in which it saves them.
	Exports []Export
	// Variables are all those that an instance has, exported or not.
	Variables, Signals, Methods []string
	// Chain is the script's file, then the files of its bases.
	Chain     []project.Path
	NodePaths []NodeUse
}

// Export returns the export of that name, or nil.
func (i *Interface) Export(name string) *Export {
	if at := slices.IndexFunc(i.Exports, func(export Export) bool { return export.Name == name }); at >= 0 {
		return &i.Exports[at]
	}
	return nil
}

// Export is a variable that is saved with its object.
type Export struct {
	Name string
	// Type is TypeNil where any value will do, or where the type is not Known. An object is
	// TypeResource or TypeNode, or TypeObject if Godot cannot save a reference to it.
	Type contract.ValueType
	// Known is false where a part of the type could not be worked out. That part is left empty.
	Known bool
	// Class is the narrowest engine class or class_name of an object, and Native its engine class.
	Class, Native string
	// Script is the file that an object's script must be or extend, if there is one.
	Script project.Path
	// Element and Key constrain the items of an Array or a Dictionary.
	Element, Key Element
	// Default is what a new object holds, or nil if that is not a constant that can be worked out.
	Default variant.Value
	// Enum holds the constants of an int, or by their names the choices of a String. Flags combine.
	Enum  []classdb.EnumValue
	Flags bool
	// NodeClasses are what @export_node_path lets the path lead to.
	NodeClasses []string
	HasSetter   bool
}

// Element is the type of a container's items, with fields as in Export. The zero value allows any.
type Element struct {
	Type          contract.ValueType
	Class, Native string
	Script        project.Path
	Enum          []classdb.EnumValue
}

// ElementType gives the form that a value of the container carries.
func (e Element) ElementType() variant.ElementType {
	switch {
	case e.Script != "":
		return variant.ElementType{Script: variant.Resource(e.Script.String())}
	case e.Native != "":
		return variant.ElementType{Name: e.Native}
	}
	return variant.ElementType{Name: string(e.Type)}
}

// NodeUse is a place where a script names a node by a path from its own: $A/B, %A or get_node("A").
type NodeUse struct {
	Path     project.Path
	Line     int
	NodePath string
	// Optional is for get_node_or_null and has_node, which expect that the node may be missing.
	Optional bool
}
