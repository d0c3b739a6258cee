package export

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/importer"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const mostFilesListed = 50

var packExtensions = []string{".pck", ".zip"}

// order is what one export is to make.
type order struct {
	preset, platform string
	mode             api.ExportRunInputMode
	target           project.Path
	signsEmbedded    bool
}

// Run has Godot export into a yard, and moves the build into the project only if it is sound.
func Run(ctx context.Context, view workspace.View, writes *journal.Journal, in *api.ExportRunInput) (*api.ExportRunResult, error) {
	o, err := orderFor(view.Root, in)
	if err != nil {
		return nil, err
	}
	yard, err := writes.OpenYard(ctx)
	if err != nil {
		return nil, err
	}
	defer yard.Close()
	if err := yard.MayReplace(o.target); err != nil {
		return nil, err
	}
	imported, err := importer.Ensure(ctx, view)
	if err != nil {
		return nil, err
	}
	output, err := o.export(ctx, view, filepath.Join(yard.Dir, o.target.Base()))
	if err != nil {
		return nil, err
	}
	if len(output.blamed.Errors) > 0 && !in.AllowErrors.Value {
		return nil, fault.Invalid("Godot found errors in the game's files, so the build was discarded:\n%s", output.blamed.ErrorList()).
			Next("Fix them, or keep the build with allowErrors: true.")
	}
	files, err := yard.Deliver(ctx, o.target.Dir())
	if err != nil {
		return nil, err
	}
	result := &api.ExportRunResult{
		Preset: o.preset, Mode: string(o.mode), Path: o.target.String(), Location: filepath.Join(view.Root.Dir(), filepath.FromSlash(string(o.target))),
		Files: files[:min(len(files), mostFilesListed)], Errors: output.Errors, Notes: append(output.warnings, imported.Notes()...),
	}
	if more := len(files) - mostFilesListed; more > 0 {
		result.OmittedFiles.SetTo(more)
	}
	if folder := o.target.Dir(); !view.Root.ForCall().Ignores(o.target) {
		result.Notes = append(result.Notes, fmt.Sprintf("Godot scans %s, so a later export may pack these files. Export to a folder of its own, with a .gdignore.", folder))
	}
	return result, nil
}

func orderFor(root *project.Root, in *api.ExportRunInput) (order, error) {
	all, err := readPresets(root)
	if err != nil {
		return order{}, err
	}
	p, ok := all.named(in.Preset.Value)
	if !in.Preset.Set && len(all.list) == 1 {
		p, ok = all.list[0], true
	}
	if !ok {
		return order{}, all.missing(in.Preset.Value)
	}
	// Godot looks for its flags among all the arguments, also those that are another flag's value.
	if name := p.text(nameKey); strings.HasPrefix(name, "-") || name == "++" {
		return order{}, fault.Invalid("Godot would take the preset's name, %q, for a flag", name).Next("Rename it with %s.", contract.ToolExportPresetPatch)
	}
	o := order{preset: p.text(nameKey), platform: p.platform(), mode: in.Mode.Or(api.ExportRunInputModeRelease)}
	o.signsEmbedded = o.mode != api.ExportRunInputModePack && all.isOn(p, "codesign/enable") && all.isOn(p, "binary_format/embed_pck")
	given := cmp.Or(in.Path.Value, p.text(pathKey))
	if given == "" {
		return o, fault.Invalid("the preset %s has no %s", o.preset, pathKey).Next("Give path, such as res://build/game.x86_64.")
	}
	if o.target, err = root.Resolve(given); err != nil {
		return o, fault.From(err).Next("Give path, inside the project, such as res://build/%s.", filepath.Base(given))
	}
	if o.target == project.Top || strings.HasSuffix(given, "/") {
		return o, fault.Invalid("%q names a folder", given).Next("Give the path of the build itself.")
	}
	if o.target.Ext() == ".pck" && !in.Mode.Set {
		o.mode = api.ExportRunInputModePack
	}
	switch {
	case o.mode != api.ExportRunInputModePack:
		return o, requireMainScene(root)
	case !in.Path.Set:
		o.target = o.target[:len(o.target)-len(o.target.Ext())] + ".pck"
	case !slices.Contains(packExtensions, o.target.Ext()):
		return o, fault.Invalid("%s is no name for a pack", o.target).Next("End it in .pck or .zip.")
	}
	return o, nil
}

// requireMainScene refuses a build that Godot would export without a word, and that could not start.
func requireMainScene(root *project.Root) error {
	game, err := config.OpenSettings(root)
	if err != nil || game.Text("application/run/main_loop_type") != "" {
		return err
	}
	scene, err := root.Resolve(game.Text("application/run/main_scene"))
	if err == nil {
		_, err = root.Stat(scene)
	}
	if err != nil {
		return fault.Invalid("the project has no main scene, or its file is gone, so the build could not start").Next("Set one with %s.", contract.ToolProjectSettingsPatch)
	}
	return nil
}

// export leaves a whole build at the path, or fails.
func (o order) export(ctx context.Context, view workspace.View, to string) (*output, error) {
	printed := &output{ctx: ctx}
	writer := enginelog.NewWriter(printed.take)
	exit, err := view.Engine.Run(ctx, engine.Launch{
		Dir: view.Root.Dir(), Args: []string{"--language", "en", "--export-" + string(o.mode), o.preset, to}, Templates: true, Output: writer,
	})
	if err != nil {
		return nil, err
	}
	writer.Flush()
	if err := printed.refusal(o); err != nil {
		return nil, err
	}
	problem := o.verify(to)
	if problem == nil && exit.Code < 0 {
		problem = fmt.Errorf("it ended with %s", exit.Status)
	}
	if problem != nil {
		return nil, fault.Unavailable("engine: Godot made no whole build, and nothing was written (%v). It printed:\n%s", problem, cmp.Or(printed.ErrorList(), printed.Tail())).
			Next("Remove the cause, and export again.")
	}
	return printed, printed.compileScripts(ctx, view)
}
