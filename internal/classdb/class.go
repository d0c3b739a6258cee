package classdb

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Class is one of the engine's classes.
type Class struct {
	Name   string
	Parent *Class
	// Instantiable is false for an abstract class, and for one that only the editor has.
	Instantiable bool

	db         *DB
	record     classRecord
	properties func() propertyTable
	enums      func() map[string][]EnumValue
}

// EnumValue is one constant of an enum or of a set of flags.
type EnumValue struct {
	Name  string
	Value int64
}

func newClass(db *DB, name string, record classRecord) *Class {
	c := &Class{Name: name, Instantiable: record.Instantiable, db: db, record: record}
	if record.Parent != "" {
		c.Parent = db.Class(record.Parent)
	}
	c.properties = sync.OnceValue(c.decodeProperties)
	c.enums = sync.OnceValue(c.decodeEnums)
	return c
}

// Is reports whether the class is base or descends from it. A nil class is nothing.
func (c *Class) Is(base string) bool {
	for ; c != nil; c = c.Parent {
		if c.Name == base {
			return true
		}
	}
	return false
}

// Signal reports whether the class has or inherits the signal.
func (c *Class) Signal(name string) bool {
	return c != nil && (hasWord(c.record.Signals, name) || c.Parent.Signal(name))
}

// SignalNames returns the class's own signals, then those that it inherits.
func (c *Class) SignalNames() []string {
	if c == nil {
		return nil
	}
	return append(strings.Fields(c.record.Signals), c.Parent.SignalNames()...)
}

// Method reports whether the class has or inherits the method, virtual ones included.
func (c *Class) Method(name string) bool {
	return c != nil && (hasWord(c.record.Methods, name) || c.Parent.Method(name))
}

// Constant resolves a name as a script of this class would: its own, inherited, then global.
func (c *Class) Constant(name string) (int64, bool) {
	if value, ok := c.inheritedConstant(name); ok {
		return value, true
	}
	return c.db.Constant(name)
}

// Enum returns the constants of an enum that the class has or inherits, or of a global one.
func (c *Class) Enum(name string) []EnumValue {
	for class := c; class != nil; class = class.Parent {
		if values, ok := class.enums()[name]; ok {
			return values
		}
	}
	return c.db.scope(GlobalScope).enums()[name]
}

// inheritedConstant takes NAME or Enum.NAME.
func (c *Class) inheritedConstant(name string) (int64, bool) {
	dot := strings.LastIndexByte(name, '.')
	isNamed := func(v EnumValue) bool { return v.Name == name[dot+1:] }
	for ; c != nil; c = c.Parent {
		for enum, values := range c.enums() {
			if dot >= 0 && enum != name[:dot] {
				continue
			}
			if i := slices.IndexFunc(values, isNamed); i >= 0 {
				return values[i].Value, true
			}
		}
	}
	return 0, false
}

func (c *Class) decodeEnums() map[string][]EnumValue {
	enums := make(map[string][]EnumValue, len(c.record.Enums))
	for enum, constants := range c.record.Enums {
		for constant := range strings.FieldsSeq(constants) {
			name, digits, _ := strings.Cut(constant, "=")
			value, _ := strconv.ParseInt(digits, 10, 64)
			enums[enum] = append(enums[enum], EnumValue{name, value})
		}
	}
	return enums
}

func hasWord(words, word string) bool {
	// The search spares most long lists the splitting.
	return strings.Contains(words, word) && slices.Contains(strings.Fields(words), word)
}
