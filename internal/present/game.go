package present

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"godot-mcp/gen/api"
)

func (Text) GameStartResult(r *api.GameStartResult) string {
	var l lines
	l.addf("game %s runs %s at frame %d: seed %d, %d frames a second, viewport %s", r.GameId, r.Scene, r.Frame, r.Seed, r.Fps, extent(r.Viewport))
	l.gameLog(r.Errors)
	l.notes("", r.Notes)
	l.sidecars(r.Sidecars)
	return l.String()
}

func (Text) GameStepResult(r *api.GameStepResult) string {
	var l lines
	l.addf("frame %d", r.Frame)
	if until, ok := r.Until.Get(); ok {
		found := string(until.Actual) + until.Unread.Value
		l.addf("until: %smet%s", when(!until.Met, "NOT "), when(found != "", ", with "+found))
	}
	l.properties("", r.Values, api.Summaries(r.Unread.Value))
	if len(r.Series) > 0 {
		l.addf("series:")
	}
	for _, sample := range r.Series {
		fmt.Fprintf(&l, "  frame %d", sample.Frame)
		for _, name := range slices.Sorted(maps.Keys(sample.Values)) {
			fmt.Fprintf(&l, "  %s = %s", name, sample.Values[name])
		}
		l.WriteByte('\n')
	}
	l.gameLog(r.Errors)
	l.gameExit(r.Exit)
	l.notes("", r.Notes)
	return l.String()
}

func (Text) GameTreeGetResult(r *api.GameTreeGetResult) string {
	var l lines
	l.addf("frame %d of %s%s, %d nodes", r.Frame, r.Scene, when(r.Paused, ", paused by the game"), len(r.Nodes))
	for _, node := range r.Nodes {
		l.addf("%s (%s)%s%s%s%s%s%s%s", node.Path, node.Type,
			when(node.Scene.Set, " scene "+node.Scene.Value), when(node.Script.Set, " script "+node.Script.Value),
			when(node.Groups != nil, " groups "+strings.Join(node.Groups, ",")),
			when(node.Text.Set, fmt.Sprintf(" %q", node.Text.Value)), when(node.Rect != nil, fmt.Sprintf(" rect %v", node.Rect)),
			when(node.Disabled.Value, " disabled"), when(node.Focused.Value, " focused"))
		l.properties("  ", node.Properties.Value, api.Summaries(node.Unread.Value))
	}
	if r.Monitors.Set {
		l.addf("monitors, but for those that are 0:")
	}
	for _, name := range slices.Sorted(maps.Keys(r.Monitors.Value)) {
		l.addf("  %s = %.10g", name, r.Monitors.Value[name])
	}
	l.nextPage(r.NextCursor)
	return l.String()
}

func (Text) GameNodePatchResult(r *api.GameNodePatchResult) string {
	var l lines
	l.addf("frame %d", r.Frame)
	l.properties("", r.Values, nil)
	if r.Returned != nil {
		l.addf("returned %s", r.Returned)
	}
	l.gameLog(r.Errors)
	l.notes("", r.Notes)
	return l.String()
}

func (Text) PictureResult(r *api.PictureResult) string {
	var l lines
	l.addf("frame %d: a picture of %dx%d pixels, of a viewport of %s", r.Frame, r.Width, r.Height, extent(r.Viewport))
	l.gameLog(r.Errors)
	l.notes("", r.Notes)
	l.sidecars(r.Sidecars)
	return l.String()
}

func (Text) GameLogsGetResult(r *api.GameLogsGetResult) string {
	var l lines
	if r.Dropped.Set {
		l.addf("%d older messages are no longer kept", r.Dropped.Value)
	}
	if l.gameLog(r.Entries); len(r.Entries) == 0 {
		l.addf("nothing was printed")
	}
	l.gameExit(r.Exit)
	if r.More.Value {
		l.nextPage(api.NewOptString(r.Cursor))
	} else {
		l.addf("cursor %q gives what comes next", r.Cursor)
	}
	return l.String()
}

func (Text) GameStopResult(r *api.GameStopResult) string {
	return fmt.Sprintf("game %s ended at frame %d, with %s\n", r.GameId, r.Frame, r.Exit.Status)
}

func (Text) PlaytestRunResult(r *api.PlaytestRunResult) string {
	var l lines
	l.addf("%d passed, %d failed", r.Passed, r.Failed)
	for _, outcome := range r.Playtests {
		l.WriteString(PlaytestOutcome(outcome))
		if image := outcome.Failure.Value.Image; image.Set {
			l.addf("  picture:  image %d", image.Value+1)
		}
	}
	l.omitted(r.OmittedPlaytests, "playtests")
	l.notes("", r.Notes)
	l.sidecars(r.Sidecars)
	return l.String()
}

// PlaytestOutcome says how one playtest went.
func PlaytestOutcome(o api.PlaytestOutcome) string {
	var l lines
	f, failed := o.Failure.Get()
	if !failed {
		l.addf("ok   %s (%d frames, %.2f s)", o.Path, o.Frames, o.Seconds)
		return l.String()
	}
	l.addf("FAIL %s%s%s%s: %s", o.Path, when(f.Line.Set, fmt.Sprintf(":%d", f.Line.Value)),
		when(f.Step.Set, fmt.Sprintf(", step %d", f.Step.Value)), when(f.Frame.Set, fmt.Sprintf(", frame %d", f.Frame.Value)), f.Message)
	if f.Expected.Set {
		l.addf("  expected: %s\n  actual:   %s", f.Expected.Value, f.Actual.Value)
	}
	return l.String()
}

func (l *lines) gameLog(entries []api.GameLogEntry) {
	for _, e := range entries {
		l.addf("%s%s%s%s%s", when(e.Frame.Set, fmt.Sprintf("[%d] ", e.Frame.Value)), when(e.Level != api.GameLogLevelOutput, string(e.Level)+": "), e.Message,
			when(e.File.Set, fmt.Sprintf(" (%s:%d)", e.File.Value, e.Line.Value)), when(e.Count > 1, fmt.Sprintf(" x%d", e.Count)))
		for _, call := range e.Stack {
			l.addf("  %s", call)
		}
	}
}

func (l *lines) gameExit(exit api.OptGameExit) {
	if exit.Set {
		l.addf("the game has ended, with %s", exit.Value.Status)
	}
}

func (l *lines) sidecars(paths []string) {
	if len(paths) > 0 {
		l.addf("Godot wrote %s", strings.Join(paths, ", "))
	}
}

func extent(size []float64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(size), "[]"), " ", "x")
}
