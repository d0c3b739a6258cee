@tool
extends RefCounted
## Keeps the editor's copy of the project settings in step with the file.

const McpWidgets := preload("widgets.gd")

const FILE := "res://project.godot"

const _PLUGINS := "editor_plugins/enabled"

var _widgets: McpWidgets
var _before := _read()


func _init(widgets: McpWidgets) -> void:
	_widgets = widgets


## Notes what the file holds before a write. Only what the write changes is taken up.
func remember() -> void:
	_before = _read()


func reload() -> void:
	var now := _read()
	var autoloads_changed := false
	for setting: String in now.merged(_before):
		if var_to_str(now.get(setting)) == var_to_str(_before.get(setting)):
			continue
		var usual: Variant = ProjectSettings.property_get_revert(setting) if ProjectSettings.property_can_revert(setting) else null
		ProjectSettings.set_setting(setting, now.get(setting, usual))
		autoloads_changed = autoloads_changed or setting.begins_with("autoload/")
	if autoloads_changed:
		for list in _widgets.all("EditorAutoloadSettings"):
			list.call(&"update_autoload")
	var enabled: PackedStringArray = now.get(_PLUGINS, [])
	var were_enabled: PackedStringArray = _before.get(_PLUGINS, [])
	for plugin in enabled + were_enabled:
		if enabled.has(plugin) != were_enabled.has(plugin) and enabled.has(plugin) != EditorInterface.is_plugin_enabled(plugin):
			EditorInterface.set_plugin_enabled.call_deferred(plugin, enabled.has(plugin)) # It may be this one.
	_before = now


static func _read() -> Dictionary:
	var file := ConfigFile.new()
	file.load(FILE)
	var values := {}
	for section in file.get_sections():
		for key in file.get_section_keys(section):
			values[section + "/" + key if section else key] = file.get_value(section, key)
	values.erase("config_version")
	return values
