package resource

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/script"
	"godot-mcp/internal/variant"
)

// slot is one property of one object.
type slot struct {
	shape
	name string
	// fallback is the value for which Godot saves no line, or nil.
	fallback variant.Value
	// property is set for one that the class model knows, and dynamic for one that only the engine does.
	property *classdb.Property
	dynamic  bool
	// unchecked says why a value has to be written as given.
	unchecked string
}

// notProperties are set by other means, or never saved.
var notProperties = map[string]string{
	"name":            "Use rename_node.",
	"owner":           "The scene's root owns every node that the scene declares.",
	"scene_file_path": "Use instance_scene.",
	"resource_path":   "Use " + contract.ToolFileMove + ".",
}

func (o *Object) slot(name string) (*slot, error) {
	class, source := o.Class(), o.Script()
	if source != nil && source.Export(name) != nil {
		return exportSlot(source.Export(name)), nil
	}
	if key, ok := strings.CutPrefix(name, metadataPrefix); ok {
		if !variant.IsIdentifier(key) {
			return nil, fault.Invalid("%q cannot name metadata", key).Next("Use letters, digits and _, and no digit first.")
		}
		return &slot{name: name, fallback: variant.Nil{}}, nil
	}
	if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return nil, fault.Invalid("%q cannot name a property", name).Next("Use the name that the class or its script declares.")
	}
	if class == nil {
		return &slot{name: name, unchecked: fmt.Sprintf("the engine's model has no %s", o.Kind())}, nil
	}
	if property := class.Property(name); property != nil {
		if advice, ok := notProperties[name]; ok {
			return nil, fault.Invalid("%s cannot be set as a property", name).Next("%s", advice)
		}
		if property.ReadOnly {
			return nil, fault.Invalid("%s.%s is read-only", o.ClassName, name).Next("Set the properties that it follows from.")
		}
		s := o.propertySlot(property)
		s.property = property
		return s, nil
	}
	return o.unlistedSlot(name, source)
}

// unlistedSlot is for a name that neither the class nor the script declares.
func (o *Object) unlistedSlot(name string, source *script.Interface) (*slot, error) {
	names := o.propertyNames()
	inGroup := func(known string) bool { return path.Dir(known) == path.Dir(name) }
	switch {
	case strings.HasPrefix(name, "theme_override_") && slices.ContainsFunc(names, inGroup):
	case strings.Contains(name, "/") && !o.followsScript(name):
		return o.dynamicSlot(name)
	case source != nil && slices.Contains(source.Variables, name):
		return nil, Refuse(contract.ReasonPropertyNotStored, fmt.Sprintf("%s is a variable of %s, but is not exported", name, o.ScriptPath()),
			"Put @export in front of it in the script.")
	case source != nil && !source.Complete && (o.Holds(name) || !isTypo(name, names) || o.mentions(source, name)):
		return &slot{name: name, unchecked: fmt.Sprintf("the members of %s are not all known", o.ScriptPath())}, nil
	case o.Opaque && (o.Holds(name) || !isTypo(name, names)):
		return &slot{name: name, unchecked: "the node comes from a scene that cannot be read"}, nil
	}
	return nil, o.noProperty(name, names)
}

func (o *Object) noProperty(name string, names []string) error {
	return fault.Invalid("%s has no property %q", o.Kind(), name).
		Next("Use a property of the class, an @export of its script, or metadata/<name>.").Suggest(name, names)
}

func isTypo(name string, names []string) bool {
	return slices.ContainsFunc(fault.Nearest(name, names), func(known string) bool {
		return levenshtein.ComputeDistance(strings.ToLower(name), known) <= min(2, len(known)/4)
	})
}

func (o *Object) mentions(source *script.Interface, name string) bool {
	file, err := o.File.Root.Read(source.Path)
	return err == nil && bytes.Contains(file.Data, []byte(name))
}

// followsScript reports whether the file has the name among the script's lines, which come last.
func (o *Object) followsScript(name string) bool {
	entry, layer := o.Lookup(name)
	if entry == nil {
		return false
	}
	entries := layer.Section.Entries()
	scriptAt := slices.Index(entries, layer.Section.Get(ScriptProperty))
	return scriptAt >= 0 && scriptAt < slices.Index(entries, entry)
}

func (o *Object) propertyNames() []string {
	var names []string
	for _, property := range o.Class().Properties() {
		names = append(names, property.Name)
	}
	if source := o.Script(); source != nil {
		for _, export := range source.Exports {
			names = append(names, export.Name)
		}
	}
	return names
}

func (o *Object) propertySlot(p *classdb.Property) *slot {
	return &slot{name: p.Name, fallback: p.Default, shape: shape{
		valueType: p.Type, classes: p.Classes, excluded: p.Excluded, enum: p.Enum, flags: p.Flags,
		key: o.File.shapeOf(p.Key), element: o.File.shapeOf(p.Element),
	}}
}

func exportSlot(e *script.Export) *slot {
	s := &slot{name: e.Name, fallback: e.Default, shape: shape{
		valueType: e.Type, classes: nonEmpty(e.Native), script: e.Script, enum: e.Enum, flags: e.Flags,
		key: exportedShape(e.Key), element: exportedShape(e.Element),
	}}
	if !e.Known {
		s.unchecked = "its type cannot be worked out from the script"
	}
	return s
}

// dynamicSlot is for a property that an object lists only in some states, or only once it is set.
func (o *Object) dynamicSlot(name string) (*slot, error) {
	model := o.model(true)
	listed, err := o.File.Engine.Describe(o.File.ctx, model.Subject)
	if err != nil {
		return nil, needsEngine(err, fmt.Sprintf("whether %s has the property %q", o.Kind(), name))
	}
	for i := range listed {
		if listed[i].Name == name {
			s := o.propertySlot(&listed[i])
			s.dynamic = true
			return s, nil
		}
	}
	if model.unreadable != "" {
		return &slot{name: name, unchecked: model.unreadable + " cannot be read"}, nil
	}
	return &slot{name: name, dynamic: true}, nil
}

// everyName adds to propertyNames those that only the engine lists.
func (o *Object) everyName(model *model) ([]string, error) {
	listed, err := o.File.Engine.Describe(o.File.ctx, model.Subject)
	if err != nil {
		return nil, err
	}
	names := o.propertyNames()
	for _, property := range listed {
		names = append(names, property.Name)
	}
	return names, nil
}

// staticSlot is slot for a name that needs no engine to look up.
func (o *Object) staticSlot(name string) (*slot, error) {
	if class, source := o.Class(), o.Script(); class != nil && class.Property(name) != nil || source != nil && source.Export(name) != nil {
		return o.slot(name)
	}
	return nil, fault.Invalid("%s has no property %q", o.Kind(), name)
}

// runtimeSlot is slot for a running game, in which a variable need not be exported.
func (o *Object) runtimeSlot(name string) (*slot, error) {
	if source := o.Script(); source != nil && source.Export(name) == nil && slices.Contains(source.Variables, name) {
		return &slot{name: name}, nil
	}
	s, err := o.slot(name)
	if err == nil && s.dynamic && s.valueType == "" && !o.Holds(name) {
		names, err := o.everyName(o.model(true))
		if err != nil {
			return nil, err
		}
		return nil, o.noProperty(name, names)
	}
	return s, err
}
