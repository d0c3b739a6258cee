@tool
extends RefCounted
## Describes the nodes and connections that a scene would be saved with.

const McpDigest := preload("digest.gd")
const McpValues := preload("values.gd")

## A longer list is summarised, and never encoded.
const _MOST_ITEMS := 500

var _root: Node
var _state: SceneState
var _values: McpValues


func _init(root: Node, state: SceneState) -> void:
	_root = root
	_state = state
	_values = McpValues.new(root)


func nodes(top: Node, query: Dictionary) -> Array[Dictionary]:
	var described: Array[Dictionary] = []
	var depth: int = query["depth"]
	var to_skip: int = query["offset"]
	var floor_level := _level(top) + depth
	for i in _state.get_node_count():
		var node := _root.get_node(_state.get_node_path(i))
		if node != top and not top.is_ancestor_of(node) or depth >= 0 and _level(node) > floor_level:
			continue
		to_skip -= 1
		if to_skip >= 0:
			continue
		if described.size() == query["limit"]:
			break
		described.append(_describe(node, i, query["properties"]))
		if depth >= 0 and _level(node) == floor_level:
			var hidden := node.get_children().filter(func(child: Node) -> bool: return child.owner == _root).size()
			if hidden > 0:
				described[-1]["hiddenChildren"] = hidden
	return described


func connections(top: Node) -> Array[Dictionary]:
	var described: Array[Dictionary] = []
	for i in _state.get_connection_count():
		var ends: Array[Node] = [_root.get_node(_state.get_connection_source(i)), _root.get_node(_state.get_connection_target(i))]
		if not ends.any(func(end: Node) -> bool: return end == top or top.is_ancestor_of(end)):
			continue
		var connection := {
			"node": str(_root.get_path_to(ends[0])), "signal": _state.get_connection_signal(i),
			"target": str(_root.get_path_to(ends[1])), "method": _state.get_connection_method(i),
		}
		if _state.get_connection_flags(i) != CONNECT_PERSIST:
			connection["flags"] = _state.get_connection_flags(i)
		_add_any(connection, {"unbinds": _state.get_connection_unbinds(i), "binds": _state.get_connection_binds(i).map(_values.encode)})
		described.append(connection)
	return described


func _level(node: Node) -> int:
	return 0 if node == _root else _root.get_path_to(node).get_name_count()


func _describe(node: Node, index: int, with_properties: bool) -> Dictionary:
	var described := {"path": McpDigest.path_in(_state, index), "type": node.get_class()}
	var script: Script = node.get_script()
	var source := _state.get_node_instance(index)
	_add_any(described, {
		"name": str(node.name) if node == _root else "",
		"script": script.resource_path if script else "",
		"instance": source.resource_path if source else _state.get_node_instance_placeholder(index),
		"editable": node != _root and _root.is_editable_instance(node),
		"unique": node.unique_name_in_owner,
		"groups": Array(_state.get_node_groups(index)),
	})
	if with_properties:
		_add_any(described, _properties(node, index))
	return described


func _properties(node: Node, index: int) -> Dictionary:
	var shown := {}
	var summarized := {}
	for i in _state.get_node_property_count(index):
		var property := _state.get_node_property_name(index, i)
		var value: Variant = node.get(property)
		if typeof(value) >= TYPE_DICTIONARY and value.size() > _MOST_ITEMS:
			summarized[property] = "%s of %d items" % [type_string(typeof(value)), value.size()]
		elif property != &"script":
			shown[property] = _values.encode(value)
	return {"properties": shown, "summarized": summarized}


func _add_any(into: Dictionary, fields: Dictionary) -> void:
	for field: String in fields:
		if fields[field]:
			into[field] = fields[field]
