package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// AddonFolder is where the add-on is installed.
const AddonFolder project.Path = "addons/godot_mcp"

const mostNamed = 10

// Guard implements journal.Editor.
func (b *Bridge) Guard(ctx context.Context, changes []api.FileChange) error {
	var paths []string
	for _, change := range changes {
		if paths = append(paths, change.Path); change.From.Set {
			paths = append(paths, change.From.Value)
		}
	}
	onlyAddon := !slices.ContainsFunc(paths, func(p string) bool { return !strings.HasPrefix(p, AddonFolder.String()+"/") })
	editors, err := b.askAll(ctx, paths, onlyAddon)
	if errors.Is(err, errDropped) {
		editors, err = b.askAll(ctx, paths, onlyAddon) // it has now either gone or reconnected
	}
	if onlyAddon {
		editors = nil // The add-on takes up its own files only when it is reloaded.
	}
	b.remember(editors)
	return err
}

func (b *Bridge) askAll(ctx context.Context, paths []string, onlyAddon bool) ([]*Editor, error) {
	if alive, connected := b.Seen(); alive == 0 {
		return nil, nil
	} else if alive > connected {
		if err := b.Start(); err != nil {
			return nil, err
		}
	}
	// An add-on that is too old to connect must not stand in the way of its own update.
	editors, err := b.gather(ctx)
	if err != nil && (!onlyAddon || ctx.Err() != nil) {
		return nil, err
	}
	for _, e := range editors {
		held, err := e.Held(ctx, paths)
		if err != nil {
			return nil, err
		}
		if len(held) > 0 {
			return nil, heldConflict(held)
		}
	}
	return editors, nil
}

// Holder returns the served editor if it has a scene open, and no other editor has. Otherwise the
// scene is for a headless write, and for Guard to judge.
func (b *Bridge) Holder(ctx context.Context, scene project.Path) (*Editor, error) {
	editors, err := b.gather(ctx)
	if err != nil {
		return nil, err
	}
	for i, e := range editors {
		held, err := e.Held(ctx, []string{scene.String()})
		open := len(held) > 0 && held[0].Why == api.BridgeHoldWhyOpenScene
		switch served := i == len(editors)-1; {
		case errors.Is(err, errDropped):
			return nil, nil
		case err != nil, open != served:
			return nil, err
		case served:
			return e, nil
		}
	}
	return nil, nil
}

// Held returns those of the paths that the editor holds.
func (e *Editor) Held(ctx context.Context, paths []string) ([]api.BridgeHold, error) {
	<-e.told
	var answer api.BridgeHeldResult
	err := e.Ask(ctx, contract.CommandBridgeHeld, &api.BridgeHeldInput{Paths: paths}, &answer)
	return answer.Held, err
}

func heldConflict(held []api.BridgeHold) error {
	var causes, advice []string
	for _, hold := range held[:min(len(held), mostNamed)] {
		cause, next := "has unsaved edits", "Ask the person to save or discard their edits."
		switch hold.Why {
		case api.BridgeHoldWhyOpenScene:
			cause, next = "is open", fmt.Sprintf("Change an open scene with %s on its own, take that back with %s, or ask the person to close its tab.", contract.ToolSceneBatchApply, contract.ToolEditorUndo)
		case api.BridgeHoldWhyIncomparable:
			cause = "may be the file of a tab with unsaved edits"
		case api.BridgeHoldWhyInstanced:
			cause, next = fmt.Sprintf("is instanced in %s, which has unsaved edits", hold.By.Value), fmt.Sprintf("Save that scene with %s.", contract.ToolEditorSceneSave)
		}
		if causes = append(causes, hold.Path+" "+cause); !slices.Contains(advice, next) {
			advice = append(advice, next)
		}
	}
	if len(held) > mostNamed {
		causes = append(causes, fmt.Sprintf("and %d more", len(held)-mostNamed))
	}
	return fault.Conflict("the editor holds what this would write: %s", strings.Join(causes, "; ")).Next("%s", strings.Join(advice, " "))
}
