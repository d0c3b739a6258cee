package game

import (
	"context"
	"maps"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

// history is what has been played, as the steps of a playtest. Only the call in turn touches it.
type history struct {
	steps []api.PlaytestStep
	// pictures has the latest screenshots, by the index of the step after which they were taken.
	pictures   map[int][]byte
	overflowed bool
}

// Recording is what a game has played.
type Recording struct {
	Options  Options
	Steps    []api.PlaytestStep
	Pictures map[int][]byte
	// Errors is how many the game has raised.
	Errors int
}

// Recording fails if playing it again would not give the same game.
func (g *Game) Recording(ctx context.Context) (Recording, error) {
	return inTurn(ctx, g, func() (Recording, error) {
		h := &g.history
		switch {
		case g.options.RealTime:
			return Recording{}, fault.Unsupported("game %s runs in real time, so it cannot be played again", g.id).Next("Play it without realTime.")
		case h.overflowed:
			return Recording{}, fault.Unsupported("game %s has played more than the limit of %d steps", g.id, contract.MaxPlaytestSteps).Next("Play it again in longer steps.")
		case len(h.steps) == 0:
			return Recording{}, fault.Conflict("game %s has played nothing yet", g.id).Next("Play it with %s.", contract.ToolGameStep)
		}
		return Recording{Options: g.options, Steps: slices.Clone(h.steps), Pictures: maps.Clone(h.pictures), Errors: g.log.errorCount()}, nil
	})
}

func (h *history) add(step api.PlaytestStep) {
	if h.overflowed = len(h.steps) == contract.MaxPlaytestSteps; !h.overflowed {
		h.steps = append(h.steps, step)
	}
}

// addStep keeps the frames and inputs that were played, and expects the values that were watched.
func (h *history) addStep(asked *api.ProbeStepInput, seen *api.ProbeProgress) {
	ran := seen.Frame - seen.Began
	step := api.PlaytestStep{Frames: api.NewOptInt(ran)}
	if seen.Until.Value.Met && !seen.Failure.Set {
		step.Frames.Value, step.Until = asked.Frames, asked.Until
	}
	for _, input := range asked.Inputs {
		if input.Frame.Value < ran {
			step.Inputs = append(step.Inputs, input)
		}
	}
	for _, address := range asked.Watch {
		if value, ok := seen.Values.Value[address]; ok {
			step.Expect = append(step.Expect, api.GameCondition{Property: api.NewOptString(address), Value: value})
		}
	}
	if !h.extend(step) && (ran > 0 || step.Expect != nil) {
		h.add(step)
	}
}

// extend joins a step to the last one, if nothing was looked at between them.
func (h *history) extend(step api.PlaytestStep) bool {
	at := len(h.steps) - 1
	if at < 0 || h.overflowed || step.Until.Set || h.pictures[at] != nil {
		return false
	}
	last := &h.steps[at]
	before := last.Frames.Value
	if last.Until.Set || last.Expect != nil || before+step.Frames.Value > contract.MaxStepFrames || len(last.Inputs)+len(step.Inputs) > contract.MaxStepInputs {
		return false
	}
	for _, input := range step.Inputs {
		input.Frame.SetTo(before + input.Frame.Value)
		last.Inputs = append(last.Inputs, input)
	}
	last.Frames.SetTo(before + step.Frames.Value)
	last.Expect = step.Expect
	return true
}

func (h *history) addPicture(png []byte) {
	if len(h.steps) == 0 {
		h.add(api.PlaytestStep{Frames: api.NewOptInt(0)})
	}
	if h.pictures == nil {
		h.pictures = map[int][]byte{}
	}
	if h.pictures[len(h.steps)-1] = png; len(h.pictures) > contract.MaxPlaytestPictures {
		delete(h.pictures, slices.Min(slices.Collect(maps.Keys(h.pictures))))
	}
}
