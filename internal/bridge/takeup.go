package bridge

import (
	"context"
	"slices"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/project"
)

// A first import of a large project takes many minutes.
const importPatience = time.Hour

// remember notes what TakeUp needs to know of the moment before a write.
func (b *Bridge) remember(editors []*Editor) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.guarded = editors; len(editors) > 0 {
		if info, err := b.root.Stat(project.Settings); err == nil {
			b.settingsTime = info.ModTime()
		}
	}
}

// TakeUp implements journal.Editor. An editor that misses it hears when it has reconnected.
func (b *Bridge) TakeUp(ctx context.Context, changes []api.FileChange) {
	b.mu.Lock()
	editors, settingsTime := b.guarded, b.settingsTime
	for _, e := range editors {
		b.owed[e.Session] = append(b.owed[e.Session], changes...)
	}
	b.mu.Unlock()
	heard := len(editors) > 0
	for _, e := range editors {
		now, _ := b.current()
		if again := find(now, e.Session); again != nil {
			e = again
		}
		heard = b.pay(ctx, e) && heard
	}
	// Godot asks the person about a project.godot that is newer than its own last save. The only way
	// to move that mark is to have it write the file again, in its own form.
	if heard && slices.ContainsFunc(changes, func(c api.FileChange) bool { return c.Path == project.Settings.String() }) {
		_ = b.root.Disk().Chtimes(string(project.Settings), time.Time{}, settingsTime) // at worst the editor asks
	}
}

// pay tells an editor of the writes that it has not taken up, and reports whether it heard.
func (b *Bridge) pay(ctx context.Context, e *Editor) bool {
	b.mu.Lock()
	owed := b.owed[e.Session]
	delete(b.owed, e.Session)
	b.mu.Unlock()
	if len(owed) == 0 || e.Ask(ctx, contract.CommandBridgeTakeUp, &api.BridgeTakeUpInput{Files: owed}, nil) == nil {
		return true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.owed[e.Session] = append(owed, b.owed[e.Session]...)
	return false
}

// Import has the open editor, which owns the import cache, scan and import the project. It returns
// false if no editor is alive.
func (b *Bridge) Import(ctx context.Context) (done bool, err error) {
	e, err := b.Find(ctx)
	if e == nil {
		return false, err
	}
	if err := e.Ask(ctx, contract.CommandBridgeTakeUp, &api.BridgeTakeUpInput{Files: []api.FileChange{}, Scan: api.NewOptBool(true)}, nil); err != nil {
		return false, err
	}
	err = e.whenReady(ctx, importPatience, func() error { return e.call(ctx, contract.CommandBridgeReady, &api.BridgeNothing{}, nil) })
	return err == nil, e.explain(ctx, err)
}
