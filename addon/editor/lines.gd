@tool
extends RefCounted
## Reads and writes the properties that Godot saves of an object.

## A property with such a name is gone once it is set to null.
const _REMOVABLE: Array[String] = ["metadata/", "theme_override_", "instance_shader_parameters/", "surface_material_override/"]


static func stored_names(object: Object, without_usage := 0) -> PackedStringArray:
	var names := PackedStringArray()
	for property in object.get_property_list():
		var usage: int = property["usage"]
		if usage & PROPERTY_USAGE_STORAGE and not usage & without_usage:
			names.append(property["name"])
	return names


## Gives the stored values, in the order in which loading sets them.
static func snapshot(object: Object) -> Dictionary:
	var values := {}
	for property in stored_names(object):
		var value: Variant = object.get(property)
		values[property] = value.duplicate() if value is Array or value is Dictionary else value
	return values


## Gives an object these values. Setting one can move another, which a later one then puts right.
static func restore(object: Object, values: Dictionary, reset_others: bool) -> void:
	for property: String in values:
		put(object, property, values[property])
	if reset_others:
		for property in stored_names(object):
			if not values.has(property):
				reset(object, property)
	# An erased cell would be saved, as a cell of no tile, until the frame has ended.
	if object.is_class("TileMapLayer") or object.is_class("TileMap"):
		object.call(&"update_internals")


## Sets a property unless it has the value. As in loading, a container takes the property's types.
static func put(object: Object, property: String, value: Variant) -> void:
	var current: Variant = object.get(property)
	if typeof(current) == typeof(value) and current == value or current == null and value == null:
		return
	if value is Array and current is Array:
		value = Array(value, current.get_typed_builtin(), current.get_typed_class_name(), current.get_typed_script()).duplicate()
	elif value is Dictionary and current is Dictionary:
		value = Dictionary(value, current.get_typed_key_builtin(), current.get_typed_key_class_name(), current.get_typed_key_script(),
				current.get_typed_value_builtin(), current.get_typed_value_class_name(), current.get_typed_value_script()).duplicate()
	object.set(property, value)


## Gives a property the value that it has when a file does not mention it.
static func reset(object: Object, property: String) -> void:
	if object is AnimationMixer and property.begins_with("libraries/"):
		var mixer: AnimationMixer = object
		if mixer.has_animation_library(property.get_slice("/", 1)):
			mixer.remove_animation_library(property.get_slice("/", 1))
		return
	var value: Variant = _default(object, property)
	var current: Variant = object.get(property)
	if value != null or current is Object or _REMOVABLE.any(property.begins_with):
		put(object, property, value)
	elif _script_declares(object, property):
		put(object, property, type_convert(null, typeof(current)) if typeof(current) != TYPE_STRING else "")


static func _default(object: Object, property: String) -> Variant:
	if _script_declares(object, property):
		return (object.get_script() as Script).get_property_default_value(property)
	var value: Variant = ClassDB.class_get_property_default_value(object.get_class(), property)
	if value == null and object.property_can_revert(property):
		return object.property_get_revert(property)
	return value


static func _script_declares(object: Object, property: String) -> bool:
	var script: Script = object.get_script()
	return script and script.get_script_property_list().any(func(declared: Dictionary) -> bool: return declared["name"] == property)
