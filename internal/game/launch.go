package game

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-faster/jx"

	"godot-mcp/addon"
	"godot-mcp/gen/api"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// Options say how a game runs.
type Options struct {
	Scene                      project.Path
	Seed                       int
	Drawn, RealTime, RealSaves bool
	// FPS is the frames in a second of the game's time, and TimeoutSeconds the longest that one may
	// take. 0 gives the default.
	FPS, TimeoutSeconds int
	// UIDs are those that Import left for the probe to declare.
	UIDs map[string]string

	collisions bool
}

// DefaultSeed is that of a game for which none is given.
const DefaultSeed = 1

const (
	defaultFPS   = 60
	frameTimeout = 10
	// A frame that is drawn in software may have to compile many shaders.
	drawnFrameTimeout = 30
	startTimeouts     = 3
)

func (o Options) fps() int { return cmp.Or(o.FPS, defaultFPS) }

func (o Options) patience() time.Duration {
	seconds := frameTimeout
	if o.Drawn {
		seconds = drawnFrameTimeout
	}
	return time.Duration(cmp.Or(o.TimeoutSeconds, seconds)) * time.Second
}

func (o Options) arguments() []string {
	fps := strconv.Itoa(o.fps())
	args := []string{"--no-header", "--single-window", "--scene", o.Scene.String()}
	switch {
	case !o.RealTime:
		args = append(args, "--fixed-fps", fps, "--disable-vsync", "--audio-driver", "Dummy")
	case !o.Drawn:
		args = append(args, "--max-fps", fps)
	}
	if o.collisions {
		args = append(args, "--debug-collisions")
	}
	return args
}

// Launch starts an imported project, and returns when frame 0 has run. The caller must close the
// game. One that began and failed comes closed, with the error, for the sake of its log.
func Launch(ctx context.Context, view workspace.View, options Options) (*Game, error) {
	if _, err := view.Engine.Godot(ctx); err != nil {
		return nil, err
	}
	listener, err := channel.Listen(channel.Config{})
	if err != nil {
		return nil, err
	}
	token := "@" + rand.Text() + ":"
	g := &Game{id: strings.ToLower(rand.Text()[:6]), options: options, listener: listener, log: newLog(token), turn: make(chan struct{}, 1)}
	var probe jx.Encoder
	(&api.ProbeOptions{
		Endpoint: listener.Endpoint(), Secret: listener.Secret(), Token: token,
		Seed: options.Seed, Uids: options.UIDs, RealTime: options.RealTime, Virtual: options.Drawn && engine.LacksDisplay(),
	}).Encode(&probe)
	g.process, err = view.Engine.Start(context.WithoutCancel(ctx), engine.Launch{
		Dir: view.Root.Dir(), Args: options.arguments(), Files: addon.Probe, Script: "probe/main.gd",
		Drawn: options.Drawn, UsersFolders: options.RealSaves, Env: []string{"GODOT_MCP_PROBE=" + probe.String()}, Output: g.log,
	})
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	go func() {
		<-g.process.Done()
		g.Close()
	}()
	if err := g.greet(ctx); err != nil {
		g.Close()
		return g, err
	}
	return g, nil
}

func (g *Game) greet(ctx context.Context) (err error) {
	limit := startTimeouts * g.options.patience()
	wait, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	switch g.conn, err = g.listener.Accept(wait); {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && wait.Err() != nil:
		return g.hung("starting", limit)
	case err != nil:
		g.Close()
		return fault.Unavailable("game: %s ended before its first frame was over, with %s%s", g.options.Scene, g.process.Exit().Status, g.log.lastWords()).
			Next("Fix the scene, and start it again.")
	}
	var hello api.ProbeHello
	if err := hello.Decode(jx.DecodeBytes(g.conn.Hello())); err != nil {
		return fmt.Errorf("reading the probe's greeting: %w", err)
	}
	g.viewport = hello.Viewport
	g.log.await(hello.Mark)
	return nil
}
