extends SceneTree
## Prints the saved variables of each script named on the command line, as Godot sees them.

const SAVED := PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE


func _initialize() -> void:
	for path: String in OS.get_cmdline_user_args():
		var script := load(path) as GDScript
		if script == null or script.get_instance_base_type().is_empty():
			continue
		var exports: Array[Dictionary] = []
		for property: Dictionary in script.get_script_property_list():
			var usage: int = property["usage"]
			if usage & SAVED == SAVED:
				exports.append(_describe(script, property))
		print("script ", JSON.stringify({"path": path, "native": script.get_instance_base_type(), "exports": exports}))
	quit()


func _describe(script: GDScript, property: Dictionary) -> Dictionary:
	var name: String = property["name"]
	var type: int = property["type"]
	var value: Variant = script.get_property_default_value(name)
	# The editor has no default, or one of the wrong type, for some constants such as packed arrays.
	if type not in [TYPE_NIL, TYPE_OBJECT, typeof(value)]:
		value = _initial_value(script, name)
	var text := var_to_str(value)
	if value is Resource:
		var resource: Resource = value
		text = 'Resource("%s")' % resource.resource_path
	return {
		"name": name,
		"type": type_string(type),
		"hint": property["hint"],
		"hintString": property["hint_string"],
		"className": property["class_name"],
		"default": text,
	}


func _initial_value(script: GDScript, name: String) -> Variant:
	var object: Object = script.new()
	var value: Variant = object.get(name)
	if object is Node:
		object.free()
	return value
