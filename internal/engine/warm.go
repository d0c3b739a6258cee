package engine

import (
	"context"
	"time"
)

// longestIdle is a variable so that tests need not wait as long.
var longestIdle = 5 * time.Minute

type stoppable interface {
	comparable
	stop()
}

// warm keeps a process between calls, lends it to one caller at a time, and stops it when idle.
type warm[P stoppable] struct {
	// turn is a lock that a caller can give up on. It guards the rest.
	turn    chan struct{}
	process P
	timer   *time.Timer
	idleAt  time.Time
}

func newWarm[P stoppable]() *warm[P] { return &warm[P]{turn: make(chan struct{}, 1)} }

// take waits for the caller's turn. Unless it fails, the caller must call release.
func (w *warm[P]) take(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case w.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *warm[P]) release() {
	defer func() { <-w.turn }()
	w.idleAt = time.Now().Add(longestIdle)
	if w.timer != nil {
		w.timer.Reset(longestIdle)
		return
	}
	w.timer = time.AfterFunc(longestIdle, func() {
		w.turn <- struct{}{}
		defer func() { <-w.turn }()
		if !time.Now().Before(w.idleAt) {
			w.stop()
		}
	})
}

// close waits for the caller, if any, whose process the end of the engine's life has killed.
func (w *warm[P]) close() {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	w.stop()
}

func (w *warm[P]) stop() {
	var none P
	if w.process != none {
		w.process.stop()
		w.process = none
	}
	if w.timer != nil {
		w.timer.Stop()
	}
}
