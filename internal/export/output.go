package export

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
)

const mostWarnings = 8

var (
	progressLine = regexp.MustCompile(`^\[ *(\d+%) \] (\S+) \| (.*)`)
	packedScript = regexp.MustCompile(`^Storing File: (res://.*\.gd)c?$`)
	templatePath = regexp.MustCompile(`export_templates[/\\](.*[^".\s])`)
	// Godot's last word on an export that it gave up.
	failedLine = regexp.MustCompile(`^Project export for preset .* failed\.`)
)

// output is what Godot prints during an export.
type output struct {
	enginelog.Digest
	ctx      context.Context
	warnings []string
	percent  string
	// scripts are those that were packed.
	scripts []string
	// templates are the files, below the folder of export templates, that Godot looked for in vain.
	templates          []string
	failed, packsState bool
	// blamed has the errors that name a file of the game, as against those of the editor or an add-on.
	blamed enginelog.Digest
}

func (out *output) take(m *enginelog.Message) {
	if step := progressLine.FindStringSubmatch(m.Text); step != nil {
		out.packsState = out.packsState || strings.Contains(step[3], project.Path(project.StateFolder).String())
		if packed := packedScript.FindStringSubmatch(step[3]); packed != nil {
			out.scripts = append(out.scripts, packed[1])
		}
		if step[1] != out.percent {
			out.percent = step[1]
			progress.Reportf(out.ctx, "exporting: %s %s, %s", step[2], step[1], step[3])
		}
		return
	}
	out.add(m)
	switch text := enginelog.Clip(m.String(), 400); {
	case m.Level == enginelog.Error:
		out.failed = out.failed || failedLine.MatchString(m.Text)
		for _, match := range templatePath.FindAllStringSubmatch(m.Text, 2) {
			out.templates = append(out.templates, match[1])
		}
	case m.Level == enginelog.Warning && !m.IsExitNoise() && len(out.warnings) < mostWarnings && !slices.Contains(out.warnings, "Godot warned: "+text):
		out.warnings = append(out.warnings, "Godot warned: "+text)
	}
}

func (out *output) add(m *enginelog.Message) {
	out.Add(m)
	if text := m.String(); strings.Count(text, "res://") > strings.Count(text, "res://addons/") {
		out.blamed.Add(m)
	}
}

// refusal explains an export that Godot gave up, or whose build must not be kept.
func (out *output) refusal(o order) error {
	const how = "Install the templates of this Godot version with the editor's Editor > Manage Export Templates, " +
		"or name one in the preset's custom_template/%s with %s. mode: pack needs none."
	switch {
	case out.packsState:
		return fault.Denied("the build would hold files of %s/, so it was discarded", project.StateFolder).Next("Remove them from the preset, and from whatever refers to them.")
	case !out.failed:
		return nil
	case len(out.templates) > 0 && !strings.Contains(strings.ToLower(out.ErrorList()), "custom "+string(o.mode)):
		// Godot names both modes' templates, and in the scratch folder that links to the user's.
		at := max(0, slices.IndexFunc(out.templates, func(name string) bool { return strings.Contains(name, string(o.mode)) }))
		return fault.Unavailable("engine: the export template %s is missing", filepath.Join(engine.TemplatesDir(), out.templates[at])).Next(how, o.mode, contract.ToolExportPresetPatch)
	case strings.Contains(strings.ToLower(out.ErrorList()), "template"):
		return fault.Unavailable("engine: the %s template for %s is missing or cannot be used. It is neither in %s nor where the preset says. Godot printed:\n%s",
			o.mode, o.platform, engine.TemplatesDir(), out.ErrorList()).Next(how, o.mode, contract.ToolExportPresetPatch)
	}
	return fault.Invalid("Godot could not export %s, and nothing was written:\n%s", o.preset, out.ErrorList()).
		Next("Change the preset with %s, or the project with %s.", contract.ToolExportPresetPatch, contract.ToolProjectSettingsPatch)
}
