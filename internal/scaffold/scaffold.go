// Package scaffold starts a new project.
package scaffold

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/asset"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

const iconPath = project.Path("icon.svg")

// emptySettings starts with the lines that Godot writes at every save.
const emptySettings = `; Engine configuration file.
; It's best edited using the editor UI and not directly,
; since the parameters that go here are not all obvious.
;
; Format:
;   [section] ; section goes between []
;   param=value ; assign values to parameters

config_version=5
`

//go:embed icon.svg
var icon []byte

var companions = []journal.Change{
	{Path: ".editorconfig", Data: []byte("root = true\n\n[*]\ncharset = utf-8\n")},
	{Path: ".gitattributes", Data: []byte("* text=auto eol=lf\n")},
	{Path: ".gitignore", Data: []byte(".godot/\n/android/\n")},
	{Path: iconPath, Data: icon},
}

var rendererFeatures = map[api.ProjectCreateInputRenderer]string{
	api.ProjectCreateInputRendererForwardPlus:     "Forward Plus",
	api.ProjectCreateInputRendererMobile:          "Mobile",
	api.ProjectCreateInputRendererGlCompatibility: "GL Compatibility",
}

// Create plans the files that Godot's Project Manager starts with. It keeps any that are there.
func Create(ctx context.Context, view workspace.View, in *api.ProjectCreateInput) (journal.Plan, error) {
	if _, err := view.Root.Stat(project.Settings); err == nil {
		return journal.Plan{}, fault.Conflict("the server already has the project in %s", view.Root.Dir()).
			Next("Change it with %s, or start godot-mcp with --project and a new folder.", contract.ToolProjectSettingsPatch)
	}
	name := strings.TrimSpace(in.Name)
	if name == "" {
		return journal.Plan{}, fault.Invalid("name is blank").Next("Give the game's title.")
	}
	catalog, err := view.Engine.Options(ctx)
	if err != nil {
		return journal.Plan{}, err
	}
	data, err := firstSettings(name, catalog.Version, in.Renderer.Or(api.ProjectCreateInputRendererForwardPlus))
	if err != nil {
		return journal.Plan{}, err
	}
	plan := journal.Plan{Subject: project.Settings, Changes: []journal.Change{{Path: project.Settings, Data: data}}}
	plan.Report.Notes = []string{fmt.Sprintf("The project is for Godot %s, and has no scene yet: make one with %s, then make it the main scene with %s.",
		catalog.Version, contract.ToolSceneCreate, contract.ToolProjectSettingsPatch)}
	present, _ := view.Root.Names(project.Top)
	for _, companion := range companions {
		if slices.Contains(present, string(companion.Path)) {
			plan.Report.Notes = append(plan.Report.Notes, fmt.Sprintf("%s was there, and is left as it is.", companion.Path))
		} else {
			sidecars, err := asset.Companions(ctx, view, companion.Path)
			if err != nil {
				return journal.Plan{}, err
			}
			plan.Changes = append(append(plan.Changes, companion), sidecars...)
		}
	}
	return plan, nil
}

func firstSettings(name, version string, renderer api.ProjectCreateInputRenderer) ([]byte, error) {
	file, err := config.ParseSettings(project.File{Path: project.Settings, Data: []byte(emptySettings)})
	if err != nil {
		return nil, err
	}
	file.Set("application/config/name", variant.String(name))
	file.Set("application/config/features", variant.Strings{version, rendererFeatures[renderer]})
	file.Set("application/config/icon", variant.String(iconPath.String()))
	if renderer != api.ProjectCreateInputRendererForwardPlus {
		file.Set("rendering/renderer/rendering_method", variant.String(renderer))
	}
	if renderer == api.ProjectCreateInputRendererGlCompatibility {
		file.Set("rendering/renderer/rendering_method.mobile", variant.String(renderer))
	}
	if version != "4.4" && version != "4.5" {
		// Since 4.6 new projects start with these, while the defaults stay as they were for old ones.
		file.Set("physics/3d/physics_engine", variant.String("Jolt Physics"))
		file.Set("rendering/rendering_device/driver.windows", variant.String("d3d12"))
	}
	return file.Bytes(), nil
}
