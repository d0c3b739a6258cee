package engine

import (
	"context"
	"errors"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/progress"
)

// Mirror is the project that the language server sees in place of the real one. Godot may compile
// any script in it, so none may be a tool script.
type Mirror struct {
	// Files has each file's content by its slash-separated path. project.godot is one of them.
	Files map[string]string
	// Globals stands for all that Godot reads only as it starts. It is started again when that changes.
	Globals string
}

// Script is a text to check, as if it were at a path of the mirror. It is never compiled.
type Script struct{ Path, Text string }

// A script takes milliseconds, but the first may wait for the editor to read a large project.
const checkerPatience = 2 * time.Minute

// Diagnose has Godot's language server analyze scripts, and gives the diagnostics of each.
func (e *Engine) Diagnose(ctx context.Context, mirror Mirror, scripts []Script) ([][]Diagnostic, error) {
	godot, err := e.recentGodot(ctx)
	if err != nil {
		return nil, err
	}
	if err := e.checker.take(ctx); err != nil {
		return nil, err
	}
	defer e.checker.release()
	if running := e.checker.process; running != nil && !running.canBecome(mirror) {
		e.checker.stop()
	}
	if e.checker.process == nil {
		progress.Reportf(ctx, "Starting Godot's language server")
		if e.checker.process, err = startLanguageServer(e.life, godot, mirror); err != nil {
			return nil, fault.Unavailable("engine: %s could not be started: %w", godot.Path, err).Next(howToName)
		}
	}
	server := e.checker.process
	// One that is still starting is left to it, for the next call.
	if err = server.connect(ctx); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var found [][]Diagnostic
	if err == nil {
		spare := context.AfterFunc(ctx, server.kill)
		if found, err = server.diagnose(mirror, scripts); spare() && err == nil {
			return found, nil
		}
	}
	e.checker.stop()
	where := "as it started"
	if server.connection != nil && len(found) < len(scripts) {
		where = "at res://" + scripts[len(found)].Path
	}
	const next = "The next call starts a new one. If this recurs, check fewer files at a time."
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errNoAnswer):
		return nil, fault.New(contract.CodeTimeout, "Godot's language server hung %s, and was stopped after %v", where, checkerPatience).Next(next)
	}
	return nil, fault.Unavailable("engine: Godot's language server failed %s (%v): %s", where, err, &server.stderr).Next(next)
}
