package overview

import (
	"cmp"
	"fmt"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// What Godot uses where project.godot is silent.
const (
	defaultRenderer = "forward_plus"
	defaultWidth    = 1152
	defaultHeight   = 648
)

// settings is project.godot as Godot sees it: a section may come twice, and the last value wins.
type settings struct {
	root   *project.Root
	byName map[string]*textformat.Entry
	order  []string
}

func readSettings(root *project.Root) (*settings, error) {
	file, err := root.Read(project.Settings)
	if err != nil {
		return nil, err
	}
	document, err := textformat.Parse(string(file.Data), textformat.Config)
	if err != nil {
		return nil, fault.Invalid("%s is damaged: %v", file.Path, err).
			Next("Read it with %s, and repair it with %s.", contract.ToolFileGet, contract.ToolFilePatch)
	}
	s := &settings{root: root, byName: map[string]*textformat.Entry{}}
	for section := range document.Sections() {
		for _, entry := range section.Entries() {
			name := strings.TrimPrefix(section.Name()+"/"+entry.Key(), "/")
			if s.byName[name] == nil {
				s.order = append(s.order, name)
			}
			s.byName[name] = entry
		}
	}
	return s, nil
}

func (s *settings) describe(result *api.ProjectInfoGetResult) {
	result.Name = short(s.text("application/config/name"))
	if major, minor, ok := s.root.GodotVersion(); ok {
		result.GodotVersion.SetTo(fmt.Sprintf("%d.%d", major, minor))
	}
	result.Renderer = short(cmp.Or(s.text("rendering/renderer/rendering_method"), defaultRenderer))
	result.WindowWidth = s.number("display/window/size/viewport_width", defaultWidth)
	result.WindowHeight = s.number("display/window/size/viewport_height", defaultHeight)
	var missing []string
	locate := func(what, reference string) string {
		p, err := s.root.Resolve(reference)
		if err == nil {
			reference = p.String()
			_, err = s.root.Stat(p)
		}
		if err != nil {
			missing = append(missing, what)
		}
		return short(reference)
	}
	if scene := s.text("application/run/main_scene"); scene != "" {
		result.MainScene.SetTo(locate("the main scene", scene))
	}
	var autoloads []string
	autoloads, result.OmittedAutoloads = cut(s.keysIn("autoload"))
	for _, name := range autoloads {
		// The star makes the name a global variable.
		reference := strings.TrimPrefix(s.text("autoload/"+name), "*")
		result.Autoloads = append(result.Autoloads, api.Autoload{Name: short(name), Path: locate("the autoload "+short(name), reference)})
	}
	if len(missing) > 0 {
		result.Notes = append(result.Notes, "No file was found for "+strings.Join(missing, ", ")+".")
	}
	result.InputActions, result.OmittedInputActions = cutNames(s.keysIn("input"))
	plugins, _ := s.value("editor_plugins/enabled").(variant.Strings)
	result.Plugins, result.OmittedPlugins = cutNames(plugins)
}

func (s *settings) keysIn(section string) []string {
	var keys []string
	for _, name := range s.order {
		if key, ok := strings.CutPrefix(name, section+"/"); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s *settings) value(name string) variant.Value {
	if entry := s.byName[name]; entry != nil {
		return entry.Value()
	}
	return variant.Nil{}
}

func (s *settings) text(name string) string {
	switch value := s.value(name).(type) {
	case variant.String:
		return string(value)
	case variant.StringName:
		return string(value)
	}
	return ""
}

func (s *settings) number(name string, otherwise int) int {
	switch value := s.value(name).(type) {
	case variant.Int:
		return int(value)
	case variant.Float:
		return int(value)
	}
	return otherwise
}
