package settings

import (
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

const (
	actionPrefix    = "input/"
	defaultDeadzone = 0.2
	deadzoneKey     = "deadzone"
	eventsKey       = "events"
)

type action struct {
	deadzone float64
	events   []variant.Value
}

// action returns the project's action, or else the engine's.
func (e *editor) action(name string) (a action, exists bool) {
	value := e.Value(actionPrefix + name)
	if value == nil {
		if builtIn := e.Catalog.Setting(actionPrefix + name); builtIn != nil {
			value = builtIn.Default()
		}
	}
	a = action{defaultDeadzone, variant.ItemsOf(variant.At(value, eventsKey))}
	if deadzone := variant.At(value, deadzoneKey); deadzone != nil {
		a.deadzone = variant.NumberOf(deadzone)
	}
	return a, value != nil
}

func (e *editor) putAction(name string, a action) {
	e.Set(actionPrefix+name, variant.Dictionary{Pairs: []variant.Pair{
		{Key: variant.String(deadzoneKey), Value: variant.Float(a.deadzone)},
		{Key: variant.String(eventsKey), Value: variant.Array{Items: a.events}},
	}})
}

func (e *editor) setAction(op *api.SetAction) error {
	a, exists := e.action(op.Name)
	if !exists && (strings.TrimSpace(op.Name) == "" || strings.ContainsFunc(op.Name, func(c rune) bool { return c < ' ' || strings.ContainsRune(`/:"=\`, c) })) {
		return fault.Invalid("%q is no name for an action", op.Name).Next(`A name is not empty, and has none of / : = \ ".`)
	}
	a.deadzone = op.Deadzone.Or(a.deadzone)
	if op.Events != nil {
		var err error
		if a.events, err = e.withEvents(nil, op.Events, a.events); err != nil {
			return err
		}
	}
	e.putAction(op.Name, a)
	return nil
}

func (e *editor) addEvents(op *api.AddEvents) (err error) {
	a, exists := e.action(op.Name)
	if !exists {
		return e.missingAction(op.Name)
	}
	if a.events, err = e.withEvents(a.events, op.Events, nil); err == nil {
		e.putAction(op.Name, a)
	}
	return err
}

// withEvents adds those that are not there yet. One that is among reusable is taken from there as it
// is, with whatever its name does not tell.
func (e *editor) withEvents(events []variant.Value, texts []string, reusable []variant.Value) ([]variant.Value, error) {
	present, old := eventNames(events), eventNames(reusable)
	for i, text := range texts {
		name, event := text, variant.Value(nil)
		if !slices.Contains(old, text) {
			var err error
			if event, err = e.event(text); err != nil {
				return nil, fault.At(err, "events[%d]", i)
			}
			name = eventName(event)
		}
		if at := slices.Index(old, name); at >= 0 {
			event = reusable[at]
		}
		if !slices.Contains(present, name) {
			events, present = append(events, event), append(present, name)
		}
	}
	return events, nil
}

func (e *editor) event(text string) (variant.Value, error) {
	library, err := e.library()
	if err != nil {
		return nil, err
	}
	if text == touchEvent {
		e.notef("No touch event can trigger an action, so %s is stored as %s. Godot sends that for a touch while input_devices/pointing/emulate_mouse_from_touch is on, as it is by default.", touchEvent, touchStandIn)
		text = touchStandIn
	}
	return parseEvent(library.Classes, text)
}

func (e *editor) removeEvents(op *api.RemoveEvents) error {
	a, exists := e.action(op.Name)
	if !exists {
		return e.missingAction(op.Name)
	}
	present, doomed := eventNames(a.events), map[string]bool{}
	for i, name := range op.Events {
		if !slices.Contains(present, name) {
			event, err := e.event(name)
			if err != nil {
				return fault.At(err, "events[%d]", i)
			}
			if name = eventName(event); !slices.Contains(present, name) {
				return fault.NotFound("%s has no event %s", op.Name, name).Next("Its events are: %s.", fault.Listed(present))
			}
		}
		doomed[name] = true
	}
	a.events = slices.DeleteFunc(a.events, func(event variant.Value) bool { return doomed[eventName(event)] })
	e.putAction(op.Name, a)
	return nil
}

func (e *editor) removeAction(name string) error {
	if _, exists := e.action(name); !exists {
		return e.missingAction(name)
	}
	if e.Catalog.Setting(actionPrefix+name) != nil {
		e.notef("%s is built in, so it stays, with its default events. To silence it, use %s with no events.", name, api.SetActionSettingsOperation)
	}
	e.Clear(actionPrefix + name)
	return nil
}

func (e *editor) missingAction(name string) error {
	var names []string
	for _, known := range e.knownNames() {
		if action, ok := strings.CutPrefix(known, actionPrefix); ok {
			names = append(names, action)
		}
	}
	return fault.NotFound("there is no input action %q", name).Next("%s creates one.", api.SetActionSettingsOperation).Suggest(name, names)
}
