package script

import (
	"cmp"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/variant"
)

// export describes a variable, and tells whether Godot saves it.
func (c *class) export(variable *gdscript.Variable) (Export, bool) {
	annotation := exportAnnotation(variable)
	if annotation == nil || annotation.Name == "@export_tool_button" {
		return Export{}, false
	}
	declared := c.declared(variable.Typed)
	export := Export{
		Name: variable.Name.Name, Default: declared.value,
		HasSetter: variable.Setter != nil || variable.SetterName != nil,
	}
	export.setType(c.exportedType(variable, annotation.Name, declared.instanceType()))
	switch annotation.Name {
	case "@export_enum", "@export_flags":
		export.setChoices(c.texts(annotation.Arguments), annotation.Name == "@export_flags")
	case "@export_node_path":
		export.NodeClasses = c.texts(annotation.Arguments)
	case "@export_storage":
		export.dropNodeReferences()
	case "@export_custom":
		saved := c.customize(&export, annotation.Arguments)
		return export, saved
	default:
		export.Flags = strings.HasPrefix(annotation.Name, "@export_flags_")
	}
	return export, true
}

// exportedType follows Godot, which types a Variant by its initial value or else by its annotation.
func (c *class) exportedType(variable *gdscript.Variable, annotation string, declared dataType) dataType {
	switch {
	case annotation == "@export_storage" && variable.Type == nil && !variable.Inferred:
		return anyType
	case annotation == "@export_storage" || annotation == "@export_custom":
		return declared
	case declared.kind == contract.TypeNil && variable.Value != nil:
		declared = c.evaluate(variable.Value).instanceType()
	}
	if declared.kind == contract.TypeNil {
		return dataType{kind: impliedType(annotation)}
	}
	return declared
}

func impliedType(annotation string) contract.ValueType {
	switch {
	case annotation == "@export":
		return contract.TypeNil
	case annotation == "@export_range" || annotation == "@export_exp_easing":
		return contract.TypeFloat
	case annotation == "@export_enum" || strings.HasPrefix(annotation, "@export_flags"):
		return contract.TypeInt
	case annotation == "@export_color_no_alpha":
		return contract.TypeColor
	case annotation == "@export_node_path":
		return contract.TypeNodePath
	}
	return contract.TypeString
}

func (e *Export) setType(t dataType) {
	whole, known := t.element()
	e.Type, e.Class, e.Native, e.Script, e.Enum = cmp.Or(whole.Type, contract.TypeNil), whole.Class, whole.Native, whole.Script, whole.Enum
	e.Key, e.Element, e.Known = t.containerTypes()
	e.Known = e.Known && known
}

func (e *Export) setChoices(choices []string, flags bool) {
	e.Flags = flags
	if choices == nil {
		return
	}
	values := hintedEnum(choices, flags)
	switch e.Type {
	case contract.TypeArray:
		e.Element.Enum = values
	case contract.TypeInt, contract.TypeString, contract.TypeStringName:
		e.Enum = values
	default:
	}
}

// dropNodeReferences is for an export without the hint by which Godot saves a node as its path.
func (e *Export) dropNodeReferences() {
	for _, kind := range []*contract.ValueType{&e.Type, &e.Element.Type, &e.Key.Type} {
		if *kind == contract.TypeNode {
			*kind = contract.TypeObject
		}
	}
}

// customize applies @export_custom(hint, hint_string, usage), and tells whether Godot saves the variable.
func (c *class) customize(export *Export, arguments []gdscript.Expr) bool {
	values, _, known := evaluator{class: c}.values(arguments...)
	if !known || len(values) < 2 {
		export.Known = false
		return true
	}
	hintText, _ := values[1].(variant.String)
	switch values[0] {
	case engineConstant(c.reader.classes, "PROPERTY_HINT_ENUM"):
		export.setChoices(strings.Split(string(hintText), ","), false)
	case engineConstant(c.reader.classes, "PROPERTY_HINT_FLAGS"):
		export.setChoices(strings.Split(string(hintText), ","), true)
	case engineConstant(c.reader.classes, "PROPERTY_HINT_NODE_TYPE"):
	case engineConstant(c.reader.classes, "PROPERTY_HINT_TYPE_STRING"):
		// Whether nodes in the container are saved then depends on the hint's own small language.
		export.Known = export.Known && export.Element.Type != contract.TypeNode && export.Key.Type != contract.TypeNode
	default:
		export.dropNodeReferences()
	}
	if len(values) < 3 {
		return true
	}
	usage, _ := values[2].(variant.Int)
	return usage&engineConstant(c.reader.classes, "PROPERTY_USAGE_STORAGE") != 0
}

func engineConstant(classes *classdb.DB, name string) variant.Int {
	value, _ := classes.Constant(name)
	return variant.Int(value)
}

// texts is nil unless every expression is a constant string.
func (c *class) texts(exprs []gdscript.Expr) (texts []string) {
	for _, expr := range exprs {
		text, ok := dataType{kind: contract.TypeString}.convert(c.evaluate(expr).value).(variant.String)
		if !ok {
			return nil
		}
		texts = append(texts, string(text))
	}
	return texts
}
