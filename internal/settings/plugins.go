package settings

import (
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

const (
	pluginsSetting = "editor_plugins/enabled"
	pluginFile     = "plugin.cfg"
	pluginsFolder  = project.Path("addons")
)

// Plugins returns the path of each enabled editor plugin's plugin.cfg.
func (f *File) Plugins() []string {
	plugins, _ := f.Value(pluginsSetting).(variant.Strings)
	return plugins
}

// SetPlugin enables or disables the editor plugin whose plugin.cfg is at cfg, which need not exist.
func (f *File) SetPlugin(cfg project.Path, enabled bool) {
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
		f.Clear(pluginsSetting)
		return
	}
	f.Set(pluginsSetting, variant.Strings(plugins))
}

// setPlugin takes the plugin.cfg, its folder, or that folder's name.
func (e *editor) setPlugin(op *api.SetPlugin) error {
	cfg, err := e.Root.Resolve(op.Path)
	if err != nil {
		return err
	}
	if cfg.Base() != pluginFile {
		cfg = cfg.Join(pluginFile)
	}
	if !strings.HasPrefix(string(cfg), string(pluginsFolder)+"/") {
		cfg = pluginsFolder.Join(string(cfg))
	}
	if _, err := e.Root.Stat(cfg); err != nil && (op.Enabled || !slices.Contains(e.Plugins(), cfg.String())) {
		installed, _ := e.Root.Names(pluginsFolder)
		return fault.NotFound("there is no plugin at %s", cfg).Next("Name a folder of %s that has a %s.", pluginsFolder, pluginFile).
			Suggest(cfg.Dir().Base(), installed)
	}
	if op.Enabled && !slices.Contains(e.Plugins(), cfg.String()) {
		e.notef("The editor loads %s when it next starts, and does not call its _enable_plugin(): add any autoload that it needs.", cfg.Dir())
	}
	e.SetPlugin(cfg, op.Enabled)
	return nil
}
