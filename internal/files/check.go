package files

import (
	"fmt"
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/patch"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
)

var settingsFiles = []string{string(project.Settings), "override.cfg", "export_presets.cfg", "plugin.cfg"}

// Check refuses content that would damage a file that Godot parses. before is nil for a new file. One
// that was damaged already may stay so, with a note, since its repair can take several steps.
func Check(p project.Path, before, after []byte) (notes []string, err error) {
	damage := damageIn(p, after)
	switch {
	case damage == nil && p.IsTextResource() && patch.Of(after).BOM:
		return []string{resource.BOMNote(p)}, nil
	case damage == nil:
		return nil, nil
	case before != nil && damageIn(p, before) != nil:
		return []string{fmt.Sprintf("%s is still damaged: %v", p, damage)}, nil
	}
	refusal := fault.Invalid("%s would be damaged, so nothing was written: %v", p, damage)
	if p.Ext() == ".tscn" {
		return nil, refusal.Next("That line is counted in the new text. Correct it, or let %s and %s write the scene.",
			contract.ToolSceneCreate, contract.ToolSceneBatchApply)
	}
	return nil, refusal.Next("That line is counted in the new text. Correct it, and repeat the call.")
}

// damageIn gives the first thing that Godot could not parse, with its line, by the kind of file.
func damageIn(p project.Path, data []byte) (err error) {
	switch {
	case p.IsTextResource():
		err = damageInResource(data)
	case p.Ext() == ".gd":
		if found := gdscript.Parse(string(data)).Diagnostics; found != nil {
			err = &textformat.SyntaxError{Line: found[0].Line, Message: found[0].Message}
		}
	case p.Ext() == ".import", slices.Contains(settingsFiles, project.Fold(p.Base())):
		_, err = textformat.Parse(string(data), textformat.Config)
		err = config.Discreet(p, err)
	}
	return err
}

// damageInResource also finds a file that is cut off between two sections, which Godot cannot load.
func damageInResource(data []byte) error {
	document, err := textformat.Parse(project.File{Data: data}.Text(), textformat.Resource)
	if err != nil {
		return err
	}
	header := document.First()
	if header == nil || header.Name() != "gd_scene" && header.Name() != "gd_resource" {
		return &textformat.SyntaxError{Line: 1, Message: "the file does not start with [gd_scene] or [gd_resource]"}
	}
	needed := "resource"
	if header.Name() == "gd_scene" {
		needed = "node"
	}
	for section := range document.Sections() {
		if section.Name() == needed {
			return nil
		}
	}
	return &textformat.SyntaxError{Line: patch.Of(data).Lines(), Message: "the file ends before its [" + needed + "] section"}
}
