package config

import (
	"slices"

	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// PluginsSetting lists the enabled editor plugins.
const PluginsSetting = "editor_plugins/enabled"

// Plugins returns the path of each enabled editor plugin's plugin.cfg.
func (f *Settings) Plugins() []string {
	plugins, _ := f.Value(PluginsSetting).(variant.Strings)
	return plugins
}

// SetPlugin enables or disables the editor plugin whose plugin.cfg is at cfg, which need not exist.
func (f *Settings) SetPlugin(cfg project.Path, enabled bool) {
	plugins := f.Plugins()
	if slices.Contains(plugins, cfg.String()) == enabled {
		return
	}
	if enabled {
		plugins = append(plugins, cfg.String())
		slices.Sort(plugins)
	} else {
		plugins = slices.DeleteFunc(plugins, func(plugin string) bool { return plugin == cfg.String() })
	}
	if len(plugins) == 0 {
		f.Clear(PluginsSetting)
		return
	}
	f.Set(PluginsSetting, variant.Strings(plugins))
}
