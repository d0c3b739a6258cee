package script

import (
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// maxDepth bounds how far one answer follows expressions, constants and bases into one another.
const maxDepth = 500

// class is a script or an inner class in its project. It works out each answer on first use.
type class struct {
	*outline
	reader *Reader
	path   project.Path
	outer  *class

	inheritance progress
	parent      *class
	native      *classdb.Class
	meanings    map[string]meaning
	enums       map[*gdscript.Enum]*enum
}

type progress uint8

const (
	notStarted progress = iota
	underWay
	done
)

func (c *class) globalName() string {
	if c.outer != nil || c.node.Name == nil {
		return ""
	}
	return c.node.Name.Name
}

// base is nil if the class extends an engine class, or one that cannot be found. It never leads in a circle.
func (c *class) base() *class {
	c.inherit()
	return c.parent
}

// engineClass is nil if it is not known.
func (c *class) engineClass() *classdb.Class {
	c.inherit()
	return c.native
}

func (c *class) nativeName() string {
	if native := c.engineClass(); native != nil {
		return native.Name
	}
	return ""
}

func (c *class) inherit() {
	if c.inheritance != notStarted || c.reader.depth > maxDepth {
		return
	}
	c.inheritance = underWay
	c.reader.depth++
	if named := c.extended(); named.script == nil {
		c.native = named.native
	} else if named.script.inherit(); named.script.inheritance == done {
		c.parent, c.native = named.script, named.script.native
	}
	c.reader.depth--
	c.inheritance = done
}

func (c *class) extended() dataType {
	extends := c.node.Extends
	switch {
	case extends == nil && c.broken:
		return dataType{}
	case extends == nil:
		return nativeType(c.reader.classes.Class("RefCounted"))
	case extends.Path != nil:
		return c.scriptAt(c.resolve(extends.Path.Value)).follow(extends.Names).asType()
	}
	return c.lookup(extends.Names[0].Name).follow(extends.Names[1:]).asType()
}

// resolve finds the file that a path in this script names, or gives "".
func (c *class) resolve(given string) project.Path {
	if !strings.Contains(given, "://") {
		if c.path == "" {
			return ""
		}
		given = c.path.Dir().Join(given).String()
	}
	found, err := c.reader.root.Resolve(given)
	if err != nil {
		return ""
	}
	return found
}

func (c *class) scriptAt(p project.Path) meaning {
	script := c.reader.script(p)
	if script == nil {
		return meaning{}
	}
	return meaning{dataType: scriptType(script), isType: true, value: variant.Resource(p.String())}
}

// lookup gives the meaning of a bare name in this class.
func (c *class) lookup(name string) meaning {
	classes := c.reader.classes
	if builtin, ok := builtinType(name); ok {
		return meaning{dataType: builtin, isType: true}
	}
	if native := classes.Class(name); native != nil {
		return meaning{dataType: nativeType(native), isType: true}
	}
	for scope := c; scope != nil; scope = scope.outer {
		if found, ok := scope.member(name); ok {
			return found
		}
		if scope.outer == nil && scope.globalName() == name {
			return meaning{dataType: scriptType(scope), isType: true}
		}
	}
	if number, ok := mathConstants[name]; ok {
		return constant(variant.Float(number))
	}
	native := c.engineClass()
	if native == nil {
		native = classes.Class("Object")
	}
	if found := engineMember(native, name); found.known() {
		return found
	}
	if path, ok := c.reader.root.ByClassName(name); ok {
		return c.scriptAt(path)
	}
	return meaning{}
}

// member looks a name up in the class and in its base scripts.
func (c *class) member(name string) (meaning, bool) {
	for owner := c; owner != nil; owner = owner.base() {
		if declaration, ok := owner.members[name]; ok {
			return owner.meaningOf(name, declaration), true
		}
	}
	return meaning{}, false
}

func (c *class) meaningOf(name string, declaration any) meaning {
	if node, ok := declaration.(*gdscript.Enum); ok {
		if node.Name != nil {
			return c.enum(node).asMeaning()
		}
		// The members of an unnamed enum are plain ints.
		return meaning{dataType: dataType{kind: contract.TypeInt}, value: c.enum(node).member(name).value}
	}
	result, ok := c.meanings[name]
	if ok {
		return result
	}
	if c.meanings == nil {
		c.meanings = map[string]meaning{}
	}
	c.meanings[name] = meaning{} // What a member that depends on itself finds.
	switch node := declaration.(type) {
	case *outline:
		inner := &class{outline: node, reader: c.reader, path: c.path, outer: c}
		result = meaning{dataType: scriptType(inner), isType: true}
	case *gdscript.Constant:
		// A constant that holds a script names a type, whatever type it is declared with.
		if result = c.evaluate(node.Value); node.Type != nil && !result.isType {
			result = result.convertedTo(c.typeOf(node.Type))
		}
	case *gdscript.Variable:
		result.dataType = c.declared(node.Typed).instanceType()
	case *gdscript.Signal:
		result.kind = contract.TypeSignal
	case *gdscript.Function:
		result.kind, result.returns = contract.TypeCallable, new(c.typeOf(node.Returns))
	}
	c.meanings[name] = result
	return result
}

// declared gives the type and the initial value of a variable.
func (c *class) declared(typed gdscript.Typed) meaning {
	if typed.Type == nil && typed.Value == nil {
		return meaning{dataType: anyType, value: variant.Nil{}}
	}
	if typed.Type == nil {
		return c.evaluate(typed.Value)
	}
	wanted := c.typeOf(typed.Type)
	if typed.Value == nil {
		return meaning{dataType: wanted, value: wanted.zero()}
	}
	return c.evaluate(typed.Value).convertedTo(wanted)
}
