# Prints each text that Godot finds in the files of out/, and of a value that is no text its type.

var _leaves: Array[String]


func run() -> void:
	for file in DirAccess.get_files_at("res://out"):
		_leaves = []
		var path := "res://out/" + file
		if file.ends_with(".cfg"):
			var config := ConfigFile.new()
			_take(error_string(config.load(path)))
			for section in config.get_sections():
				for key in config.get_section_keys(section):
					_take([section + "/" + key, config.get_value(section, key)])
		else:
			_take(load(path))
		print("@", file, " ", ",".join(_leaves))


func _take(value: Variant) -> void:
	if value is String or value is StringName or value is NodePath:
		_leaves.append(str(value).to_utf8_buffer().hex_encode())
	elif value is Dictionary:
		_take([value.keys(), value.values()])
	elif value is Array or value is PackedStringArray:
		for item: Variant in value:
			_take(item)
	elif value is GDScript:
		_take([value.resource_path if not value.resource_path.begins_with("res://out/") else "", value.get_script_constant_map()])
	elif value is PackedScene:
		_take_scene(value.get_state())
	elif value is Resource and not value.is_built_in() and not value.resource_path.begins_with("res://out/"):
		_take(value.resource_path)
	elif value is Object:
		for property: Dictionary in value.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				_take([property.name, value.get(property.name)])
	else:
		_take(type_string(typeof(value)))


func _take_scene(state: SceneState) -> void:
	for i in state.get_node_count():
		_take([state.get_node_name(i), state.get_node_path(i), state.get_node_type(i), state.get_node_groups(i)])
		for j in state.get_node_property_count(i):
			_take([state.get_node_property_name(i, j), state.get_node_property_value(i, j)])
	for i in state.get_connection_count():
		_take([state.get_connection_source(i), state.get_connection_signal(i), state.get_connection_target(i)])
		_take([state.get_connection_method(i), state.get_connection_binds(i)])
