// Package export keeps a project's export presets, and has Godot export with them.
package export

import (
	"fmt"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

const (
	presetsFile = project.Path("export_presets.cfg")

	nameKey     = "name"
	platformKey = "platform"
	pathKey     = "export_path"
)

// presets is export_presets.cfg, which need not exist.
type presets struct {
	// sha256 is "" where there is no file.
	sha256   string
	document *textformat.Document
	list     []preset
}

// preset is the section of its own keys. Its platform's options are in a second.
type preset struct{ *textformat.Section }

func readPresets(root *project.Root) (*presets, error) {
	if _, err := root.Stat(presetsFile); project.IsMissing(err) {
		return &presets{document: textformat.New(textformat.Config)}, nil
	}
	file, err := root.Read(presetsFile)
	if err != nil {
		return nil, err
	}
	all := &presets{sha256: file.SHA256()}
	if all.document, err = config.Parse(file); err != nil {
		return nil, err
	}
	// Godot reads up to the first number that is missing.
	for section := all.next(); section != nil; section = all.next() {
		all.list = append(all.list, preset{section})
	}
	return all, nil
}

func (all *presets) nextName() string { return fmt.Sprint("preset.", len(all.list)) }

func (all *presets) next() *textformat.Section {
	return config.SectionNamed(all.document, all.nextName())
}

func (all *presets) optionsOf(p preset) *textformat.Section {
	return config.EnsureSection(all.document, p.Name()+".options")
}

func (all *presets) isOn(p preset, option string) bool {
	entry := all.optionsOf(p).Get(option)
	return entry != nil && variant.Equal(entry.Value(), variant.Bool(true))
}

func (all *presets) named(name string) (preset, bool) {
	for _, p := range all.list {
		if p.text(nameKey) == name {
			return p, true
		}
	}
	return preset{}, false
}

func (all *presets) missing(name string) *fault.Error {
	names := make([]string, len(all.list))
	for i, p := range all.list {
		names[i] = p.text(nameKey)
	}
	problem := fault.NotFound("there is no export preset %q", name)
	if name == "" {
		problem = fault.NotFound("the call names no preset, and the project has %d", len(names))
	}
	return problem.Next("The presets are: %s. %s creates one when it is given a platform.", fault.Listed(names), contract.ToolExportPresetPatch).Suggest(name, names)
}

func (p preset) text(key string) string { return config.TextOf(p.Section, key) }

func (p preset) platform() string {
	if name := p.text(platformKey); name != "Linux/X11" {
		return name
	}
	return "Linux" // Its name since 4.3.
}
