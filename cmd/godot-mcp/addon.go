package main

import (
	"context"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/bridge"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const addonSubject = "Add-on"

// addon brings the add-on to the state that setup asks for, from whichever it is in.
func (c setupCommand) addon(ctx context.Context, r *report, s *session, root *project.Root) error {
	var status api.EditorAddonStatusResult
	if err := s.ask(ctx, contract.ToolEditorAddonStatus, nil, &status); err != nil {
		return err
	}
	change := func(verb, tool string, arguments map[string]any) error {
		var result api.WriteResult
		arguments[contract.FieldDryRun] = c.DryRun
		err := s.ask(ctx, tool, arguments, &result)
		if err == nil {
			r.ok(addonSubject, "%s %s", c.tense(verb), bridge.AddonFolder)
			r.detail(strings.Join(result.Notes, "\n"))
		}
		return err
	}
	switch absent := status.State == api.EditorAddonStatusResultStateAbsent; {
	case c.Remove && absent:
		r.ok(addonSubject, "it is not installed")
		return nil
	case c.Remove:
		return change("remove", contract.ToolEditorAddonRemove, map[string]any{contract.FieldConfirm: true})
	case absent:
		return change("install", contract.ToolEditorAddonInstall, map[string]any{"enable": true})
	case status.State == api.EditorAddonStatusResultStateCurrent:
		r.ok(addonSubject, "%s is up to date", bridge.AddonFolder)
	default:
		if err := change("update", contract.ToolEditorAddonUpdate, map[string]any{}); err != nil {
			return err
		}
	}
	if status.Enabled {
		return nil
	}
	sum, err := root.Hash(project.Settings)
	if err != nil {
		return err
	}
	return change("enable", contract.ToolProjectSettingsPatch, map[string]any{
		"expectedSha256": sum,
		"operations":     []any{map[string]any{"op": "set_plugin", "path": bridge.AddonFolder + "/plugin.cfg", "enabled": true}},
	})
}

func checkAddon(ctx context.Context, r *report, s *session, view workspace.View) {
	const fix = "Run godot-mcp setup with your client's name."
	var status api.EditorAddonStatusResult
	switch err := s.ask(ctx, contract.ToolEditorAddonStatus, nil, &status); {
	case err != nil:
		r.fail(addonSubject, err)
	case status.State == api.EditorAddonStatusResultStateAbsent:
		r.warn(addonSubject, fault.NotFound("it is not installed, so an open editor cannot be seen, and may save over an agent's change").Next(fix))
	case status.State != api.EditorAddonStatusResultStateCurrent:
		r.warn(addonSubject, fault.Conflict("it differs from the one in this binary. An update: %s", status.Update).Next(fix))
	case !status.Enabled:
		r.warn(addonSubject, fault.Conflict("it is installed, but not enabled").Next(fix))
	default:
		r.ok(addonSubject, "%s is up to date and enabled", bridge.AddonFolder)
	}
	checkEditor(ctx, r, s, view)
}

func checkEditor(ctx context.Context, r *report, s *session, view workspace.View) {
	// Asking would make this process the owner, for nothing.
	if alive, _ := view.Editor.Seen(); alive == 0 {
		r.ok("Editor", "none is running the add-on. If one has the project open, choose Project > Reload Current Project")
		return
	}
	var status api.EditorStatusGetResult
	switch err := s.ask(ctx, contract.ToolEditorStatusGet, nil, &status); {
	case err != nil:
		r.fail("Editor", err)
	case !status.Connected:
		r.fail("Editor", fault.Unavailable("one is running, but does not connect").Next("%s", strings.Join(status.Notes, "\n")))
	default:
		r.ok("Editor", "Godot %s is connected", status.GodotVersion.Value)
		r.detail(strings.Join(status.Notes, "\n"))
	}
}
