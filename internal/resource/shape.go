package resource

import (
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/script"
	"godot-mcp/internal/variant"
)

// shape is what a property, or an item of one, may hold. The zero value takes anything.
type shape struct {
	valueType         contract.ValueType
	classes, excluded []string
	script            project.Path
	enum              []classdb.EnumValue
	flags             bool
	key, element      *shape
	// declared is the type that a container of such items carries.
	declared variant.ElementType
}

// shapeOf is nil for an element type that allows anything.
func (l *Library) shapeOf(declared variant.ElementType) *shape {
	if declared.IsAny() {
		return nil
	}
	s := &shape{valueType: contract.ValueType(declared.Name), declared: declared}
	if class := l.Classes.Class(declared.Name); class != nil {
		s.valueType, s.classes = contract.TypeResource, []string{class.Name}
		if class.Is("Node") {
			s.valueType = contract.TypeNode
		}
	}
	return s
}

func exportedShape(e script.Element) *shape {
	if e.ElementType().IsAny() {
		return nil
	}
	return &shape{valueType: e.Type, classes: nonEmpty(e.Native), script: e.Script, enum: e.Enum, declared: e.ElementType()}
}

func nonEmpty(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}

func (s *shape) takes(t contract.ValueType) bool {
	return s.valueType == t || s.valueType == "" || s.valueType == contract.TypeNil
}

func (s *shape) mismatch(given variant.Value) error {
	problem := fault.Invalid("takes %s, and was given %s", s.valueType, given.Type())
	if s.valueType == contract.TypeResource {
		return problem.Next("Give a %s as %s, or make one as %s", strings.Join(s.classes, " or "),
			contract.ValueForms[contract.TypeResource].Example, contract.ValueForms[contract.TypeSubResource].Example)
	}
	if len(s.enum) > 0 && s.valueType == contract.TypeInt {
		return problem.Next(`The form is {"type":"int","value":%q}. The constants are: %s.`, s.enum[0].Name, fault.Listed(s.choices()))
	}
	return problem.Next("The form is %s", contract.ValueForms[s.valueType].Example)
}

func (s *shape) choices() []string {
	names := make([]string, len(s.enum))
	for i, choice := range s.enum {
		names[i] = choice.Name
	}
	return names
}

// Key codes and the like take more values than they have names for.
const longestClosedEnum = 32

// checkChoice refuses what the inspector would not offer. Many setters would store it all the same.
func (s *shape) checkChoice(value variant.Value) error {
	if len(s.enum) == 0 || len(s.enum) > longestClosedEnum || s.flags {
		return nil
	}
	isChosen := func(choice classdb.EnumValue) bool {
		switch value := value.(type) {
		case variant.Int:
			return int64(value) == choice.Value || value == -1 // Godot's word for "none" or "custom".
		case variant.String:
			return string(value) == choice.Name || value == ""
		}
		return true
	}
	if slices.ContainsFunc(s.enum, isChosen) {
		return nil
	}
	return fault.Invalid("%v is not one of its choices", value).Next("They are: %s.", fault.Listed(s.choices()))
}
