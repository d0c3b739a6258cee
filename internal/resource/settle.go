package resource

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// errState marks what Godot refused in the object's present state, and might take in another.
var errState = errors.New("")

func mayDependOnOthers(err error) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return errors.Is(err, errState) || ok && refusal.Reason == contract.ReasonPropertyNotStored
}

func needsEngine(err error, question string) error {
	if problem := fault.From(err); problem.Code == contract.CodeUnavailable {
		return fault.Unavailable("%s; only Godot can tell %s", problem.Message, question).Next("%s", problem.Advice)
	}
	return err
}

// Read asks the engine for properties that follow from the stored ones.
func (o *Object) Read(names ...string) ([]variant.Value, error) {
	outcome, err := o.File.Engine.Settle(o.File.ctx, o.model(false, names...).Subject, nil, names)
	return outcome.Reads, needsEngine(err, "the value of "+strings.Join(names, ", "))
}

// settle lets the engine set a property, and writes the lines that changed.
func (o *Object) settle(name string, value variant.Value, v *Verdict) error {
	if o.Opaque {
		return fault.Unsupported("what Godot stores depends on the scene that the node comes from, which cannot be read").
			Next("Import or repair that scene, or set a property that is stored as given.")
	}
	model := o.model(strings.Contains(name, "/") || name == "mesh", name)
	asked := model.value(o.File, value)
	outcome, err := o.File.Engine.Settle(o.File.ctx, model.Subject, []variant.Field{{Name: name, Value: asked}}, nil)
	if err != nil {
		return needsEngine(err, "what it stores for this value")
	}
	set, changed := outcome.Sets[0], changedLines(outcome.Before, outcome.After)
	took := resembles(set.Now, asked)
	switch {
	case !set.Known && len(changed) == 0:
		return o.unknownToEngine(name, model)
	case len(changed) == 0 && !took && o.isLaidOut(name):
		return Refuse(contract.ReasonPropertyNotStored, "Godot would not save it", o.howToStore(name))
	case len(changed) == 0 && !took:
		return fault.Invalid("the set has no effect: Godot keeps %s%w", brief(set.Now), errState).
			Next("%s", cmp.Or(strings.Join(set.Errors, " "), "The value is out of range, or another property has to be set first."))
	case len(changed) == 0 && !resembles(set.Was, set.Now):
		return Refuse(contract.ReasonPropertyNotStored, "Godot would not save it", o.howToStore(name))
	case !took && len(set.Errors) > 0:
		return fault.Invalid("Godot rejects the value, and would store %s in its place%w", brief(set.Now), errState).
			Next("%s", strings.Join(set.Errors, " "))
	case !took:
		v.Notef("%s was given %s, and Godot stores %s", name, brief(asked), brief(set.Now))
		v.stored(o.File, name, model.back(set.Now))
	}
	for _, problem := range set.Errors {
		v.Notef("Godot said: %s", problem)
	}
	o.merge(model, outcome.After, changed, name, v)
	return nil
}

func (o *Object) unknownToEngine(name string, model *model) error {
	names, err := o.everyName(model)
	if err != nil {
		return err
	}
	return fault.Invalid("there is no such property, or it does not take this value%w", errState).
		Next("A list's items exist only once its count or its resource is set.").Suggest(name, names)
}

// geometry are the first words of the properties that a container decides for its children.
var geometry = []string{"position", "size", "global", "rotation", "scale", "offset", "anchor", "anchors", "layout", "grow"}

func (o *Object) isGeometry(name string) bool {
	word, _, _ := strings.Cut(name, "_")
	return o.Class().Is("Control") && slices.Contains(geometry, word)
}

func (o *Object) isLaidOut(name string) bool {
	return o.isGeometry(name) && o.parentClass().Is("Container")
}

func (o *Object) howToStore(name string) string {
	if o.isLaidOut(name) {
		return "Its container lays the node out. Set custom_minimum_size or the size_flags, or move it out with move_node."
	}
	if property := o.Class().Property(name); property != nil && !property.Stored {
		return "Set it from a script when the game runs."
	}
	return "First set the property that turns it on, such as its _enabled flag or its mode."
}

// merge writes the changed lines as the engine has them. Those other than the one that was asked
// for go into the verdict.
func (o *Object) merge(model *model, after []variant.Field, changed []string, asked string, v *Verdict) {
	positions := make(map[string]int, len(after))
	for i, field := range after {
		positions[field.Name] = i
	}
	for _, name := range changed {
		at, saved := positions[name]
		if !saved {
			o.mergeRemoval(name, asked, v)
			continue
		}
		value := model.back(after[at].Value)
		if name != asked {
			v.stored(o.File, name, value)
		}
		if o.hasAnyway(name, value, nil) {
			o.Delete(name)
		} else if !o.hasLine(name, value) {
			o.putAt(o.placeAmong(after, at), name, value)
		}
	}
}

func (o *Object) mergeRemoval(name, asked string, v *Verdict) {
	inherited, _ := lookup(o.Inherited, name)
	if inherited == nil {
		if name != asked && o.Holds(name) {
			v.Notef("%s is no longer saved", name)
		}
		o.Delete(name)
		return
	}
	// The line is gone for having the default, which here has to override the inherited value.
	var fallback variant.Value = variant.Nil{}
	if property := o.Class().Property(name); property != nil && property.Default != nil {
		fallback = property.Default
	}
	o.store(name, fallback, nil, false)
}

// brief shows a value in a message.
func brief(value variant.Value) string {
	switch value.(type) {
	case nil:
		return "nothing"
	case variant.SubRef, variant.NewResource:
		return "a resource"
	}
	const longest = 200
	if text := string(variant.JSON(value)); len(text) <= longest {
		return text
	}
	return "a long " + string(value.Type())
}
