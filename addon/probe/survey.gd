extends RefCounted
## Lists the live tree.

const Contract := preload("../gen/contract.gd")
const ProbePointer := preload("pointer.gd")
const ProbeWorld := preload("world.gd")

var _world: ProbeWorld
var _query: Dictionary
var _skip: int
var _limit: int
var _nodes := []
var _listed: Array[Node] = []


func _init(world: ProbeWorld) -> void:
	_world = world


func list(query: Dictionary, skip: int, limit: int) -> Dictionary:
	_query = query
	_skip = skip
	_limit = limit
	if query.has("class"):
		_check_class(query["class"])
	var tops: Array = [_world.require(query["node"])] if query.has("node") else _world.tree.root.get_children()
	if _world.error:
		return {}
	for top: Node in tops:
		_visit(top, query.get("depth", -1))
	_check_properties()
	var result := {
		"frame": Engine.get_process_frames(),
		"scene": _world.scene().scene_file_path,
		"paused": _world.tree.paused,
		"nodes": _nodes,
	}
	if query.get("monitors"):
		result["monitors"] = _monitors()
	return result


func _check_class(name: String) -> void:
	var names := Array(ClassDB.get_inheriters_from_class("Node")) + ["Node"]
	names.append_array(ProjectSettings.get_global_class_list().map(func(entry: Dictionary) -> String: return entry["class"]))
	if name not in names:
		_world.fail(Contract.CODE_NOT_FOUND, "there is no node class %s%s" % [name, _world.hint(name, names)])


## A property that no node has is a mistake, unless more nodes are on other pages.
func _check_properties() -> void:
	if _listed.is_empty() or _listed.size() >= _limit or _query.has("cursor"):
		return
	for name: String in _query.get("properties", []):
		if not _listed.any(func(node: Node) -> bool: return name.get_slice(":", 0) in node):
			var names := {}
			for node in _listed:
				for property in node.get_property_list():
					names[property["name"]] = true
			_world.fail(Contract.CODE_NOT_FOUND, "none of these nodes has a property %s%s" % [name, _world.hint(name, names.keys())])


func _visit(node: Node, depth: int) -> void:
	if _nodes.size() >= _limit:
		return
	if _is_wanted(node):
		_skip -= 1
		if _skip < 0:
			_listed.append(node)
			_nodes.append(_describe(node))
	if depth != 0:
		# A dialog's buttons are internal.
		for child in node.get_children(_query.get("controls", false)):
			_visit(child, depth - 1)


func _is_wanted(node: Node) -> bool:
	if _query.get("controls") and not (node is Control and (node as Control).is_visible_in_tree()):
		return false
	if _query.has("group") and not node.is_in_group(_query["group"]):
		return false
	return not _query.has("class") or ProbeWorld.is_a(node, _query["class"])


func _describe(node: Node) -> Dictionary:
	var entry := {"path": _world.path_of(node), "type": node.get_class()}
	if node.get_script():
		entry["script"] = node.get_script().resource_path
	if node.scene_file_path:
		entry["scene"] = node.scene_file_path
	var groups := node.get_groups().filter(func(group: String) -> bool: return not group.begins_with("_"))
	if groups:
		groups.sort_custom(func(a: String, b: String) -> bool: return a < b)
		entry["groups"] = groups
	if _query.get("controls"):
		_describe_control(node, entry)
	var values := {}
	var unread := {}
	for name: String in _query.get("properties", []) + _variables(node):
		if name.get_slice(":", 0) in node:
			_world.keep(name, _world.read_from(node, name.split(":")), values, unread)
	if values:
		entry["properties"] = values
	if unread:
		entry["unread"] = unread
	return entry


func _variables(node: Node) -> Array:
	var names := []
	if _query.get("variables") and node.get_script():
		for property in node.get_property_list():
			if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
				names.append(property["name"])
	return names


func _describe_control(control: Control, entry: Dictionary) -> void:
	var rect := _world.tree.root.get_final_transform().affine_inverse() * ProbePointer.window_rect(control)
	if rect.is_finite():
		entry["rect"] = [rect.position.x, rect.position.y, rect.size.x, rect.size.y].map(roundi)
	if ProbePointer.text_of(control):
		entry["text"] = ProbePointer.text_of(control).left(1000)
	if control is BaseButton and (control as BaseButton).disabled:
		entry["disabled"] = true
	if control.has_focus():
		entry["focused"] = true


func _monitors() -> Dictionary:
	var monitors := {}
	for name in ClassDB.class_get_enum_constants("Performance", "Monitor"):
		var monitor := ClassDB.class_get_integer_constant("Performance", name) as Performance.Monitor
		if monitor != Performance.MONITOR_MAX and Performance.get_monitor(monitor):
			monitors[name.to_lower()] = Performance.get_monitor(monitor)
	for name in Performance.get_custom_monitor_names():
		var value: Variant = Performance.get_custom_monitor(name)
		if value is int or (value is float and is_finite(value)):
			monitors[name] = value
	return monitors
