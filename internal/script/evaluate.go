package script

import (
	"godot-mcp/gen/contract"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/variant"
)

// maxConstantSize bounds a string or a container, as a few lines of constants can double one without end.
const maxConstantSize = 1 << 16

// evaluator works out the type of an expression, and its value if that is constant.
type evaluator struct {
	*class
	// within is the enum whose earlier members are in scope.
	within *enum
}

func (c *class) evaluate(expr gdscript.Expr) meaning { return evaluator{class: c}.evaluate(expr) }

func (e evaluator) evaluate(expr gdscript.Expr) meaning {
	if e.reader.depth > maxDepth {
		return meaning{}
	}
	e.reader.depth++
	defer func() { e.reader.depth-- }()

	switch node := gdscript.Unparen(expr).(type) {
	case *gdscript.Int:
		return constant(variant.Int(node.Value))
	case *gdscript.Float:
		return constant(variant.Float(node.Value))
	case *gdscript.String:
		return constant(stringValue(node))
	case *gdscript.Keyword:
		return constant(keywordValues[node.Word])
	case *gdscript.Ident:
		if e.within != nil {
			if earlier := e.within.member(node.Name); earlier.value != nil {
				return earlier
			}
		}
		return e.lookup(node.Name)
	case *gdscript.Attribute:
		return e.evaluate(node.Base).attribute(node.Name.Name)
	case *gdscript.Unary:
		return unary(node.Operator, e.evaluate(node.Operand))
	case *gdscript.Binary:
		return binary(node.Operator, e.evaluate(node.Left), e.evaluate(node.Right))
	case *gdscript.TypeOp:
		if node.Operator == "as" {
			return e.evaluate(node.Value).convertedTo(e.typeOf(node.Type))
		}
	case *gdscript.Array:
		return e.array(node)
	case *gdscript.Dictionary:
		return e.dictionary(node)
	case *gdscript.Call:
		return e.call(node)
	case *gdscript.Preload:
		return e.preload(node)
	case *gdscript.GetNode:
		return meaning{dataType: nativeType(e.reader.classes.Class("Node"))}
	}
	return meaning{}
}

var keywordValues = map[string]variant.Value{"null": variant.Nil{}, "true": variant.Bool(true), "false": variant.Bool(false)}

func stringValue(literal *gdscript.String) variant.Value {
	switch literal.Kind {
	case gdscript.StringName:
		return variant.StringName(literal.Value)
	case gdscript.NodePath:
		return variant.NodePath(literal.Value)
	default:
		return variant.String(literal.Value)
	}
}

// values gives the constants and their size in all, unless one of them is not known.
func (e evaluator) values(exprs ...gdscript.Expr) (values []variant.Value, size int, known bool) {
	for _, expr := range exprs {
		item := e.evaluate(expr)
		if size += 1 + item.size; item.value == nil || size > maxConstantSize {
			return nil, 0, false
		}
		values = append(values, item.value)
	}
	return values, size, true
}

func (e evaluator) array(node *gdscript.Array) meaning {
	result := meaning{dataType: dataType{kind: contract.TypeArray}}
	if items, size, known := e.values(node.Items...); known {
		result.value, result.size = variant.Array{Items: items}, size
	}
	return result
}

func (e evaluator) dictionary(node *gdscript.Dictionary) meaning {
	result := meaning{dataType: dataType{kind: contract.TypeDictionary}}
	var exprs []gdscript.Expr
	for _, pair := range node.Pairs {
		key := pair.Key
		if node.Lua {
			key = luaKey(key)
		}
		exprs = append(exprs, key, pair.Value)
	}
	if values, size, known := e.values(exprs...); known {
		var dictionary variant.Dictionary
		for i := 0; i < len(values); i += 2 {
			dictionary.Pairs = append(dictionary.Pairs, variant.Pair{Key: values[i], Value: values[i+1]})
		}
		result.value, result.size = dictionary, size
	}
	return result
}

// luaKey gives the StringName that the key of {key = value} stands for.
func luaKey(key gdscript.Expr) gdscript.Expr {
	switch key := gdscript.Unparen(key).(type) {
	case *gdscript.Ident:
		return &gdscript.String{Kind: gdscript.StringName, Value: key.Name}
	case *gdscript.String:
		return &gdscript.String{Kind: gdscript.StringName, Value: key.Value}
	}
	return nil
}

func (e evaluator) call(node *gdscript.Call) meaning {
	receiver, name := node.Target()
	if receiver != nil {
		owner := e.evaluate(receiver)
		if name == "new" && owner.asType().kind == contract.TypeObject {
			return meaning{dataType: owner.dataType}
		}
		return owner.attribute(name).result()
	}
	if method, ok := e.member(name); ok {
		return method.result()
	}
	result, build := builder(name)
	if build == nil {
		return meaning{}
	}
	arguments, size, known := e.values(node.Arguments...)
	if !known {
		return meaning{dataType: result}
	}
	return meaning{dataType: result, value: build(arguments), size: size}
}

func (m meaning) result() meaning {
	if m.returns == nil {
		return meaning{}
	}
	return meaning{dataType: *m.returns}
}

func (e evaluator) preload(node *gdscript.Preload) meaning {
	given, ok := e.evaluate(node.Path).value.(variant.String)
	if !ok {
		return meaning{}
	}
	path := e.resolve(string(given))
	if path == "" {
		return meaning{}
	}
	var class string
	switch path.Ext() {
	case ".gd":
		return e.scriptAt(path)
	case ".tscn", ".scn":
		class = "PackedScene"
	case ".gdshader":
		class = "Shader"
	default:
		class = e.reader.root.ImportedType(path)
	}
	return meaning{dataType: nativeType(e.reader.classes.Class(class)), value: variant.Resource(path.String())}
}
