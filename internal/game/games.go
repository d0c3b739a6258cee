package game

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/workspace"
)

// keptEnded is how many games that have ended keep their logs and histories.
const keptEnded = 8

const mainLoop = "application/run/main_loop_type"

// games are those of a workspace, the oldest first.
type games struct {
	mu       sync.Mutex
	all      []*Game
	starting int
}

func gamesOf(view workspace.View) *games {
	return workspace.Keep(view, func() *games { return &games{} })
}

// Close ends every game.
func (s *games) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all sync.WaitGroup
	for _, g := range s.all {
		if g.options.RealSaves && g.running() {
			all.Go(g.quit)
		} else {
			all.Go(g.Close)
		}
	}
	all.Wait()
	return nil
}

func (s *games) where(running bool) []*Game {
	return slices.DeleteFunc(slices.Clone(s.all), func(g *Game) bool { return g.running() != running })
}

func (s *games) launch(ctx context.Context, view workspace.View, options Options) (*Game, error) {
	s.mu.Lock()
	if running := s.where(true); len(running)+s.starting >= contract.MaxGames {
		s.mu.Unlock()
		return nil, fault.Conflict("%d games run already, which is the limit: %s", contract.MaxGames, named(running)).Next("End one with %s.", contract.ToolGameStop)
	}
	s.starting++
	s.mu.Unlock()

	g, err := Launch(ctx, view, options)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.starting--
	if ended := s.where(false); len(ended) >= keptEnded {
		s.all = slices.DeleteFunc(s.all, func(g *Game) bool { return g == ended[0] })
	}
	if g != nil {
		s.all = append(s.all, g)
	}
	return g, err
}

// Find gives the game with the id. With no id it is the one that runs, or else the last one started.
func Find(view workspace.View, id api.OptString) (*Game, error) {
	s := gamesOf(view)
	s.mu.Lock()
	defer s.mu.Unlock()
	running := s.where(true)
	switch at := slices.IndexFunc(s.all, func(g *Game) bool { return g.id == id.Value }); {
	case at >= 0:
		return s.all[at], nil
	case len(s.all) == 0:
		return nil, fault.Unavailable("game: none has been started").Next("Start one with %s.", contract.ToolGameStart)
	case id.Set:
		return nil, fault.NotFound("there is no game %q", id.Value).Next("There are %s.", named(s.all))
	case len(running) > 1:
		return nil, fault.Invalid("several games run: %s", named(running)).Next("Say which with gameId.")
	case len(running) == 1:
		return running[0], nil
	}
	return s.all[len(s.all)-1], nil
}

func named(all []*Game) string {
	names := make([]string, len(all))
	for i, g := range all {
		names[i] = fmt.Sprintf("%s (%s)", g.id, g.options.Scene)
	}
	return strings.Join(names, ", ")
}

// Start runs a scene until it is stopped.
func Start(ctx context.Context, view workspace.View, in *api.GameStartInput) (*api.GameStartResult, error) {
	scene, err := Scene(view.Root, in.Scene.Value)
	if err != nil {
		return nil, err
	}
	imported, err := Import(ctx, view)
	if err != nil {
		return nil, err
	}
	options := Options{
		Scene: scene, Seed: in.Seed.Or(DefaultSeed), FPS: in.Fps.Value, TimeoutSeconds: in.TimeoutSeconds.Value,
		Drawn: !in.Headless.Value, RealTime: in.RealTime.Value, RealSaves: in.RealSaves.Value, UIDs: imported.UIDs,
	}
	g, err := gamesOf(view).launch(ctx, view, options)
	if err != nil {
		return nil, err
	}
	notes := imported.Notes
	if file, err := config.OpenSettings(view.Root); err == nil && cmp.Or(file.Text(mainLoop), "SceneTree") != "SceneTree" {
		notes = append(notes, "the game runs in a plain SceneTree, and not in its "+mainLoop)
	}
	if options.Drawn && engine.LacksDisplay() {
		notes = append(notes, "there is no display, so it is drawn on Xvfb with the Compatibility renderer, and only screenshots show it")
	}
	return &api.GameStartResult{
		GameId: g.id, Scene: scene.String(), Seed: options.Seed, Fps: options.fps(), Viewport: g.viewport,
		Errors: g.Errors(), Sidecars: imported.Sidecars, Notes: notes,
	}, nil
}

// Stop ends a game. Its log stays.
func Stop(_ context.Context, view workspace.View, in *api.GameStopInput) (*api.GameStopResult, error) {
	g, err := Find(view, in.GameId)
	if err != nil {
		return nil, err
	}
	if g.running() {
		g.quit()
	}
	g.Close()
	return &api.GameStopResult{GameId: g.id, Frame: g.Frame(), Exit: g.exit().Value}, nil
}
