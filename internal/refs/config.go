package refs

import (
	"bytes"
	"slices"
	"strings"

	"godot-mcp/internal/project"
)

// Default is a file that Godot loads unless a setting names another.
type Default struct {
	Setting string
	Path    project.Path
}

// Defaults lists them all.
var Defaults = []Default{
	{"audio/buses/default_bus_layout", "default_bus_layout.tres"},
	{"xr/openxr/default_action_map", "openxr_action_map.tres"},
}

func (s *scanner) config() {
	section, key, defaults := "", "", slices.Clone(Defaults)
	s.eachString(func(gap []byte) {
		for line := range bytes.Lines(bytes.TrimPrefix(gap, []byte("\ufeff"))) {
			if line = bytes.TrimSpace(line); len(line) > 2 && line[0] == '[' && line[len(line)-1] == ']' {
				section = string(line[1 : len(line)-1])
			} else if name, _, assigns := bytes.Cut(line, []byte{'='}); assigns {
				key = string(bytes.TrimSpace(name))
			}
		}
	}, func(_ []byte, at span) {
		defaults = slices.DeleteFunc(defaults, func(d Default) bool { return s.path != project.Settings || d.Setting == section+"/"+key })
		s.setting(section, key, at)
	})
	for _, d := range defaults {
		if s.path == project.Settings {
			s.mentions = append(s.mentions, mention{kind: Setting, written: d.Path.String(), named: d.Path})
		}
	}
}

func (s *scanner) setting(section, key string, at span) {
	switch extension := s.path.Ext(); {
	case extension == ".import" && section != "params":
		s.addString(own, at)
	case extension == ".import":
		s.addString(Import, at)
	case extension == ".gdextension" && section != "configuration":
		// A library may be for another system, and not be there.
		s.add(Text, at)
	case s.path.Base() == "plugin.cfg" && section == "plugin" && key == "script":
		s.add(Setting, at)
	case s.path != project.Settings:
		s.addString(Text, at)
	case section == "autoload":
		if s.data[at.start] == '*' {
			at.start++
			if s.autoloads == nil {
				s.autoloads = map[string]int{}
			}
			s.autoloads[key] = len(s.mentions)
		}
		s.add(Setting, at).fromTop = true
	case loadsSetting(section, key):
		s.addString(Setting, at)
	default:
		s.addString(Text, at)
	}
}

// loadsSetting tells the settings whose files Godot loads from those that name its output or are the game's own.
func loadsSetting(section, key string) bool {
	switch section {
	case "application", "audio", "display", "editor_plugins", "gui", "rendering", "shader_globals", "xr":
		return true
	case "internationalization":
		return !strings.Contains(key, "pot_files")
	}
	return false
}
