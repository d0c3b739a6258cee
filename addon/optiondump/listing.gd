extends RefCounted
## Describes the properties of an object as options.


static func describe(property: Dictionary, default: Variant) -> Dictionary:
	var type: int = property.get("type", TYPE_NIL)
	var option := {
		"name": property.name,
		"type": type_string(type if type != TYPE_NIL else typeof(default)),
		"default": var_to_str(default),
	}
	var kinds := {
		PROPERTY_HINT_RANGE: "range",
		PROPERTY_HINT_ENUM: "enum",
		PROPERTY_HINT_ENUM_SUGGESTION: "suggestions",
		PROPERTY_HINT_FLAGS: "flags",
		PROPERTY_HINT_FILE: "file",
		PROPERTY_HINT_FILE_PATH: "file",
	}
	if kinds.has(property.get("hint")):
		option.hint = kinds[property.hint]
		option.hintText = property.hint_string
	return option


## Lists every option, also those that show only while another has a certain value.
static func all_of(holder: Object) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	_reveal(holder, options, {})
	return options


## Lists the keys of a section, with what is known of each from a listing.
static func saved(file: ConfigFile, section: String, known: Array) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	if not file.has_section(section):
		return options
	for key in file.get_section_keys(section):
		var at := _index_of(known, key)
		options.append(known[at] if at >= 0 else describe({"name": key}, file.get_value(section, key)))
	return options


static func _reveal(holder: Object, options: Array[Dictionary], seen: Dictionary) -> void:
	var fresh: Array[Dictionary] = []
	var previous := ""
	for property in holder.get_property_list():
		var name := str(property.name)
		if name == "script" or property.type == TYPE_NIL:
			continue
		if not seen.has(name):
			seen[name] = true
			fresh.append(property)
			options.insert(_index_of(options, previous) + 1, describe(property, holder.get(name)))
		previous = name
	for property in fresh:
		var name := str(property.name)
		var default: Variant = holder.get(name)
		for value: Variant in _other_values(property, default):
			holder.set(name, value)
			_reveal(holder, options, seen)
		holder.set(name, default)


static func _other_values(property: Dictionary, default: Variant) -> Array:
	if default is bool:
		return [not default]
	if default is int and property.hint == PROPERTY_HINT_ENUM:
		return range(str(property.hint_string).get_slice_count(","))
	return []


static func _index_of(options: Array, name: String) -> int:
	return options.find_custom(func(option: Dictionary) -> bool: return option.name == name)
