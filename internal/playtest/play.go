package playtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/game"
	"godot-mcp/internal/workspace"
)

const (
	// comparedNodes is how many nodes' places two runs must agree on at their end.
	comparedNodes = 20000
	longestValue  = 2000
)

// playthrough is one run of a test.
type playthrough struct {
	*test
	game *game.Game
	// seen is what another run must also see.
	seen []observation
}

type observation struct{ what, value string }

// repeat plays the test until it fails, differs from its first run, or has run so many times.
func (t *test) repeat(ctx context.Context, view workspace.View, runs int) (out outcome) {
	var first []observation
	for run := 1; run <= runs; run++ {
		p := &playthrough{test: t}
		if out = p.play(ctx, view, runs > 1); run == 1 {
			first = p.seen
		} else if out.Failure.Set {
			out.Failure.Value.Message = fmt.Sprintf("run %d failed after run 1 passed: %s", run, out.Failure.Value.Message)
		} else {
			out.Failure = difference(first, p.seen, run)
		}
		if out.Failure.Set {
			break
		}
	}
	return out
}

func difference(first, later []observation, run int) (failure api.OptPlaytestFailure) {
	for i := range min(len(first), len(later)) {
		if a, b := first[i], later[i]; a != b {
			failure.SetTo(*mismatch(fmt.Sprintf("the game does not repeat: run %d differs from run 1", run), a.what+" "+a.value, b.what+" "+b.value))
			break
		}
	}
	return failure
}

func (p *playthrough) play(ctx context.Context, view workspace.View, compared bool) (out outcome) {
	var err error
	if p.game, err = game.Launch(ctx, view, p.options); err != nil {
		out.Failure.SetTo(*broken(err))
		return out
	}
	defer p.game.Close()
	var failure *api.PlaytestFailure
	for i, s := range p.steps {
		if failure = p.playStep(ctx, i, s); failure != nil {
			failure.Step.SetTo(i)
			failure.Line = api.OptInt{Value: s.line, Set: s.line > 0}
			break
		}
	}
	if failure == nil && compared {
		failure = p.observeNodes(ctx)
	}
	if out.Frames = p.game.Frame(); failure != nil {
		failure.Frame.SetTo(failure.Frame.Or(out.Frames))
		out.Failure.SetTo(*failure)
		// A headless or dead game has no picture.
		if drawn, err := p.game.Picture(ctx); err == nil {
			out.picture = drawn.PNG
		}
	}
	return out
}

func (p *playthrough) playStep(ctx context.Context, index int, s step) *api.PlaytestFailure {
	if s.patch != nil {
		if _, err := p.game.Apply(ctx, s.patch); err != nil {
			return broken(err)
		}
	}
	seen, err := p.game.Play(ctx, s.play)
	if err != nil {
		return broken(err)
	}
	// An error comes first, since it is the likely cause of a wrong value.
	if failure := p.checkErrors(s.ExpectError); failure != nil {
		return failure
	}
	aside := strings.Join(append([]string{""}, seen.Notes...), "; ")
	if s.Until.Set && !seen.Until.Value.Met {
		return mismatch(fmt.Sprintf("the wait ran out after %d frames%s", s.play.Frames, aside), wording(s.play.Until.Value), found(s.Until.Value, seen.Until.Value))
	}
	p.seen = append(p.seen, observation{fmt.Sprintf("step %d ends at frame", index), fmt.Sprint(seen.Frame)})
	for i, condition := range s.play.Checks {
		actual := found(condition, seen.Checks[i])
		if !seen.Checks[i].Met {
			return mismatch("an expectation does not hold"+aside, wording(condition), actual)
		}
		p.seen = append(p.seen, observation{fmt.Sprintf("in step %d, %s:", index, wording(condition)), actual})
	}
	return p.checkPicture(ctx, s)
}

func (p *playthrough) checkErrors(expected api.OptString) *api.PlaytestFailure {
	raised := false
	for _, entry := range p.game.Errors() {
		mentions := func(text string) bool { return strings.Contains(entry.Message, text) }
		if expected.Set && mentions(expected.Value) {
			raised = true
		} else if !slices.ContainsFunc(p.allowed, mentions) {
			failure := mismatch("the game raised an error", "no error", game.Describe(entry))
			failure.Frame = entry.Frame
			return failure
		}
	}
	if expected.Set && !raised {
		return mismatch("an expected error was not raised", fmt.Sprintf("an error that contains %q", expected.Value), "none")
	}
	return nil
}

func (p *playthrough) checkPicture(ctx context.Context, s step) *api.PlaytestFailure {
	if s.baseline == nil {
		return nil
	}
	drawn, err := p.game.Picture(ctx)
	if err != nil {
		return broken(err)
	}
	share := s.Screenshot.Value.Tolerance.Or(defaultShare)
	actual, err := comparePictures(s.baseline, drawn.PNG, share)
	if err != nil {
		return broken(fault.Invalid("%s is damaged: %v", s.Screenshot.Value.Path, err))
	}
	if actual == "" {
		return nil
	}
	return mismatch("the screenshot differs", fmt.Sprintf("%s, but for %.3g%% of its pixels", s.Screenshot.Value.Path, 100*share), actual)
}

// observeNodes shows a difference between runs that no expectation looks at.
func (p *playthrough) observeNodes(ctx context.Context) *api.PlaytestFailure {
	tree, err := p.game.Nodes(ctx, &api.GameTreeGetInput{Properties: []string{"position"}}, 0, comparedNodes)
	if fault.Is(err, contract.CodeNotFound) { // No node has a position.
		tree, err = p.game.Nodes(ctx, &api.GameTreeGetInput{}, 0, comparedNodes)
	}
	if err != nil {
		return broken(err)
	}
	for _, node := range tree.Nodes {
		p.seen = append(p.seen, observation{"at the end, the node " + node.Path, node.Properties.Value["position"].String()})
	}
	p.seen = append(p.seen, observation{"at the end, the number of nodes is", fmt.Sprint(len(tree.Nodes))})
	return nil
}

func broken(err error) *api.PlaytestFailure {
	problem := fault.From(err)
	return &api.PlaytestFailure{Message: fmt.Sprintf("%s: %s", problem.Code, enginelog.Clip(problem.Message, contract.MaxResultChars/4))}
}

func mismatch(message, expected, actual string) *api.PlaytestFailure {
	return &api.PlaytestFailure{
		Message: message, Expected: api.NewOptString(enginelog.Clip(expected, longestValue)), Actual: api.NewOptString(enginelog.Clip(actual, longestValue)),
	}
}

func wording(c api.GameCondition) string {
	switch {
	case c.Property.Set && c.Tolerance.Set:
		return fmt.Sprintf("%s %s %s within %g", c.Property.Value, c.Op.Or("=="), c.Value, c.Tolerance.Value)
	case c.Property.Set:
		return fmt.Sprintf("%s %s %s", c.Property.Value, c.Op.Or("=="), c.Value)
	case c.Signal.Set && c.Absent.Value:
		return c.Signal.Value + " is not emitted"
	case c.Signal.Set:
		return c.Signal.Value + " is emitted"
	case c.Absent.Value:
		return c.Node.Value + " is gone"
	}
	return c.Node.Value + " is there"
}

func found(c api.GameCondition, finding api.GameFinding) string {
	actual := finding.Actual.String()
	if c.Signal.Set {
		actual = "emissions: " + actual
	} else if c.Node.Set {
		actual = "there: " + actual
	}
	return cmp.Or(finding.Unread.Value, actual)
}
