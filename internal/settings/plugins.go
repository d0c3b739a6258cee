package settings

import (
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

const (
	pluginFile    = "plugin.cfg"
	pluginsFolder = project.Path("addons")
)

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
