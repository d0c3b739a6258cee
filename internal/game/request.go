package game

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// defaultWait is the frames that a condition is given where no limit is.
const defaultWait = 600

// NewStep checks what needs no game to check, and fills in the defaults. idle is the number of frames
// for a step that gives no frames, inputs or condition.
func NewStep(frames api.OptInt, idle int, inputs []api.GameInput, until api.OptGameCondition, checks []api.GameCondition) (*api.ProbeStepInput, error) {
	step := &api.ProbeStepInput{Frames: idle, Inputs: slices.Clone(inputs), Until: until, Checks: slices.Clone(checks)}
	if until.Set {
		if err := checkCondition(&step.Until.Value); err != nil {
			return nil, fault.At(err, "until")
		}
		if until.Value.Signal.Set && until.Value.Absent.Value {
			return nil, fault.Invalid("until: a signal's absence cannot be waited for").Next("Leave absent out.")
		}
		step.Frames = defaultWait
	}
	for i := range step.Checks {
		if err := checkCondition(&step.Checks[i]); err != nil {
			return nil, fault.At(err, "expect[%d]", i)
		}
	}
	for i, input := range inputs {
		if err := checkInput(input, frames); err != nil {
			return nil, fault.At(err, "inputs[%d]", i)
		}
		step.Frames = max(step.Frames, input.Frame.Value+tapFrames(input)+1)
	}
	if step.Frames = frames.Or(step.Frames); step.Frames > contract.MaxStepFrames {
		return nil, fault.Invalid("the step has %d frames, and the limit is %d", step.Frames, contract.MaxStepFrames).Next("Take several steps.")
	}
	slices.SortStableFunc(step.Inputs, func(a, b api.GameInput) int { return cmp.Compare(a.Frame.Value, b.Frame.Value) })
	return step, nil
}

// tapFrames is how long after an input its release comes.
func tapFrames(in api.GameInput) int {
	if in.Pressed.Set || in.Text.Set || in.Click.Set || in.JoyAxis.Set || in.Mouse.Value == api.GameInputMouseMove {
		return in.Hold.Value
	}
	return in.Hold.Or(1)
}

func count(flags ...bool) (set int) {
	for _, flag := range flags {
		if flag {
			set++
		}
	}
	return set
}

func checkInput(in api.GameInput, frames api.OptInt) error {
	moves := in.Mouse.Value == api.GameInputMouseMove
	switch {
	case count(in.Action.Set, in.Key.Set, in.Text.Set, in.Click.Set, in.Mouse.Set, in.Touch.Set, in.JoyButton.Set, in.JoyAxis.Set) != 1:
		return fault.Invalid("it needs exactly one of action, key, text, click, mouse, touch, joyButton and joyAxis").
			Next(`For example: {"frame":0,"action":"jump"}`)
	case in.Frame.Value >= frames.Or(contract.MaxStepFrames):
		return fault.Invalid("its frame %d is not among the step's %d", in.Frame.Value, frames.Or(contract.MaxStepFrames)).
			Next("Count an input's frame from 0, the first frame of this step.")
	case in.Pressed.Set && in.Hold.Set:
		return fault.Invalid("it has both pressed and hold").Next("Use hold to press and release, or pressed to do one of them.")
	case (in.Text.Set || moves) && (in.Pressed.Set || in.Hold.Set):
		return fault.Invalid("text and a move cannot be pressed or held").Next("Leave pressed and hold out.")
	case in.Relative != nil && (!moves || in.Position != nil):
		return fault.Invalid("only a mouse move with no position takes relative").Next(`For example: {"mouse":"move","relative":[10,0]}`)
	case in.Position == nil && (moves && in.Relative == nil || in.Touch.Set && in.Pressed.Or(true)):
		return fault.Invalid("it needs a position").Next("Give [x, y] in the viewport.")
	case in.Position != nil && !in.Mouse.Set && !in.Touch.Set:
		return fault.Invalid("only mouse and touch take a position").Next(`To click at a point: {"mouse":"left","position":[10,20]}`)
	case in.Strength.Set && !in.JoyAxis.Set && (!in.Action.Set || in.Strength.Value < 0):
		return fault.Invalid("strength is from 0 to 1 for an action and from -1 to 1 for a joyAxis").Next("Nothing else takes one.")
	case in.Device.Set && !in.JoyButton.Set && !in.JoyAxis.Set:
		return fault.Invalid("only joyButton and joyAxis take a device").Next("Leave it out.")
	}
	return nil
}

// checkCondition also gives the value the one form that the probe compares.
func checkCondition(c *api.GameCondition) error {
	switch {
	case count(c.Property.Set, c.Signal.Set, c.Node.Set) != 1:
		return fault.Invalid("a condition needs exactly one of property, signal and node").
			Next(`For example: {"property":"Player:position:x","op":">","value":{"type":"float","value":100}}`)
	case !c.Property.Set && (c.Op.Set || c.Value != nil || c.Tolerance.Set):
		return fault.Invalid("only a property takes op, value and tolerance").Next("Leave them out.")
	case c.Node.Set:
		return nil
	case c.Signal.Set:
		return checkAddress(c.Signal.Value)
	case c.Value == nil || c.Absent.Set:
		return fault.Invalid("a property needs a value, and takes no absent").Next(`For example: "op":"!=","value":{"type":"int","value":0}`)
	}
	value, err := variant.FromJSON(c.Value)
	if err != nil {
		return fault.At(err, "value")
	}
	_, isInt := value.(variant.Int)
	_, isFloat := value.(variant.Float)
	if _, isName := value.(variant.Constant); isName || strings.ContainsAny(string(c.Op.Value), "<>") && !isInt && !isFloat {
		return fault.Invalid("the value must be a number to be compared by %s", c.Op.Or("==")).Next("Compare one part of a vector, such as Player:position:x.")
	}
	c.Value = variant.JSON(value)
	return checkAddress(c.Property.Value)
}

func checkAddress(address string) error {
	if !strings.Contains(address, ":") || strings.HasSuffix(address, ":") {
		return fault.Invalid("%q is not a node's path, a colon and a name", address).Next("For example Player:position, or .:score for the scene's root.")
	}
	return nil
}

// tidy gives values from the game the form that every other tool gives.
func tidy(values api.Properties) api.Properties {
	for name, value := range values {
		values[name] = tidyValue(value)
	}
	return values
}

func tidyValue(raw jx.Raw) jx.Raw {
	if value, err := variant.FromJSON(raw); err == nil {
		return variant.JSON(value)
	}
	return raw
}

// size is what a part of a result adds to its JSON, which is longer than its text.
func size(part interface{ Encode(*jx.Encoder) }) int {
	e := jx.GetEncoder()
	defer jx.PutEncoder(e)
	part.Encode(e)
	return len(e.Bytes()) + 1
}
