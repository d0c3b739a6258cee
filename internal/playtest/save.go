package playtest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/game"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// Save plans a playtest that plays again what a game has played.
func Save(ctx context.Context, view workspace.View, in *api.PlaytestSaveInput) (journal.Plan, error) {
	p, err := view.Root.Resolve(in.Path)
	if err != nil {
		return journal.Plan{}, err
	}
	if !strings.HasSuffix(string(p), Suffix) {
		return journal.Plan{}, fault.Invalid("%s does not end in %s", p, Suffix).Next("%s finds playtests by that ending.", contract.ToolPlaytestRun)
	}
	g, err := game.Find(view, in.GameId)
	if err != nil {
		return journal.Plan{}, err
	}
	played, err := g.Recording(ctx)
	if err != nil {
		return journal.Plan{}, err
	}
	test := &api.Playtest{Version: version, Steps: played.Steps}
	test.Scene.SetTo(played.Options.Scene.String())
	test.Seed.SetTo(played.Options.Seed)
	test.Drawn = api.OptBool{Value: true, Set: played.Options.Drawn}
	test.Fps = api.OptInt{Value: played.Options.FPS, Set: played.Options.FPS > 0}
	test.TimeoutSeconds = api.OptInt{Value: played.Options.TimeoutSeconds, Set: played.Options.TimeoutSeconds > 0}
	var pictures []journal.Change
	if in.Screenshots.Value {
		if pictures, err = planPictures(view.Root, p, test, played.Pictures, in.ExpectedSha256.Set); err != nil {
			return journal.Plan{}, err
		}
	}
	data, err := render(test)
	if err != nil {
		return journal.Plan{}, err
	}
	if len(data) > contract.MaxRequestBytes {
		return journal.Plan{}, fault.Invalid("the playtest would pass the limit of %d MiB", contract.MaxRequestBytes>>20).Next("Play it again, and watch less.")
	}
	changes := append([]journal.Change{{Path: p, Expected: in.ExpectedSha256.Value, Data: data}}, pictures...)
	return journal.Plan{Subject: p, Changes: changes, Report: api.WriteResult{Notes: cautions(test, played)}}, nil
}

// planPictures puts the screenshots into a folder beside the playtest, which Godot is told to ignore
// so that they are neither imported nor exported. Replacing a playtest replaces its pictures.
func planPictures(root *project.Root, p project.Path, test *api.Playtest, pictures map[int][]byte, replace bool) ([]journal.Change, error) {
	if len(pictures) == 0 {
		return nil, fault.Conflict("no screenshot of the game was taken").Next("Take one with %s, or leave screenshots out.", contract.ToolGameScreenshot)
	}
	folder := project.Path(strings.TrimSuffix(string(p), Suffix) + ".screenshots")
	var changes []journal.Change
	if _, err := root.Stat(folder.Join(".gdignore")); err != nil {
		changes = append(changes, journal.Change{Path: folder.Join(".gdignore"), Data: []byte{}})
	}
	for i, step := range slices.Sorted(maps.Keys(pictures)) {
		change := journal.Change{Path: folder.Join(fmt.Sprintf("%d.png", i+1)), Data: pictures[step]}
		if replace {
			change.Expected, _ = root.Hash(change.Path)
		}
		test.Steps[step].Screenshot.SetTo(api.PlaytestStepScreenshot{Path: change.Path.String()})
		changes = append(changes, change)
	}
	return changes, nil
}

func cautions(test *api.Playtest, played game.Recording) (notes []string) {
	if !slices.ContainsFunc(test.Steps, func(s api.PlaytestStep) bool { return s.Expect != nil || s.Until.Set || s.Screenshot.Set }) {
		notes = append(notes, "nothing was watched or waited for, so it tests only that no error is raised")
	}
	if played.Errors > 0 {
		notes = append(notes, fmt.Sprintf("the game raised %d errors, so the playtest fails until they are fixed or listed in its allowErrors", played.Errors))
	}
	if played.Options.RealSaves {
		notes = append(notes, "the game had the person's user://, and the playtest gets an empty one")
	}
	return notes
}
