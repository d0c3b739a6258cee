package game

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/workspace"
)

const (
	// valueChars is the part of a result that values may fill. The rest is for errors and notes.
	valueChars    = contract.MaxResultChars * 5 / 8
	longestActual = 2000
)

// Step advances a game.
func Step(ctx context.Context, view workspace.View, in *api.GameStepInput) (*api.GameStepResult, error) {
	step, err := NewStep(in.Frames, 1, in.Inputs, in.Until, nil)
	if err != nil {
		return nil, err
	}
	for i, address := range in.Watch {
		if err := checkAddress(address); err != nil {
			return nil, fault.At(err, "watch[%d]", i)
		}
	}
	if step.Watch, step.Every = in.Watch, in.Every; in.Every.Set && step.Frames/in.Every.Value > contract.MaxSeriesSamples {
		return nil, fault.Invalid("the series would have %d samples, and the limit is %d", step.Frames/in.Every.Value, contract.MaxSeriesSamples).Next("Raise every.")
	}
	g, err := Find(view, in.GameId)
	if err != nil {
		return nil, err
	}
	wasRunning := g.running()
	seen, err := g.Play(ctx, step)
	if wasRunning && errors.Is(err, errEnded) {
		return &api.GameStepResult{Frame: g.Frame(), Errors: g.Errors(), Exit: g.exit()}, nil
	} else if err != nil {
		return nil, err
	}
	result := &api.GameStepResult{
		Frame: seen.Frame, Until: seen.Until, Values: seen.Values.Value, Series: seen.Series, Errors: g.Errors(), Notes: seen.Notes,
	}
	if until := &result.Until.Value; !in.Until.Value.Property.Set {
		until.Actual = nil // For a signal or a node it says no more than met does.
	} else if len(until.Actual) > longestActual {
		until.Actual, until.Unread = nil, api.NewOptString("a value that is too large to show")
	}
	result.Until.Value.Unread.Value = enginelog.Clip(result.Until.Value.Unread.Value, longestActual)
	if unread := fit(result.Values, seen.Unread.Value, valueChars); len(unread) > 0 {
		result.Unread.SetTo(unread)
	}
	thin(result)
	return result, nil
}

// Play runs a step to its end. If ctx ends, a frozen game stays at the frame that it has reached.
func (g *Game) Play(ctx context.Context, step *api.ProbeStepInput) (*api.ProbeProgress, error) {
	return inTurn(ctx, g, func() (*api.ProbeProgress, error) {
		var seen api.ProbeProgress
		wasRunning := g.running()
		command, input := contract.CommandProbeStep, channel.Input(step)
		for {
			if err := g.call(command, input, &seen); err != nil {
				// A playtest should be able to repeat a crash or a hang.
				if wasRunning && !g.running() && !errors.Is(err, errEnded) {
					g.history.add(api.PlaytestStep{Frames: api.NewOptInt(step.Frames), Inputs: step.Inputs, Until: step.Until})
				}
				return nil, err
			}
			g.frame.Store(int64(seen.Frame))
			if seen.Done || ctx.Err() != nil {
				break
			}
			progress.Reportf(ctx, "frame %d of %d", seen.Frame-seen.Began, step.Frames)
			command, input = contract.CommandProbeWait, nothing{}
		}
		g.log.await(seen.Mark)
		tidyProgress(&seen)
		g.history.addStep(step, &seen)
		if failure, failed := seen.Failure.Get(); failed {
			return nil, fault.New(contract.Code(failure.Code), "after %d frames of the step, at frame %d: %s", seen.Frame-seen.Began, seen.Frame, failure.Message).
				Next("The game has got that far, and the step's later inputs were dropped.")
		}
		return &seen, ctx.Err()
	})
}

func tidyProgress(seen *api.ProbeProgress) {
	tidy(seen.Values.Value)
	for _, sample := range seen.Series {
		tidy(sample.Values)
	}
	for i := range seen.Checks {
		seen.Checks[i].Actual = tidyValue(seen.Checks[i].Actual)
	}
	seen.Until.Value.Actual = tidyValue(seen.Until.Value.Actual)
}

// fit moves the largest values to unread until the rest fit in room characters.
func fit(values api.Properties, unread api.GameUnread, room int) api.GameUnread {
	if size(unread) > room/2 {
		for name := range unread {
			unread[name] = "it cannot be read"
		}
	}
	excess := size(values) + size(unread) - room
	if excess <= 0 {
		return unread
	}
	if unread == nil {
		unread = api.GameUnread{}
	}
	const why = "it is too large to show with the rest"
	for _, name := range slices.SortedFunc(maps.Keys(values), func(a, b string) int { return len(values[b]) - len(values[a]) }) {
		if excess > 0 {
			excess -= len(values[name]) - len(why)
			unread[name] = why
			delete(values, name)
		}
	}
	return unread
}

// thin keeps as many evenly spaced samples as the result has room for.
func thin(result *api.GameStepResult) {
	all := result.Series
	const room = contract.MaxResultChars - 200
	stride := 1
	for len(result.Series) > 0 && size(result) > room {
		stride = max(stride+1, stride*size(result)/room)
		result.Series = nil
		for i := stride - 1; i < len(all); i += stride {
			result.Series = append(result.Series, all[i])
		}
	}
	if stride > 1 {
		result.Notes = append(result.Notes, fmt.Sprintf("to fit the result, the series has one in %d of its %d samples", stride, len(all)))
	}
}
