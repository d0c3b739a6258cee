package overview

import (
	"cmp"
	"fmt"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/config"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// What Godot uses where project.godot is silent.
const (
	defaultRenderer = "forward_plus"
	defaultWidth    = 1152
	defaultHeight   = 648
)

func describe(root *project.Root, s *config.Settings, result *api.ProjectInfoGetResult) {
	result.Name = short(s.Text("application/config/name"))
	if major, minor, ok := root.GodotVersion(); ok {
		result.GodotVersion.SetTo(fmt.Sprintf("%d.%d", major, minor))
	}
	result.Renderer = short(cmp.Or(s.Text("rendering/renderer/rendering_method"), defaultRenderer))
	result.WindowWidth = number(s, "display/window/size/viewport_width", defaultWidth)
	result.WindowHeight = number(s, "display/window/size/viewport_height", defaultHeight)
	var missing []string
	locate := func(what, reference string) string {
		p, err := root.Resolve(reference)
		if err == nil {
			reference = p.String()
			_, err = root.Stat(p)
		}
		if err != nil {
			missing = append(missing, what)
		}
		return short(reference)
	}
	if scene := s.Text("application/run/main_scene"); scene != "" {
		result.MainScene.SetTo(locate("the main scene", scene))
	}
	var autoloads []string
	autoloads, result.OmittedAutoloads = cut(s.Names("autoload/"))
	for _, name := range autoloads {
		// The star makes the name a global variable.
		reference := strings.TrimPrefix(s.Text("autoload/"+name), "*")
		result.Autoloads = append(result.Autoloads, api.Autoload{Name: short(name), Path: locate("the autoload "+short(name), reference)})
	}
	if len(missing) > 0 {
		result.Notes = append(result.Notes, "No file was found for "+strings.Join(missing, ", ")+".")
	}
	result.InputActions, result.OmittedInputActions = cutNames(s.Names("input/"))
	result.Plugins, result.OmittedPlugins = cutNames(s.Plugins())
}

func number(s *config.Settings, name string, otherwise int) int {
	switch value := s.Value(name).(type) {
	case variant.Int:
		return int(value)
	case variant.Float:
		return int(value)
	}
	return otherwise
}
