package resource

import (
	"cmp"
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// Each unknown line costs a question to the engine, of the whole object.
const mostUnknownLines = 32

// normalize rewrites the engine's own lines of a resource as Godot would save them. The script's
// lines and the metadata stay as they are. So does an object that the helper cannot build in full.
func (o *Object) normalize(v *Verdict) error {
	name := cmp.Or(o.Section.AttrString("id"), "the resource")
	if o.Class() == nil {
		v.Notef("%s was left as it is: the engine's model has no %s", name, o.ClassName)
		return nil
	}
	if o.Class().Is("Script") || o.Class().Is("PackedScene") {
		return nil
	}
	model := o.model(false)
	lines, unknown, err := o.normalLines(model)
	if fault.Is(err, contract.CodeUnsupported) || fault.Is(err, contract.CodeInvalidInput) {
		v.Notef("%s was left as it is: %s", name, fault.From(err).Message)
		return nil
	} else if err != nil {
		return needsEngine(err, "how it saves a "+o.ClassName)
	}
	if len(unknown) > 0 {
		v.Notef("%s keeps lines that Godot would drop: %s", name, fault.Listed(unknown))
	}
	normal := variant.ByName(lines)
	for _, field := range model.Object.Fields {
		if normal[field.Name] == nil {
			o.Delete(field.Name)
		}
	}
	for i, line := range lines {
		if entries := o.Section.Entries(); i < len(entries) && entries[i].Key() != line.Name {
			o.Delete(line.Name)
		}
		o.File.SetEntry(o.Section, i, line.Name, model.back(line.Value))
	}
	return nil
}

// normalLines gives the lines to write, and names those among them that Godot would not.
func (o *Object) normalLines(m *model) (lines []variant.Field, unknown []string, err error) {
	if m.unreadable != "" {
		return nil, nil, fault.Unsupported("%s cannot be read", m.unreadable)
	}
	saved, err := o.savedOf(m.Subject, m.Object.Fields)
	if err != nil {
		return nil, nil, err
	}
	given, engineHas := variant.ByName(m.Object.Fields), variant.ByName(saved)
	for _, line := range saved {
		// With no renderer, Godot gives some data back empty. So the file's data stands.
		switch own := given[line.Name]; {
		case own != nil && (!isPlain(own) || !isPlain(line.Value)) && !resembles(line.Value, own):
			lines = append(lines, variant.Field{Name: line.Name, Value: own})
		case own != nil || isPlain(line.Value):
			lines = append(lines, line)
		}
	}
	for _, field := range m.Object.Fields {
		if engineHas[field.Name] != nil {
			continue
		}
		if len(unknown) == mostUnknownLines {
			return nil, nil, fault.Unsupported("Godot would drop more than %d of its lines", mostUnknownLines)
		}
		if spent, err := o.isSpent(m, field, saved); err != nil {
			return nil, nil, err
		} else if !spent {
			lines, unknown = append(lines, field), append(unknown, field.Name)
		}
	}
	if again, err := o.savedOf(m.Subject, lines); err != nil || !sameLines(saved, again) {
		return nil, nil, cmp.Or(err, error(fault.Unsupported("Godot would load something else from the new lines")))
	}
	return lines, unknown, nil
}

// isSpent reports whether a line that Godot does not save can go: it has the default, or its value
// went into another line, as that of an old name does.
func (o *Object) isSpent(m *model, field variant.Field, saved []variant.Field) (bool, error) {
	if property := o.Class().Property(field.Name); property != nil && resembles(property.Default, field.Value) || field.Value == (variant.Nil{}) {
		return true, nil
	}
	if !isPlain(field.Value) {
		return false, nil
	}
	others := slices.DeleteFunc(slices.Clone(m.Object.Fields), func(other variant.Field) bool { return other.Name == field.Name })
	without, err := o.savedOf(m.Subject, others)
	return err == nil && !sameLines(saved, without), nil
}

// savedOf gives what Godot saves of the subject after loading these lines.
func (o *Object) savedOf(subject engine.Subject, lines []variant.Field) ([]variant.Field, error) {
	subject.Object.Fields = lines
	outcome, err := o.File.Engine.Settle(o.File.ctx, subject, nil, nil)
	if err == nil && len(outcome.Errors) > 0 {
		err = fault.Unsupported("outside the project, Godot says of it: %s", outcome.Errors[0])
	}
	return outcome.Before, err
}

// isPlain reports whether a value is neither a resource nor a collection.
func isPlain(value variant.Value) bool {
	switch value.(type) {
	case variant.Nil, variant.Bool, variant.Int, variant.Float, variant.String, variant.StringName, variant.NodePath, variant.Tuple:
		return true
	}
	return false
}
