package install

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// Install plans a first installation.
func Install(_ context.Context, view workspace.View, in *api.EditorAddonInstallInput) (journal.Plan, error) {
	return planWith(view.Root, func(s *survey) (journal.Plan, error) { return s.install(in.Enable.Value) })
}

// Update plans the changes that make an installed add-on the bundled one.
func Update(_ context.Context, view workspace.View, _ *api.EditorAddonUpdateInput) (journal.Plan, error) {
	return planWith(view.Root, (*survey).update)
}

// Remove plans the removal of what the server wrote and nobody has edited.
func Remove(_ context.Context, view workspace.View, _ *api.EditorAddonRemoveInput) (journal.Plan, error) {
	return planWith(view.Root, (*survey).remove)
}

func planWith(root *project.Root, plan func(*survey) (journal.Plan, error)) (journal.Plan, error) {
	s, err := takeSurvey(root)
	if err != nil {
		return journal.Plan{}, err
	}
	return plan(s)
}

func (s *survey) install(enable bool) (plan journal.Plan, err error) {
	if !s.isAbsent() {
		return plan, fault.Conflict("%s already has files of the add-on", folder).
			Next("%s compares them with the bundled ones, and %s brings them up to date.", contract.ToolEditorAddonStatus, contract.ToolEditorAddonUpdate)
	}
	if plan, err = s.refresh(); err != nil || !enable {
		plan.Report.Notes = []string{"Enable godot-mcp in the editor, under Project Settings > Plugins."}
		return plan, err
	}
	plan.Report.Notes = []string{"An editor that has the project open now starts the add-on only after Project > Reload Current Project."}
	return plan, s.setEnabled(&plan, true)
}

func (s *survey) update() (journal.Plan, error) {
	if s.isAbsent() {
		return journal.Plan{}, errNotInstalled
	}
	plan, err := s.refresh()
	if len(plan.Changes) > 0 {
		plan.Report.Notes = append(plan.Report.Notes, fmt.Sprintf("An open editor runs the new files after %s.", contract.ToolEditorAddonReload))
	}
	return plan, err
}

var errNotInstalled = fault.NotFound("the add-on is not installed in %s", folder).Next("%s installs it.", contract.ToolEditorAddonInstall)

func (s *survey) refresh() (plan journal.Plan, err error) {
	for _, e := range s.entries {
		data, bundled := bundle()[e.name]
		switch {
		case e.state == api.AddonFileStateObsolete:
			err = s.discard(&plan, e.found)
		case !bundled, e.state == api.AddonFileStateCurrent:
		case e.state == api.AddonFileStateForeign:
			err = fault.Conflict("%s was not written by godot-mcp, which never overwrites such a file", e.path()).Next("Move or delete it, then repeat the call.")
		default:
			if e.state == api.AddonFileStateEdited {
				backup := s.freeBackup(e.path())
				plan.Changes = append(plan.Changes, journal.Change{Path: backup, Data: e.found.Data})
				plan.Report.Notes = append(plan.Report.Notes, fmt.Sprintf("%s had been edited, and is kept as %s.", e.path(), backup))
			}
			plan.Changes = append(plan.Changes, replacing(e.found, e.path(), data))
		}
		if err != nil {
			return plan, err
		}
	}
	if wanted := bundledManifest(); !reflect.DeepEqual(wanted, s.recorded) {
		text, _ := json.MarshalIndent(wanted, "", "\t")
		plan.Changes = append(plan.Changes, replacing(s.manifest, manifestFile, append(text, '\n')))
	}
	return plan, nil
}

func replacing(old project.File, p project.Path, data []byte) journal.Change {
	change := journal.Change{Path: p, Data: data}
	if old.Path != "" {
		change.Expected = old.SHA256()
	}
	return change
}

func (s *survey) freeBackup(p project.Path) project.Path {
	backup := p + backupSuffix
	for n := 2; ; n++ {
		if _, err := s.root.Stat(backup); err != nil {
			return backup
		}
		backup = project.Path(fmt.Sprintf("%s%s-%d", string(p), backupSuffix, n))
	}
}

func (s *survey) remove() (plan journal.Plan, err error) {
	if s.manifest.Path == "" {
		return plan, errNotInstalled
	}
	for _, e := range s.entries {
		switch {
		case e.state == api.AddonFileStateEdited:
			plan.Report.Notes = append(plan.Report.Notes, fmt.Sprintf("%s has been edited, and stays.", e.path()))
		case e.found.Path != "" && s.recorded.Files[e.name] != "":
			if err := s.discard(&plan, e.found); err != nil {
				return plan, err
			}
		}
	}
	if err := s.discard(&plan, s.manifest); err != nil {
		return plan, err
	}
	return plan, s.setEnabled(&plan, false)
}

// discard deletes a file with its .uid file.
func (s *survey) discard(plan *journal.Plan, file project.File) error {
	sidecar, err := s.read(file.Path + ".uid")
	for _, doomed := range []project.File{file, sidecar} {
		if doomed.Path != "" {
			plan.Changes = append(plan.Changes, journal.Change{Path: doomed.Path, Expected: doomed.SHA256(), Delete: true})
		}
	}
	return err
}

func (s *survey) setEnabled(plan *journal.Plan, enabled bool) error {
	file, err := config.OpenSettings(s.root)
	if err == nil && isEnabled(file) != enabled {
		file.SetPlugin(configFile, enabled)
		plan.Changes = append(plan.Changes, file.Change())
	}
	return err
}

func isEnabled(file *config.Settings) bool {
	return slices.Contains(file.Plugins(), configFile.String())
}
