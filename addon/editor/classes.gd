@tool
extends RefCounted
## Describes a class of the engine, of an extension or of a script.

const McpValues := preload("values.gd")

const _HEADINGS := PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP | PROPERTY_USAGE_CATEGORY

var _values := McpValues.new()
var _described := {"inherits": [], "properties": [], "signals": [], "methods": [], "enums": []}


## Gives the names that are most like one that is unknown.
static func nearest(type: String) -> PackedStringArray:
	var names := Array(ClassDB.get_class_list())
	for global in ProjectSettings.get_global_class_list():
		names.append(str(global["class"]))
	names = names.filter(func(other: String) -> bool: return other.to_lower().similarity(type.to_lower()) > 0.5)
	names.sort_custom(func(a: String, b: String) -> bool: return a.similarity(type) > b.similarity(type))
	return names.slice(0, 3)


## Gives nothing for an unknown class.
func describe(type: String, inherited: bool) -> Dictionary:
	var native := type
	for global in ProjectSettings.get_global_class_list():
		if global["class"] == type:
			var script: Script = load(global["path"])
			native = _add_script(script, inherited) if script else ""
	if not ClassDB.class_exists(native):
		return {}
	if inherited or native == type:
		_add_native(native, not inherited)
	_described.merge({"class": type, "instantiable": ClassDB.can_instantiate(native)})
	var ancestor := native if native != type else str(ClassDB.get_parent_class(native))
	while ancestor:
		_described["inherits"].append(ancestor)
		ancestor = ClassDB.get_parent_class(ancestor)
	return _described


func _add_native(type: String, own: bool) -> void:
	_add_members(ClassDB.class_get_property_list(type, own), ClassDB.class_get_signal_list(type, own), ClassDB.class_get_method_list(type, own),
			func(property: String) -> Variant: return ClassDB.class_get_property_default_value(type, property))
	for enumeration in ClassDB.class_get_enum_list(type, own):
		var values := {}
		for constant in ClassDB.class_get_enum_constants(type, enumeration, own):
			values[constant] = ClassDB.class_get_integer_constant(type, constant)
		_described["enums"].append({"name": enumeration, "values": values})


## Gives the engine class that the script extends.
func _add_script(script: Script, inherited: bool) -> String:
	var base := script.get_base_script()
	var lists: Array[Array] = []
	for getter: StringName in [&"get_script_property_list", &"get_script_signal_list", &"get_script_method_list"]:
		var members: Array = script.call(getter)
		lists.append(members if inherited or not base else members.slice(0, members.size() - base.call(getter).size()))
	_add_members(lists[0], lists[1], lists[2], script.get_property_default_value)
	var constants := script.get_script_constant_map()
	for constant: StringName in constants:
		var values: Variant = constants[constant]
		if values is Dictionary and values and values.values().all(func(value: Variant) -> bool: return value is int):
			_described["enums"].append({"name": constant, "values": values})
	_described["script"] = script.resource_path
	while base:
		_described["inherits"].append(str(base.get_global_name()) if base.get_global_name() else base.resource_path)
		base = base.get_base_script()
	return script.get_instance_base_type()


func _add_members(properties: Array, signals: Array, methods: Array, default_of: Callable) -> void:
	for property: Dictionary in properties:
		if not property["usage"] & _HEADINGS:
			var described := {"name": property["name"], "type": _type_of(property)}
			var usual: Variant = default_of.call(property["name"])
			if usual != null and usual is not Object:
				described["default"] = _values.encode(usual)
			_described["properties"].append(described)
	_described["signals"].append_array(signals.map(_signature))
	for method: Dictionary in methods:
		if not method["name"].begins_with("@"):
			_described["methods"].append(_signature(method).merged({"returns": _type_of(method["return"], "void")}))


func _signature(method: Dictionary) -> Dictionary:
	var arguments := []
	for argument: Dictionary in method["args"]:
		arguments.append("%s: %s" % [argument["name"], _type_of(argument)])
	var defaults: Array = method["default_args"]
	for i in range(1, defaults.size() + 1):
		arguments[-i] += " = " + var_to_str(defaults[-i]).replace("\n", "")
	if method["flags"] & METHOD_FLAG_VARARG:
		arguments.append("...")
	return {"name": method["name"], "arguments": arguments}


func _type_of(property: Dictionary, nothing := "Variant") -> String:
	if property["class_name"]:
		return property["class_name"]
	if property["hint"] == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % property["hint_string"].get_slice(":", property["hint_string"].count(":"))
	if property["type"] == TYPE_NIL:
		return "Variant" if property["usage"] & PROPERTY_USAGE_NIL_IS_VARIANT else nothing
	return type_string(property["type"])
