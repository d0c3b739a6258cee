package script

import (
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/variant"
)

type enum struct {
	// values and byName stop before the first member whose value is not known.
	values []classdb.EnumValue
	byName map[string]int64
	whole  bool
}

func enumOf(values []classdb.EnumValue) *enum {
	e := &enum{values: values, byName: make(map[string]int64, len(values)), whole: true}
	for _, value := range values {
		e.byName[value.Name] = value.Value
	}
	return e
}

func (c *class) enum(node *gdscript.Enum) *enum {
	if e, ok := c.enums[node]; ok {
		return e
	}
	if c.enums == nil {
		c.enums = map[*gdscript.Enum]*enum{}
	}
	e := &enum{byName: make(map[string]int64, len(node.Members))}
	c.enums[node] = e
	var next variant.Int
	for _, member := range node.Members {
		if member.Value != nil {
			given, ok := evaluator{c, e}.evaluate(member.Value).value.(variant.Int)
			if !ok {
				return e
			}
			next = given
		}
		e.values = append(e.values, classdb.EnumValue{Name: member.Name.Name, Value: int64(next)})
		e.byName[member.Name.Name] = int64(next)
		next++
	}
	e.whole = true
	return e
}

// constants is nil unless all of them are known.
func (e *enum) constants() []classdb.EnumValue {
	if e == nil || !e.whole {
		return nil
	}
	return e.values
}

func (e *enum) asMeaning() meaning {
	return meaning{dataType: dataType{kind: contract.TypeInt, enum: e}, isType: true}
}

func (e *enum) member(name string) meaning {
	result := meaning{dataType: dataType{kind: contract.TypeInt, enum: e}}
	if value, ok := e.byName[name]; ok {
		result.value = variant.Int(value)
	} else if e.whole {
		return meaning{}
	}
	return result
}

// engineMember gives an enum or a constant of an engine class, or a global one.
func engineMember(native *classdb.Class, name string) meaning {
	if value, ok := native.Constant(name); ok {
		return constant(variant.Int(value))
	}
	if values := native.Enum(name); values != nil {
		return enumOf(values).asMeaning()
	}
	return meaning{}
}

// hintedEnum reads choices of the form "Name" or "Name:value".
func hintedEnum(choices []string, flags bool) []classdb.EnumValue {
	values := make([]classdb.EnumValue, len(choices))
	var next int64
	for i, choice := range choices {
		if flags {
			next = 1 << i
		}
		name, number, _ := strings.Cut(choice, ":")
		if given, err := strconv.ParseInt(strings.TrimSpace(number), 10, 64); err == nil {
			next = given
		}
		values[i] = classdb.EnumValue{Name: name, Value: next}
		next++
	}
	return values
}
