extends SceneTree
## Run in the editor of an empty project. Writes options.json: the project settings, the options
## of each importer and those of each export platform, each list in the order in which Godot saves it.
##
## Scripts have no API for the last two, so they are read from the editor's own dialogs.

const Listing := preload("listing.gd")
const PRESETS := "res://export_presets.cfg"
const CREDENTIALS := "res://.godot/export_credentials.cfg"
const IMPORTER_DEFAULTS := "importer_defaults/"


func _initialize() -> void:
	await process_frame
	EditorInterface.get_editor_settings().set_setting("export/android/shutdown_adb_on_exit", false)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	var found := {"settings": _settings(), "importers": _importers(), "platforms": await _platforms()}
	var file := FileAccess.open("res://options.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(found))
	file.close()
	quit()


func _settings() -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	var properties := ProjectSettings.get_property_list().filter(
		func(property: Dictionary) -> bool: return "/" in property.name
	)
	properties.sort_custom(
		func(a: Dictionary, b: Dictionary) -> bool:
			return ProjectSettings.get_order(str(a.name)) < ProjectSettings.get_order(str(b.name))
	)
	for property: Dictionary in properties:
		options.append(Listing.describe(property, ProjectSettings.property_get_revert(str(property.name))))
	return options


func _importers() -> Array[Dictionary]:
	var groups: Array[Dictionary] = []
	_choose_in_menus("Project Settings...")
	var dialog := _first(root, "ImportDefaultsEditor")
	var choice := _first(dialog, "OptionButton") as OptionButton
	var inspector := _first(dialog, "EditorInspector") as EditorInspector
	for index in choice.item_count:
		choice.select(index)
		choice.item_selected.emit(index)
		var holder := inspector.get_edited_object()
		var options := Listing.all_of(holder)
		if not options.is_empty():
			var name := _importer_name(dialog, holder, str(options[0].name))
			groups.append({"name": name, "options": options})
	(_first(root, "ProjectSettingsEditor") as Window).hide()
	return groups


## An importer tells its name only by saving a default under it.
func _importer_name(dialog: Node, holder: Object, option: String) -> String:
	holder.set(option, "changed")
	for button: Button in dialog.find_children("*", "Button", true, false):
		if button.text == "Save":
			button.pressed.emit()
	for property in ProjectSettings.get_property_list():
		var name := str(property.name)
		if name.begins_with(IMPORTER_DEFAULTS):
			ProjectSettings.clear(name)
			return name.trim_prefix(IMPORTER_DEFAULTS)
	return ""


func _platforms() -> Array[Dictionary]:
	EditorInterface.get_editor_settings().set_setting("_export_preset_advanced_mode", true)
	var dialog := _first(root, "ProjectExportDialog")
	_choose_in_menus("Export...")
	var menu := (_first(dialog, "MenuButton") as MenuButton).get_popup()
	var inspector := _first(dialog, "EditorInspector") as EditorInspector
	var listings: Array[Array] = []
	for index in menu.item_count:
		menu.index_pressed.emit(index)
		listings.append(Listing.all_of(inspector.get_edited_object()))

	# The saved presets also have the options that the dialog never shows.
	var presets := ConfigFile.new()
	var credentials := ConfigFile.new()
	while presets.load(PRESETS) != OK or credentials.load(CREDENTIALS) != OK:
		await process_frame
	var groups: Array[Dictionary] = []
	for index in listings.size():
		var section := "preset.%d" % index
		var options := Listing.saved(presets, section + ".options", listings[index])
		for secret in Listing.saved(credentials, section + ".options", listings[index]):
			secret.secret = true
			options.append(secret)
		var fields := Listing.saved(presets, section, [])
		groups.append({"name": presets.get_value(section, "platform"), "fields": fields, "options": options})
	return groups


func _choose_in_menus(text: String) -> void:
	for menu: PopupMenu in _first(root, "EditorTitleBar").find_children("*", "PopupMenu", true, false):
		for index in menu.item_count:
			if menu.get_item_text(index) == text:
				menu.id_pressed.emit(menu.get_item_id(index))


func _first(below: Node, type: String) -> Node:
	return below.find_children("*", type, true, false).front()
