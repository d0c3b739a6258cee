// Package game runs a project's game as a child process, and plays it through the probe in addon/probe.
package game

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
)

// Game is one run of a scene. It is safe for concurrent use, and serves calls one at a time.
type Game struct {
	id       string
	options  Options
	viewport []float64

	process  *engine.Process
	listener *channel.Listener
	conn     *channel.Conn
	log      *log

	turn    chan struct{}
	frame   atomic.Int64
	history history
	// killed is set before the server ends the game, so that the end is not taken for a crash.
	killed  atomic.Bool
	closing sync.Once
}

// grace is how long a game gets to finish once it has begun to end.
const grace = 3 * time.Second

// errEnded is wrapped by the error of a call to a game that quit or was stopped.
var errEnded = errors.New("has ended")

// inTurn runs work when no other call is using the game. If ctx ends first the work still finishes,
// so that what the server knows of the game stays true.
func inTurn[T any](ctx context.Context, g *Game, work func() (T, error)) (T, error) {
	var none T
	select {
	case g.turn <- struct{}{}:
	case <-ctx.Done():
		return none, ctx.Err()
	}
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			// The server recovers only on the call's own goroutine.
			if cause := recover(); cause != nil {
				err = fmt.Errorf("playing panicked: %v", cause)
			}
			<-g.turn
			done <- err
		}()
		result, err = work()
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// call runs a command of the probe, which answers within a moment of the end of a frame.
func (g *Game) call(command string, input channel.Input, result channel.Result) error {
	if !g.running() {
		return g.ended()
	}
	ctx, cancel := context.WithTimeout(context.Background(), g.options.patience())
	defer cancel()
	err := g.conn.Call(ctx, command, input, result)
	var refusal *fault.Error
	switch {
	case errors.As(err, &refusal) && refusal.Code == contract.CodeNotFound && refusal.Advice == "":
		return refusal.Next("%s lists a game's nodes and variables, and %s its actions.", contract.ToolGameTreeGet, contract.ToolProjectSettingsGet)
	case refusal != nil && refusal.Code == contract.CodeInvalidInput && refusal.Advice == "":
		return refusal.Next("Correct it, and call again. %s shows a node's values with their types.", contract.ToolGameTreeGet)
	case !errors.Is(err, channel.ErrNoAnswer) && !errors.Is(err, channel.ErrNotSent):
		return err
	case ctx.Err() != nil && !g.log.crashed():
		return g.hung("one frame or call", g.options.patience())
	}
	return g.ended()
}

// hung ends a game that no longer answers, and says where it was.
func (g *Game) hung(what string, limit time.Duration) error {
	g.killed.Store(true)
	place := ""
	if g.log.expectAbort(); g.process.Abort() {
		g.awaitEnd()
		if stack := g.log.crashStack(); len(stack) > 0 {
			place = ", in " + strings.Join(stack, ", called from ")
		}
	}
	g.Close()
	err := fault.New(contract.CodeTimeout, "game %s was stopped after frame %d: %s took over %s, probably in an endless loop%s", g.id, g.Frame(), what, limit, place)
	g.log.note(err.Message)
	return err.Next("Fix the loop, or give %s a larger timeoutSeconds.", contract.ToolGameStart)
}

// ended explains why the game no longer answers.
func (g *Game) ended() error {
	g.awaitEnd()
	g.Close()
	exit, next := g.process.Exit(), "Its log is still in "+contract.ToolGameLogsGet+". "+contract.ToolGameStart+" starts another."
	if (exit.Code < 0 || exit.Code > 255) && !g.killed.Load() {
		return fault.Unavailable("game: %s crashed after frame %d, with %s%s", g.id, g.Frame(), exit.Status, g.log.lastWords()).Next("%s", next)
	}
	return fault.Unavailable("game: %s %w at frame %d, with %s", g.id, errEnded, g.Frame(), exit.Status).Next("%s", next)
}

func (g *Game) awaitEnd() {
	select {
	case <-g.process.Done():
	case <-time.After(grace):
		g.killed.Store(!g.log.crashed())
	}
}

// Frame is the last frame that is known to have run.
func (g *Game) Frame() int { return max(int(g.frame.Load()), g.log.lastFrame()) }

// Errors returns those that the game has raised since it was last asked.
func (g *Game) Errors() []api.GameLogEntry { return g.log.takeErrors() }

func (g *Game) running() bool {
	select {
	case <-g.process.Done():
		return false
	default:
		return true
	}
}

func (g *Game) exit() (exit api.OptGameExit) {
	if !g.running() {
		status := g.process.Exit()
		exit.SetTo(api.GameExit{Code: status.Code, Status: status.Status})
	}
	return exit
}

// quit lets the game end as its own quit would, so that a save under way is not cut off.
func (g *Game) quit() {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	_ = g.conn.Call(ctx, contract.CommandProbeQuit, nothing{}, nil)
	select {
	case <-g.process.Done():
	case <-ctx.Done():
		g.killed.Store(true)
	}
	g.Close()
}

// Close kills the game if it still runs, and releases all but its log and its history.
func (g *Game) Close() {
	g.closing.Do(func() {
		g.process.Stop()
		_ = g.listener.Close()
		g.log.close()
	})
}

// nothing is the input of a command that takes none.
type nothing struct{}

func (nothing) Encode(e *jx.Encoder) { e.ObjEmpty() }
