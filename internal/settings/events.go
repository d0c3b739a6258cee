package settings

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// An event's name is KIND:[MODIFIER+]...INPUT[@DEVICE], and an axis ends in its direction.

const (
	touchEvent     = "touch"
	touchStandIn   = "mouse:left"
	allDevices     = -1
	autoremapField = "command_or_control_autoremap"
	eventAdvice    = "An event is such as key:W, keycode:Ctrl+S, mouse:left, joy:a, axis:left_x- or touch. @1 at its end limits it to device 1."
)

type eventKind struct {
	name, class string
	// field holds the key, button or axis.
	field        string
	inputs       *inputNames
	hasModifiers bool
}

// eventKinds has the keys in the order in which Godot tries their fields.
var eventKinds = []eventKind{
	{"keycode", "InputEventKey", "keycode", keys, true},
	{"key", "InputEventKey", "physical_keycode", keys, true},
	{"label", "InputEventKey", "key_label", keys, true},
	{"mouse", "InputEventMouseButton", "button_index", mouseButtons, true},
	{"joy", "InputEventJoypadButton", "button_index", joyButtons, false},
	{"axis", "InputEventJoypadMotion", "axis", joyAxes, false},
}

var modifiers = []struct{ name, field string }{
	{"CmdOrCtrl", autoremapField}, {"Ctrl", "ctrl_pressed"}, {"Shift", "shift_pressed"}, {"Alt", "alt_pressed"}, {"Meta", "meta_pressed"},
}

// sides are the values of a key's location.
var sides = []string{1: "Left", 2: "Right"}

var (
	deviceSuffix = regexp.MustCompile(`^(.+)@([0-9]{1,4})$`)
	sidedKey     = regexp.MustCompile(`(?i)^(left|right)[ _]?(shift|ctrl|alt|meta)$`)
)

func parseEvent(classes *classdb.DB, text string) (variant.Value, error) {
	kindName, input, _ := strings.Cut(text, ":")
	at := slices.IndexFunc(eventKinds, func(k eventKind) bool { return k.name == kindName })
	if at < 0 || input == "" {
		return nil, fault.Invalid("%q is not an event", text).Next(eventAdvice)
	}
	kind, set := eventKinds[at], map[string]variant.Value{"device": variant.Int(allDevices)}
	if match := deviceSuffix.FindStringSubmatch(input); match != nil {
		device, _ := strconv.Atoi(match[2])
		input, set["device"] = match[1], variant.Int(device)
	}
	if kind.hasModifiers {
		input = takeModifiers(input, set)
		if set[autoremapField] != nil && (set["ctrl_pressed"] != nil || set["meta_pressed"] != nil) {
			return nil, fault.Invalid("%q has CmdOrCtrl together with Ctrl or Meta", text).Next("Keep one of them.")
		}
	}
	if match := sidedKey.FindStringSubmatch(input); match != nil && kind.field == "physical_keycode" {
		input, set["location"] = match[2], variant.Int(slices.IndexFunc(sides, func(side string) bool { return strings.EqualFold(side, match[1]) }))
	}
	if kind.inputs == joyAxes {
		direction, ok := map[byte]variant.Float{'-': -1, '+': 1}[input[len(input)-1]]
		if !ok {
			return nil, fault.Invalid("%q has no direction", text).Next("End the axis in - (left, up) or + (right, down, a trigger), as in axis:left_x-.")
		}
		input, set["axis_value"] = input[:len(input)-1], direction
	}
	code, err := kind.inputs.code(input)
	if err != nil {
		return nil, err
	}
	set[kind.field] = variant.Int(code)
	return newEvent(classes, kind.class, set), nil
}

func takeModifiers(input string, set map[string]variant.Value) string {
	for {
		word, rest, _ := strings.Cut(input, "+")
		at := slices.IndexFunc(modifiers, func(m struct{ name, field string }) bool { return strings.EqualFold(m.name, word) })
		if at < 0 || rest == "" {
			return input
		}
		input, set[modifiers[at].field] = rest, variant.Bool(true)
	}
}

func eventNames(events []variant.Value) []string {
	names := make([]string, len(events))
	for i, event := range events {
		names[i] = eventName(event)
	}
	return names
}

// eventName is the same for two events that the same input triggers.
func eventName(event variant.Value) string {
	object, ok := event.(variant.Object)
	if !ok {
		return "other:" + string(event.Type())
	}
	fields := variant.ByName(object.Properties)
	number := func(field string) int64 {
		value, _ := fields[field].(variant.Int)
		return int64(value)
	}
	at := slices.IndexFunc(eventKinds, func(k eventKind) bool {
		return k.class == object.Class && (k.inputs != keys || number(k.field) != 0)
	})
	if at < 0 {
		return "other:" + object.Class
	}
	kind := eventKinds[at]
	name := kind.name + ":"
	for _, modifier := range modifiers {
		if pressed, _ := fields[modifier.field].(variant.Bool); pressed {
			name += modifier.name + "+"
		}
	}
	if side := number("location"); kind.field == "physical_keycode" && side > 0 && side < int64(len(sides)) {
		name += sides[side]
	}
	name += kind.inputs.name(number(kind.field))
	if direction, _ := fields["axis_value"].(variant.Float); direction < 0 {
		name += "-"
	} else if kind.inputs == joyAxes {
		name += "+"
	}
	// Every keyboard is device 0.
	if device := number("device"); device > 0 || device == 0 && kind.inputs != keys {
		name += "@" + strconv.FormatInt(device, 10)
	}
	return name
}

// newEvent has every line that the editor saves for an event, in its order.
func newEvent(classes *classdb.DB, class string, set map[string]variant.Value) variant.Object {
	unsaved := []string{autoremapField}
	if set[autoremapField] != nil {
		unsaved = []string{"ctrl_pressed", "meta_pressed"}
	}
	event := variant.Object{Class: class}
	for _, property := range classes.Class(class).Properties() {
		if !property.Stored || property.Name == "script" || slices.Contains(unsaved, property.Name) {
			continue
		}
		value := set[property.Name]
		if value == nil {
			value = property.Default
		}
		event.Properties = append(event.Properties, variant.Field{Name: property.Name, Value: value})
	}
	event.Properties = append(event.Properties, variant.Field{Name: "script", Value: variant.Nil{}})
	return event
}
