package playtest

import (
	"bytes"
	"image/png"
	"strconv"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/game"
	"godot-mcp/internal/project"
)

// test is a playtest that has been checked as far as it can be without a game.
type test struct {
	options game.Options
	allowed []string
	steps   []step
}

type step struct {
	api.PlaytestStep
	line  int
	patch *api.GamePatch
	play  *api.ProbeStepInput
	// baseline is the PNG that the screenshot must match.
	baseline []byte
}

// load reads the playtest at p, or takes the one given if p is empty.
func load(root *project.Root, p project.Path, given api.Playtest) (*test, error) {
	doc := &document{Playtest: given}
	if p != "" {
		file, err := root.Read(p)
		if err != nil {
			return nil, err
		}
		if doc, err = parse(file.Data); err != nil {
			return nil, err
		}
	}
	scene, err := game.Scene(root, doc.Scene.Value)
	if err != nil {
		return nil, err
	}
	t := &test{allowed: doc.AllowErrors, options: game.Options{
		Scene: scene, Seed: doc.Seed.Or(game.DefaultSeed), Drawn: doc.Drawn.Value, FPS: doc.Fps.Value, TimeoutSeconds: doc.TimeoutSeconds.Value,
	}}
	baselines := map[project.Path][]byte{}
	for i, written := range doc.Steps {
		s := step{PlaytestStep: written, line: doc.line("steps", strconv.Itoa(i))}
		if err := s.prepare(root, baselines); err != nil {
			if err = fault.At(err, "steps[%d]", i); s.line > 0 {
				err = fault.At(err, "line %d", s.line)
			}
			return nil, err
		}
		t.options.Drawn = t.options.Drawn || s.Screenshot.Set
		t.steps = append(t.steps, s)
	}
	return t, nil
}

// prepare reads a screenshot only if no earlier step has put it in baselines.
func (s *step) prepare(root *project.Root, baselines map[project.Path][]byte) (err error) {
	if s.play, err = game.NewStep(s.Frames, 0, s.Inputs, s.Until, s.Expect); err != nil {
		return err
	}
	if s.Patch.Set {
		if s.patch, err = game.NewPatch(root, s.Patch.Value); err != nil {
			return fault.At(err, "patch")
		}
	}
	if !s.Screenshot.Set {
		return nil
	}
	p, err := root.Resolve(s.Screenshot.Value.Path)
	if s.baseline = baselines[p]; err != nil || s.baseline != nil {
		return err
	}
	file, err := root.Read(p)
	if err != nil {
		return err
	}
	if _, err := png.DecodeConfig(bytes.NewReader(file.Data)); err != nil {
		return fault.Invalid("%s is not a PNG: %v", p, err)
	}
	s.baseline, baselines[p] = file.Data, file.Data
	return nil
}
