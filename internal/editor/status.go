// Package editor turns the editor tools' requests into commands for the add-on.
package editor

import (
	"context"
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/install"
	"godot-mcp/internal/workspace"
)

const mostListed = 100

// Status succeeds with no editor too.
func Status(ctx context.Context, view workspace.View, _ *api.EditorStatusGetInput) (*api.EditorStatusGetResult, error) {
	e, err := view.Editor.Editor(ctx)
	if fault.Is(err, contract.CodeUnavailable) {
		problem := fault.From(err)
		note := problem.Message + ". " + problem.Advice
		if blind := install.Blindness(view.Root); blind != "" {
			note = blind
		}
		return &api.EditorStatusGetResult{Notes: []string{note}}, nil
	}
	var state api.EditorState
	if err == nil {
		err = e.Ask(ctx, contract.CommandBridgeStatus, &api.BridgeNothing{}, &state)
	}
	if err != nil {
		return nil, err
	}
	result := &api.EditorStatusGetResult{
		Connected: true, GodotVersion: api.NewOptString(e.GodotVersion), PluginVersion: api.NewOptString(e.PluginVersion),
		OpenScenes: first(state.OpenScenes), EditedScene: state.EditedScene, Selection: first(state.Selection),
		History: state.History, NotReady: state.NotReady,
	}
	notef := func(format string, args ...any) { result.Notes = append(result.Notes, fmt.Sprintf(format, args...)) }
	if max(len(state.OpenScenes), len(state.Selection)) > mostListed {
		notef("%d scenes are open and %d nodes are selected. At most %d of each are listed.", len(state.OpenScenes), len(state.Selection), mostListed)
	}
	if e.PluginVersion != install.Version() {
		notef("The bundled add-on has version %s: call %s, then %s.", install.Version(), contract.ToolEditorAddonUpdate, contract.ToolEditorAddonReload)
	}
	if alive, _ := view.Editor.Seen(); alive > 1 {
		notef("%d editors have this project open, and the last to connect is served.", alive)
	}
	return result, nil
}

func first[T any](items []T) []T { return items[:min(len(items), mostListed)] }
