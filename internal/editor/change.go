package editor

import (
	"context"
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/bridge"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// Open plans opening a scene.
func Open(ctx context.Context, view workspace.View, in *api.EditorSceneOpenInput) (plan journal.Plan, errand *journal.Errand, err error) {
	p, err := view.Root.Resolve(in.Path)
	if err != nil {
		return plan, nil, fault.At(err, "path")
	}
	if _, err := view.Root.Stat(p); project.IsMissing(err) {
		return plan, nil, view.Root.Missing(p)
	} else if err != nil {
		return plan, nil, err
	}
	if !p.IsScene() {
		return plan, nil, fault.Invalid("%s is not a .tscn or .scn scene", p).Next("For a 3D model, make a scene that inherits it with %s.", contract.ToolSceneCreate)
	}
	e, err := view.Editor.Editor(ctx)
	if err != nil {
		return plan, nil, err
	}
	command := &api.BridgeOpenInput{Path: p.String()}
	return journal.Plan{Subject: p}, e.Errand(contract.CommandBridgeOpen, command, &command.Token), nil
}

// Select plans a change of the selection.
func Select(ctx context.Context, view workspace.View, in *api.EditorSelectionSetInput) (journal.Plan, *journal.Errand, error) {
	e, err := view.Editor.Editor(ctx)
	if err != nil {
		return journal.Plan{}, nil, err
	}
	command := &api.BridgeSelectInput{Nodes: in.Nodes}
	return journal.Plan{}, e.Errand(contract.CommandBridgeSelect, command, &command.Token), nil
}

// Save plans saving an open scene.
func Save(ctx context.Context, view workspace.View, in *api.EditorSceneSaveInput) (plan journal.Plan, errand *journal.Errand, err error) {
	e, p, err := target(ctx, view, in.Path)
	if err != nil {
		return plan, nil, err
	}
	command := &api.BridgeSaveInput{Path: p.String(), SHA256: in.ExpectedSha256.Value, Overwrite: in.ExpectedSha256.Set}
	if !command.Overwrite {
		if command.SHA256, err = view.Root.Hash(p); err != nil {
			return plan, nil, err
		}
	}
	plan.Subject = p
	if in.DryRun.Value {
		plan.Report.Notes = []string{fmt.Sprintf("Only the editor knows what it would write. %s shows the scene as it holds it.", contract.ToolEditorSceneTreeGet)}
	}
	errand = e.Errand(contract.CommandBridgeSave, command, &command.Token)
	errand.Saves = command.SHA256
	return plan, errand, nil
}

// Undo plans a step back in a scene's history.
func Undo(ctx context.Context, view workspace.View, in *api.EditorUndoInput) (journal.Plan, *journal.Errand, error) {
	return step(ctx, view, in, false)
}

// Redo plans a step forward.
func Redo(ctx context.Context, view workspace.View, in *api.EditorRedoInput) (journal.Plan, *journal.Errand, error) {
	return step(ctx, view, (*api.EditorUndoInput)(in), true)
}

func step(ctx context.Context, view workspace.View, in *api.EditorUndoInput, redo bool) (plan journal.Plan, errand *journal.Errand, err error) {
	e, p, err := target(ctx, view, in.Path)
	if err != nil {
		return plan, nil, err
	}
	command := &api.BridgeStepInput{Path: p.String(), Redo: redo, HistoryVersion: in.ExpectedHistoryVersion}
	errand = e.Errand(contract.CommandBridgeStep, command, &command.Token)
	if in.Save.Value {
		errand.Saves, err = view.Root.Hash(p)
		command.SHA256.SetTo(errand.Saves)
	}
	return journal.Plan{Subject: p}, errand, err
}

// target returns the editor, and the scene that was named or else the edited one.
func target(ctx context.Context, view workspace.View, given api.OptString) (*bridge.Editor, project.Path, error) {
	e, err := view.Editor.Editor(ctx)
	if err != nil {
		return nil, "", err
	}
	if !given.Set {
		var state api.EditorState
		if err := e.Ask(ctx, contract.CommandBridgeStatus, &api.BridgeNothing{}, &state); err != nil {
			return nil, "", err
		}
		if given = state.EditedScene; given.Value == "" {
			return nil, "", fault.NotFound("the editor has no scene in front that has a file").Next("Give a path, or call %s.", contract.ToolEditorSceneOpen)
		}
	}
	p, err := view.Root.Resolve(given.Value)
	return e, p, fault.At(err, "path")
}

// Reload plans a reload of the add-on's scripts. Its errand ends once the editor is back.
func Reload(ctx context.Context, view workspace.View, _ *api.EditorAddonReloadInput) (journal.Plan, *journal.Errand, error) {
	e, err := view.Editor.Editor(ctx)
	if err != nil {
		return journal.Plan{}, nil, err
	}
	command := &api.BridgeToken{}
	errand := e.Errand(contract.CommandBridgeReload, command, &command.Token)
	send := errand.Send
	errand.Send = func(ctx context.Context, token string) (*api.EditorReceipt, error) {
		receipt, err := send(ctx, token)
		if err == nil {
			select {
			case <-e.Done():
				view.Editor.Await(ctx)
			case <-ctx.Done():
			}
		}
		return receipt, err
	}
	return journal.Plan{}, errand, nil
}
