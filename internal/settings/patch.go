// Package settings has the tools that read and change project.godot.
package settings

import (
	"context"
	"fmt"
	"sync"

	"godot-mcp/gen/api"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/workspace"
)

// editor is the settings during one call.
type editor struct {
	*config.Settings
	workspace.View
	// library is opened by the first operation that needs the engine's classes.
	library func() (*resource.Library, error)
	// dropsDefaults is false where the project's Godot may have other defaults than the catalog.
	dropsDefaults bool
	notes         []string
}

func open(ctx context.Context, view workspace.View) (*editor, error) {
	file, err := config.OpenSettings(view.Root)
	if err != nil {
		return nil, err
	}
	if file.Catalog, err = view.Engine.Options(ctx); err != nil {
		return nil, err
	}
	major, minor, declared := view.Root.GodotVersion()
	return &editor{
		Settings: file, View: view,
		library:       sync.OnceValues(func() (*resource.Library, error) { return resource.NewLibrary(ctx, view) }),
		dropsDefaults: !declared || fmt.Sprintf("%d.%d", major, minor) == file.Catalog.Version,
	}, nil
}

func (e *editor) notef(format string, args ...any) {
	e.notes = append(e.notes, fmt.Sprintf(format, args...))
}

// Patch plans the operations in order, all or nothing.
func Patch(ctx context.Context, view workspace.View, in *api.ProjectSettingsPatchInput) (journal.Plan, error) {
	e, err := open(ctx, view)
	if err != nil {
		return journal.Plan{}, err
	}
	if err := journal.Expect(e.Source, in.ExpectedSha256); err != nil {
		return journal.Plan{}, err
	}
	for i := range in.Operations {
		if err := ctx.Err(); err != nil {
			return journal.Plan{}, err
		}
		if err := e.apply(&in.Operations[i]); err != nil {
			return journal.Plan{}, fault.At(err, "operations[%d] (%s)", i, in.Operations[i].Type)
		}
	}
	return journal.Plan{Subject: project.Settings, Changes: []journal.Change{e.Change()}, Report: api.WriteResult{Notes: e.notes}}, nil
}

func (e *editor) apply(op *api.SettingsOperation) error {
	switch op.Type {
	case api.SetSettingSettingsOperation:
		return e.setSetting(&op.SetSetting)
	case api.ClearSettingSettingsOperation:
		return e.clearSetting(op.ClearSetting.Name)
	case api.SetMainSceneSettingsOperation:
		return e.setMainScene(op.SetMainScene.Path)
	case api.SetAutoloadSettingsOperation:
		return e.setAutoload(&op.SetAutoload)
	case api.RemoveAutoloadSettingsOperation:
		return e.removeAutoload(op.RemoveAutoload.Name)
	case api.SetActionSettingsOperation:
		return e.setAction(&op.SetAction)
	case api.RemoveActionSettingsOperation:
		return e.removeAction(op.RemoveAction.Name)
	case api.AddEventsSettingsOperation:
		return e.addEvents(&op.AddEvents)
	case api.RemoveEventsSettingsOperation:
		return e.removeEvents(&op.RemoveEvents)
	case api.SetPluginSettingsOperation:
		return e.setPlugin(&op.SetPlugin)
	}
	return fmt.Errorf("the operation %s has no implementation", op.Type)
}
