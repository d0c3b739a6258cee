package script

import (
	"strings"

	"godot-mcp/internal/gdscript"
)

// outline is what one class's text says by itself. Readers share it, so it never changes.
type outline struct {
	node *gdscript.Class
	// broken is whether the file has a syntax error.
	broken bool
	// members maps a name to its declaration: an *outline for an inner class, and the
	// *gdscript.Enum for a member of an unnamed one.
	members  map[string]any
	nodeUses []NodeUse
}

func newOutline(file *gdscript.File, node *gdscript.Class) *outline {
	o := &outline{node: node, broken: file.Diagnostics != nil, members: make(map[string]any, len(node.Members))}
	for _, member := range node.Members {
		switch member := member.(type) {
		case *gdscript.Class:
			o.members[member.Name.Name] = newOutline(file, member)
		case *gdscript.Enum:
			o.addEnum(member)
		case *gdscript.Function:
			o.members[member.Name.Name] = member
			o.addNodeUses(file, member)
			member.Body = nil // Most of the tree, which the cache need not hold.
		case gdscript.Declared:
			o.members[member.Declares().Name.Name] = member
			o.addNodeUses(file, member)
		}
	}
	return o
}

func (o *outline) addEnum(enum *gdscript.Enum) {
	if enum.Name != nil {
		o.members[enum.Name.Name] = enum
		return
	}
	for _, member := range enum.Members {
		o.members[member.Name.Name] = enum
	}
}

func (o *outline) addNodeUses(file *gdscript.File, member gdscript.Node) {
	gdscript.Walk(member, func(node gdscript.Node) bool {
		if use, ok := nodeUse(node); ok {
			use.Line = file.Line(node.Bounds().Start)
			o.nodeUses = append(o.nodeUses, use)
		}
		return true
	})
}

func nodeUse(node gdscript.Node) (NodeUse, bool) {
	switch node := node.(type) {
	case *gdscript.GetNode:
		return NodeUse{NodePath: node.Path}, true
	case *gdscript.Call:
		receiver, name := node.Target()
		optional := name == "get_node_or_null" || name == "has_node"
		if name != "get_node" && !optional || len(node.Arguments) != 1 {
			break
		}
		keyword, _ := receiver.(*gdscript.Keyword)
		path, isLiteral := gdscript.Unparen(node.Arguments[0]).(*gdscript.String)
		if isLiteral && (receiver == nil || keyword != nil && keyword.Word == "self") {
			return NodeUse{NodePath: path.Value, Optional: optional}, true
		}
	}
	return NodeUse{}, false
}

// exportAnnotation returns the annotation that exports a variable, or nil.
func exportAnnotation(variable *gdscript.Variable) *gdscript.Annotation {
	for _, annotation := range variable.Annotations {
		if strings.HasPrefix(annotation.Name, "@export") {
			return annotation
		}
	}
	return nil
}
