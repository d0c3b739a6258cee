package resource

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// errState marks what Godot refused in the object's present state, and might take in another.
var errState = errors.New("")

func mayDependOnOthers(err error) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return errors.Is(err, errState) || ok && refusal.Reason == contract.ReasonPropertyNotStored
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
	set, changed := outcome.Sets[0], changedLines(outcome)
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

// changedLines names the lines that a set added, changed or removed.
func changedLines(outcome engine.Outcome) []string {
	before := make(map[string]variant.Value, len(outcome.Before))
	for _, field := range outcome.Before {
		before[field.Name] = field.Value
	}
	var changed []string
	for _, field := range outcome.After {
		if old, ok := before[field.Name]; !ok || !variant.Equal(old, field.Value) {
			changed = append(changed, field.Name)
		}
		delete(before, field.Name)
	}
	for _, field := range outcome.Before {
		if _, removed := before[field.Name]; removed {
			changed = append(changed, field.Name)
		}
	}
	return changed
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

// placeAmong finds the index for a new line from its neighbours in the engine's order, or -1.
func (o *Object) placeAmong(lines []variant.Field, at int) int {
	if o.Section == nil || o.Section.Get(lines[at].Name) != nil || o.Class().Property(lines[at].Name) != nil && !o.hasDynamicLines() {
		return -1
	}
	indexOf := func(field variant.Field) int { return slices.Index(o.Section.Entries(), o.Section.Get(field.Name)) }
	for _, earlier := range slices.Backward(lines[:at]) {
		if o.Section.Get(earlier.Name) != nil {
			return indexOf(earlier) + 1
		}
	}
	for _, later := range lines[at+1:] {
		if o.Section.Get(later.Name) != nil {
			return indexOf(later)
		}
	}
	return -1
}

func (o *Object) hasDynamicLines() bool {
	rank := o.ranker()
	return slices.ContainsFunc(o.Section.Entries(), func(entry *textformat.Entry) bool {
		_, known := rank(entry.Key())
		return !known
	})
}

// resembles is equality up to the rounding of a conversion, such as from degrees to radians and back.
func resembles(a, b variant.Value) bool {
	near := func(x, y float64) bool {
		return x == y || math.IsNaN(x) && math.IsNaN(y) || math.Abs(x-y) <= 1e-5*max(1, math.Abs(x))
	}
	if a == nil || b == nil {
		return false
	}
	if converted, ok := variant.Convert(b, a.Type()); ok {
		b = converted
	}
	switch a := a.(type) {
	case variant.String:
		return b == a || b == variant.StringName(a)
	case variant.Float:
		b, ok := b.(variant.Float)
		return ok && near(float64(a), float64(b))
	case variant.Tuple:
		b, ok := b.(variant.Tuple)
		return ok && a.Kind == b.Kind && slices.EqualFunc(a.Numbers, b.Numbers, near)
	case variant.Array:
		b, ok := b.(variant.Array)
		return ok && slices.EqualFunc(a.Items, b.Items, resembles)
	case variant.Dictionary:
		b, ok := b.(variant.Dictionary)
		return ok && variant.Equal(variant.Dictionary{Pairs: a.Pairs}, variant.Dictionary{Pairs: b.Pairs})
	}
	return variant.Equal(a, b)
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
