package engine

import (
	"context"
	"errors"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

// oldestMinor is the first Godot 4 that has typed dictionaries and a recovery mode.
const oldestMinor = 4

// helperDeadline is a variable so that tests need not wait as long.
var helperDeadline = contract.MaxCallSeconds * time.Second * 2 / 5

func (e *Engine) recentGodot(ctx context.Context) (Godot, error) {
	godot, err := e.Godot(ctx)
	if err == nil && godot.Minor < oldestMinor {
		err = fault.Unavailable("engine: this needs Godot 4.%d or later, and %s is %s", oldestMinor, godot.Path, godot.Version).Next(howToName)
	}
	return godot, err
}

// askHelper sends one framed request, to a new helper if none is running.
func (e *Engine) askHelper(ctx context.Context, request []byte) (answer, error) {
	godot, err := e.recentGodot(ctx)
	if err != nil {
		return answer{}, err
	}
	h := e.helper
	if err := h.take(ctx); err != nil {
		return answer{}, err
	}
	defer h.release()
	wasWarm := h.process != nil
	got, err := e.exchange(ctx, godot, request)
	if wasWarm && !got.begun && errors.Is(err, errHelperDied) {
		// It had died between calls, through no fault of this one.
		return e.exchange(ctx, godot, request)
	}
	return got, err
}

var errHelperDied = errors.New("the Godot helper died")

func (e *Engine) exchange(ctx context.Context, godot Godot, request []byte) (answer, error) {
	h, life := e.helper, e.life
	if h.process == nil {
		process, err := startHelper(life, godot)
		if err != nil {
			return answer{}, fault.Unavailable("engine: %s could not be started: %w", godot.Path, err).Next(howToName)
		}
		h.process = process
	}
	limited, cancel := context.WithTimeout(ctx, helperDeadline)
	defer cancel()
	spare := context.AfterFunc(limited, h.process.kill)
	got, err := h.process.exchange(request)
	if spared := spare(); spared && err == nil {
		return got, nil
	}
	process := h.process
	h.stop()
	switch {
	case err == nil:
		return got, nil
	case ctx.Err() != nil:
		return got, ctx.Err()
	case life.Err() != nil:
		return got, life.Err()
	case limited.Err() != nil:
		return got, fault.New(contract.CodeTimeout, "the Godot helper did not answer in %v and was stopped; nothing was changed", helperDeadline).
			Next("The next call starts a new one. If this recurs, set fewer properties at a time to find the one that hangs Godot.")
	}
	return got, fault.Unavailable("engine: %w (%v), and nothing was changed%s", errHelperDied, process.exit, got.lastWords()).
		Next("The next call starts a new one. If this recurs, set fewer properties at a time to find the one that crashes Godot.")
}
