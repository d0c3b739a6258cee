// Package engine finds the user's Godot, runs private copies of it, and builds its class model.
package engine

import (
	"context"

	"godot-mcp/internal/classdb"
)

// Engine is the Godot of one server. It is safe for concurrent use.
type Engine struct {
	godotFlag string
	wanted    func() int
	// life ends at Close, and with it every Godot that the engine started.
	life context.Context
	end  context.CancelFunc

	godot   task[Godot]
	classes task[*classdb.DB]
	docs    task[*classdb.Docs]
	helper  *warm[*helperProcess]
	checker *warm[*languageServer]
}

// New finds nothing and starts nothing until it is asked. godotFlag is --godot, or "".
func New(godotFlag string) *Engine {
	life, end := context.WithCancel(context.Background())
	return &Engine{godotFlag: godotFlag, life: life, end: end, helper: newWarm[*helperProcess](), checker: newWarm[*languageServer]()}
}

// Close stops every Godot that the engine started.
func (e *Engine) Close() {
	e.end()
	e.godot.wait()
	e.classes.wait()
	e.docs.wait()
	e.helper.close()
	e.checker.close()
}

// Godot returns the Godot to use, or an `unavailable` error. Only a success is remembered, so one
// that is installed later is found.
func (e *Engine) Godot(ctx context.Context) (Godot, error) {
	return e.godot.result(ctx, func() (Godot, error) { return find(e.life, e.godotFlag, e.wanted) })
}
