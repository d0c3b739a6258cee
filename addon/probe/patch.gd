extends RefCounted
## Sets a live node's properties, and calls a method of its script.

const Contract := preload("../gen/contract.gd")
const ProbeWorld := preload("world.gd")

const _TEXTS := [TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH]

var _world: ProbeWorld
var _notes := []


func _init(world: ProbeWorld) -> void:
	_world = world


func apply(request: Dictionary) -> Dictionary:
	var node := _world.require(request["node"])
	if not node:
		return {}
	var wanted := {}
	for name: String in request.get("properties", {}):
		wanted[name] = _accept_property(node, name, request["properties"][name])
	var arguments := _accept_call(node, request["method"], request.get("arguments", [])) if request.has("method") else []
	if _world.error:
		return {}
	var result := {"frame": Engine.get_process_frames(), "mark": 0, "values": {}, "notes": _notes}
	var unread := {}
	for name: String in wanted:
		node.set_indexed(name, wanted[name])
	for name: String in wanted:
		var stored: Variant = _world.read_from(node, name.split(":"))
		if not _world.error and not _is_stored(stored, wanted[name]):
			_notes.append("%s did not take the value as given" % name)
		_world.keep(name, stored, result["values"], unread)
	if request.has("method"):
		var returned: Variant = node.callv(request["method"], arguments)
		if typeof(returned) == TYPE_OBJECT and is_instance_valid(returned) and returned.is_class("GDScriptFunctionState"):
			_notes.append("%s awaits something, and goes on as the game does" % request["method"])
		else:
			_world.keep("returned", returned, result, unread)
	for name: String in unread:
		_notes.append("%s: %s" % [name, unread[name]])
	_show_transforms()
	return result


func _accept_property(node: Node, name: String, tagged: Dictionary) -> Variant:
	var names := name.split(":")
	if "script" in names or _reaches_code(node, names):
		return _world.fail(Contract.CODE_PERMISSION_DENIED, "%s would change the game's code, which only its files may" % name)
	var current: Variant = _world.read_from(node, names)
	var holder: Variant = _world.read_from(node, names.slice(0, -1))
	if _world.error:
		return null
	if holder is not Object:
		return _accept(name, tagged, {"type": TYPE_NIL if holder is Dictionary else typeof(current)})
	var object: Object = holder
	if tagged["type"] == "int" and ClassDB.class_has_integer_constant(object.get_class(), str(tagged["value"])):
		return ClassDB.class_get_integer_constant(object.get_class(), tagged["value"])
	for property in object.get_property_list():
		if property["name"] == names[-1]:
			return _accept(name, tagged, property, current)
	return _accept(name, tagged, {"type": typeof(current)})


func _reaches_code(node: Node, names: PackedStringArray) -> bool:
	for count in range(1, names.size()):
		if _world.read_from(node, names.slice(0, count)) is Script:
			return true
	return false


## Decodes a value for a property or a parameter, and converts it only where nothing is lost.
func _accept(name: String, tagged: Dictionary, slot: Dictionary, current: Variant = null) -> Variant:
	var value: Variant = _world.decode(tagged)
	var given := typeof(value)
	var type: int = slot["type"]
	if (given == TYPE_INT and type == TYPE_FLOAT) or (given in _TEXTS and type in _TEXTS):
		return type_convert(value, type)
	if type != TYPE_NIL and given != type and not (given == TYPE_NIL and type == TYPE_OBJECT):
		return _world.fail(Contract.CODE_INVALID_INPUT, "%s is of type %s, not %s" % [name, type_string(type), tagged["type"]])
	if given == TYPE_OBJECT and not _is_of(value, slot.get("class_name", "")):
		return _world.fail(Contract.CODE_INVALID_INPUT, "%s takes a %s, not a %s" % [name, slot["class_name"], value.get_class()])
	if value is Array and current is Array and current.is_typed():
		var typed: Array = Array(value, current.get_typed_builtin(), current.get_typed_class_name(), current.get_typed_script())
		if typed.size() != len(value):
			return _world.fail(Contract.CODE_INVALID_INPUT, "an item is not of the type that %s holds" % name)
		return typed
	return value


func _is_of(object: Object, classes: String) -> bool:
	return classes.is_empty() or Array(classes.split(",")).any(func(name: String) -> bool: return ProbeWorld.is_a(object, name))


func _accept_call(node: Node, method: String, given: Array) -> Array:
	var script: Script = node.get_script()
	var methods: Array = script.get_script_method_list() if script else []
	var names: Array = methods.map(func(entry: Dictionary) -> String: return entry["name"])
	if method not in names or method.begins_with("@"):
		var code := Contract.CODE_PERMISSION_DENIED if node.has_method(method) else Contract.CODE_NOT_FOUND
		_world.fail(code, "no script of %s defines %s, and only such a method may be called%s"
				% [_world.path_of(node), method, _world.hint(method, names)])
		return []
	var defined: Dictionary = methods[names.find(method)]
	var parameters: Array = defined["args"]
	var least: int = parameters.size() - len(defined["default_args"])
	if given.size() < least or (given.size() > parameters.size() and not defined["flags"] & METHOD_FLAG_VARARG):
		var form := ", ".join(parameters.map(func(parameter: Dictionary) -> String: return parameter["name"]))
		_world.fail(Contract.CODE_INVALID_INPUT, "%s(%s) cannot take %d arguments" % [method, form, given.size()])
	var arguments := []
	for i in given.size():
		var slot: Dictionary = parameters[i] if i < parameters.size() else {"name": "the rest", "type": TYPE_NIL}
		arguments.append(_accept(slot["name"], given[i], slot))
	return arguments


func _is_stored(stored: Variant, wanted: Variant) -> bool:
	if typeof(stored) != typeof(wanted):
		return not stored and not wanted
	return is_equal_approx(stored, wanted) if stored is float else stored == wanted


# The renderer hears of a move only in the next frame, so a picture taken now would be stale.
func _show_transforms() -> void:
	if DisplayServer.get_name() != "headless":
		for type: String in ["VisualInstance3D", "Camera3D", "Camera2D"]:
			for node in _world.tree.root.find_children("*", type, true, false):
				node.call(&"force_update_transform")
