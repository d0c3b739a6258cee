package playtest

import (
	"context"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/game"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const (
	mostImages = 4
	// mostAtOnce bounds the memory that games take on a machine with many cores.
	mostAtOnce = 4
)

// Run plays each playtest in a game of its own. A playtest that fails is no error.
func Run(ctx context.Context, view workspace.View, in *api.PlaytestRunInput) (*api.PlaytestRunResult, error) {
	var paths []project.Path
	var err error
	switch {
	case in.Playtest.Set && in.Paths != nil:
		return nil, fault.Invalid("the call has both paths and a playtest").Next("Give one of them.")
	case in.Playtest.Set:
		paths = []project.Path{""}
	default:
		if paths, err = Find(view.Root, in.Paths); err != nil {
			return nil, err
		}
	}
	if _, err := view.Engine.Godot(ctx); err != nil {
		return nil, err
	}
	imported, err := game.Import(ctx, view)
	if err != nil {
		return nil, err
	}
	result := &api.PlaytestRunResult{Sidecars: imported.Sidecars, Notes: imported.Notes}
	outcomes := make([]outcome, len(paths))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	for i, p := range paths {
		group.Go(func() error {
			progress.Reportf(ctx, "playtest %d of %d", i+1, len(paths))
			outcomes[i] = runOne(ctx, view, p, in, imported)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	summarize(result, outcomes)
	return result, nil
}

// Find lists the playtests that are, or are below, the paths given. With none it looks everywhere.
func Find(root *project.Root, given []string) ([]project.Path, error) {
	if len(given) == 0 {
		given = []string{"res://"}
	}
	var found []project.Path
	for _, name := range given {
		top, err := root.Resolve(name)
		if err != nil {
			return nil, err
		}
		if _, err := root.Stat(top); err != nil {
			return nil, root.Missing(top)
		}
		before := len(found)
		err = root.Walk(top, func(p project.Path, entry fs.DirEntry) error {
			if !entry.IsDir() && (p == top || strings.HasSuffix(string(p), Suffix)) {
				found = append(found, p)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if len(found) == before {
			return nil, fault.NotFound("%s has no file that ends in %s", top, Suffix).Next("Play a game, and keep it with %s.", contract.ToolPlaytestSave)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

type outcome struct {
	api.PlaytestOutcome
	picture []byte
}

func runOne(ctx context.Context, view workspace.View, p project.Path, in *api.PlaytestRunInput, imported game.Imported) outcome {
	began := time.Now()
	var out outcome
	test, err := load(view.Root, p, in.Playtest.Value)
	if err != nil {
		out.Failure.SetTo(api.PlaytestFailure{Message: enginelog.Clip(fault.From(err).Error(), contract.MaxResultChars/4)})
	} else {
		test.options.UIDs = imported.UIDs
		out = test.repeat(ctx, view, in.Runs.Or(1))
	}
	if out.Path = "(unsaved)"; p != "" {
		out.Path = p.String()
	}
	out.Passed, out.Seconds = !out.Failure.Set, float64(time.Since(began).Milliseconds())/1000
	return out
}

func summarize(result *api.PlaytestRunResult, outcomes []outcome) {
	failed := slices.DeleteFunc(slices.Clone(outcomes), func(out outcome) bool { return out.Passed })
	passed := slices.DeleteFunc(outcomes, func(out outcome) bool { return !out.Passed })
	result.Failed, result.Passed = len(failed), len(passed)
	room := contract.MaxResultChars / 2
	for _, out := range append(failed, passed...) {
		encoded, _ := out.MarshalJSON()
		if room -= len(encoded); room < 0 && len(result.Playtests) > 0 {
			result.OmittedPlaytests.SetTo(result.OmittedPlaytests.Value + 1)
			continue
		}
		if out.picture != nil && len(result.Images) < mostImages {
			if small, _, err := game.Shrink(out.picture, game.DefaultPictureSize); err == nil {
				out.Failure.Value.Image.SetTo(len(result.Images))
				result.Images = append(result.Images, small)
			}
		}
		result.Playtests = append(result.Playtests, out.PlaytestOutcome)
	}
}
