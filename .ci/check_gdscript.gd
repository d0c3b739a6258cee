extends SceneTree
## Compiles every script of the project. With the argument "strict" it instead saves settings that
## turn warnings into errors, which Godot reads only when it starts.

const WARNINGS := "debug/gdscript/warnings/"
const WARN := 1
const ERROR := 2


func _initialize() -> void:
	quit.call_deferred()
	if OS.get_cmdline_user_args().has("strict"):
		_save_strict_settings()
	else:
		print("%d scripts checked" % _compile("res://"))


func _save_strict_settings() -> void:
	ProjectSettings.set_setting(WARNINGS + "untyped_declaration", WARN)
	for property in ProjectSettings.get_property_list():
		var setting: String = property.name
		if setting.begins_with(WARNINGS) and is_same(ProjectSettings.get_setting(setting), WARN):
			ProjectSettings.set_setting(setting, ERROR)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	ProjectSettings.save()


func _compile(folder: String) -> int:
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			load(folder.path_join(file))
			count += 1
	for child in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(child))
	return count
