package engine

import (
	"context"
	"errors"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

const (
	// helperMinor is the first Godot 4 that has typed dictionaries and reads stdin by the piece.
	helperMinor = 4
)

// These are variables so that tests need not wait as long.
var (
	helperDeadline = contract.MaxCallSeconds * time.Second * 2 / 5
	helperIdle     = 5 * time.Minute
)

// helper keeps one Godot warm, and lends it to one caller at a time.
type helper struct {
	// turn is a lock that a caller can give up on. It guards the rest.
	turn      chan struct{}
	process   *helperProcess
	idleTimer *time.Timer
	lastUsed  time.Time
}

func newHelper() *helper {
	return &helper{turn: make(chan struct{}, 1)}
}

// askHelper sends one framed request, to a new helper if none is running.
func (e *Engine) askHelper(ctx context.Context, request []byte) (answer, error) {
	godot, err := e.Godot(ctx)
	if err != nil {
		return answer{}, err
	}
	if godot.Minor < helperMinor {
		return answer{}, fault.Unavailable("engine: this needs Godot 4.%d or later, and %s is %s", helperMinor, godot.Path, godot.Version).
			Next(howToName)
	}
	h := e.helper
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
	case <-ctx.Done():
		return answer{}, ctx.Err()
	}
	if err := ctx.Err(); err != nil {
		return answer{}, err
	}
	wasWarm := h.process != nil
	got, err := h.exchange(ctx, e.life, godot, request)
	if wasWarm && !got.begun && errors.Is(err, errHelperDied) {
		// It had died between calls, through no fault of this one.
		return h.exchange(ctx, e.life, godot, request)
	}
	return got, err
}

var errHelperDied = errors.New("the Godot helper died")

func (h *helper) exchange(ctx, life context.Context, godot Godot, request []byte) (answer, error) {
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
		h.stopWhenIdle()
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

func (h *helper) stopWhenIdle() {
	h.lastUsed = time.Now()
	if h.idleTimer != nil {
		h.idleTimer.Reset(helperIdle)
		return
	}
	h.idleTimer = time.AfterFunc(helperIdle, func() {
		h.turn <- struct{}{}
		defer func() { <-h.turn }()
		if time.Since(h.lastUsed) >= helperIdle {
			h.stop()
		}
	})
}

// close waits for the caller, if any, whose helper the end of the engine's life has killed.
func (h *helper) close() {
	h.turn <- struct{}{}
	defer func() { <-h.turn }()
	h.stop()
}

func (h *helper) stop() {
	if h.process != nil {
		h.process.stop()
		h.process = nil
	}
	if h.idleTimer != nil {
		h.idleTimer.Stop()
	}
}
