package install

import (
	"context"
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const mostListed = 100

// Status compares the installed add-on with the bundled one.
func Status(_ context.Context, view workspace.View, _ *api.EditorAddonStatusInput) (*api.EditorAddonStatusResult, error) {
	s, err := takeSurvey(view.Root)
	if err != nil {
		return nil, err
	}
	update, refusal := s.update()
	result := &api.EditorAddonStatusResult{
		State: api.EditorAddonStatusResultStateDiffers, Enabled: Enabled(view.Root), BundledVersion: Version(),
		Install: foretell(s.install(false)), Update: foretell(update, refusal), Remove: foretell(s.remove()),
	}
	if s.isAbsent() {
		result.State = api.EditorAddonStatusResultStateAbsent
	} else if refusal == nil && len(update.Changes) == 0 {
		result.State = api.EditorAddonStatusResultStateCurrent
	}
	if s.manifest.Path != "" {
		result.InstalledVersion.SetTo(fmt.Sprintf("%.100s", s.recorded.AddonVersion))
	}
	for _, e := range s.entries[:min(len(s.entries), mostListed)] {
		result.Files = append(result.Files, api.AddonFile{Path: e.path().String(), State: e.state})
	}
	if len(s.entries) > mostListed {
		result.OmittedFiles.SetTo(len(s.entries) - mostListed)
	}
	return result, nil
}

// Enabled reports whether an editor that opens the project starts the add-on.
func Enabled(root *project.Root) bool {
	file, err := config.OpenSettings(root)
	_, missing := root.Stat(configFile)
	return err == nil && missing == nil && isEnabled(file)
}

// Blindness says that open editors cannot be seen, or is empty if they can.
func Blindness(root *project.Root) string {
	if Enabled(root) {
		return ""
	}
	return fmt.Sprintf("The add-on is not enabled, so open editors cannot be seen, and one may save its own copy over a write. %s with enable: true adds it.", contract.ToolEditorAddonInstall)
}

func foretell(plan journal.Plan, err error) string {
	if err != nil {
		return "refuse: " + fault.From(err).Message
	}
	if len(plan.Changes) == 0 {
		return "change nothing"
	}
	var created, replaced, deleted int
	for _, change := range plan.Changes {
		switch {
		case change.Delete:
			deleted++
		case change.Expected == "":
			created++
		default:
			replaced++
		}
	}
	return fmt.Sprintf("create %d files, replace %d and delete %d", created, replaced, deleted)
}
