extends SceneTree
## The main loop of a game that the server plays. It lives outside the project.
##
## The probe's types have names that begin with "Probe", because a class_name of the project would
## win over a constant of the same name.

const _WARNINGS: String = "debug/gdscript/warnings/enable"

var _driver: RefCounted
var _parts: Dictionary[String, GDScript] = {}


# Autoloads are made after this and before _initialize, and they must find the seed set.
func _init() -> void:
	_driver = load_part("driver.gd").new(self)


func _finalize() -> void:
	_driver.call(&"finish")


## Compiles a script of the probe with no warnings, since the project may have made any an error.
func load_part(file: String) -> GDScript:
	if not _parts.has(file):
		var warns: Variant = ProjectSettings.get_setting(_WARNINGS)
		_set_warnings(false)
		var own: Script = get_script()
		_parts[file] = load(own.resource_path.get_base_dir().path_join(file))
		_set_warnings(warns)
	return _parts[file]


func _set_warnings(enabled: Variant) -> void:
	ProjectSettings.set_setting(_WARNINGS, enabled)
	ProjectSettings.settings_changed.emit()
