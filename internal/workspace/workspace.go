// Package workspace holds what outlives a call: the project, its journal, the engine and the editor.
package workspace

import (
	"context"
	"errors"
	"sync"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/bridge"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
)

// Config says where a workspace looks.
type Config struct {
	// Project and Godot may be empty, and are then searched for.
	Project, Godot string
	WorkDir        string
	Profile        contract.Profile
	Bridge         bridge.Options
	// OneCall says that the process ends after a single call.
	OneCall bool
}

// View is what a service sees during one call.
type View struct {
	Root   *project.Root
	Engine *engine.Engine
	Editor *bridge.Bridge
	kept   *kept
}

// Workspace opens the project when it is first needed, so a server can start before there is one.
type Workspace struct {
	config Config
	engine *engine.Engine
	kept   kept

	mu      sync.Mutex
	root    *project.Root
	journal *journal.Journal
	bridge  *bridge.Bridge
}

// New touches nothing.
func New(config Config) *Workspace {
	return &Workspace{config: config, engine: engine.New(config.Godot)}
}

// View returns the project as it is now.
func (w *Workspace) View() (View, error) {
	if err := w.openInPlace(); err != nil {
		return View{}, err
	}
	return w.ViewOf(w.root.ForCall()), nil
}

// ViewOf returns the view that a planner has of the root that the journal gave it.
func (w *Workspace) ViewOf(root *project.Root) View {
	return View{Root: root, Engine: w.engine, Editor: w.bridge, kept: &w.kept}
}

// Journal returns the project's journal.
func (w *Workspace) Journal() (*journal.Journal, error) {
	if err := w.openInPlace(); err != nil {
		return nil, err
	}
	return w.journal, nil
}

// Own makes this process the project's one writer, and starts what only that one runs. While
// another process has the place, it answers `unavailable`.
func (w *Workspace) Own(ctx context.Context) error {
	if err := w.open(); err != nil {
		return err
	}
	if err := w.journal.Claim(ctx); err != nil {
		return err
	}
	return w.bridge.Start()
}

// MeetEditors lets an editor that is alive connect, where nothing has called Own yet.
func (w *Workspace) MeetEditors(ctx context.Context) error {
	if err := w.open(); err != nil {
		return err
	}
	if alive, _ := w.bridge.Seen(); alive == 0 || w.bridge.Started() {
		return nil
	}
	return w.Own(ctx)
}

func (w *Workspace) openInPlace() error {
	if err := w.open(); err != nil {
		return err
	}
	return w.root.CheckPlace()
}

func (w *Workspace) open() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.root != nil {
		return nil
	}
	dir, err := project.Find(w.config.Project, w.config.WorkDir)
	if err != nil {
		return err
	}
	root, err := project.Open(dir)
	if err != nil {
		return err
	}
	if w.config.OneCall {
		root.WatchNothing()
	}
	writes := journal.New(root, w.config.Profile == contract.ProfileRead)
	w.root, w.journal, w.bridge = root, writes, bridge.New(root, w.config.Bridge, writes.Reconcile)
	writes.SetEditor(w.bridge)
	return nil
}

// Close waits for a write that has begun, and stops the engine.
func (w *Workspace) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.engine.Close()
	if w.root == nil {
		return nil
	}
	return errors.Join(w.journal.Close(), w.bridge.Close(), w.kept.close(), w.root.Close())
}

// Engine returns the way to Godot, which needs no project.
func (w *Workspace) Engine() *engine.Engine { return w.engine }
