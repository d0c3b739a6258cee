@tool
extends RefCounted
## One planned change of a scene, which the undo history keeps and replays.

const Contract := preload("../gen/contract.gd")
const Lines := preload("lines.gd")
const McpValues := preload("values.gd")

## The nodes that are outside the scene while the edit is undone, and those that are while it is done.
var created: Array[Node] = []
var removed: Array[Node] = []

var _root: Node
var _values: McpValues
## Each holds a call and the call that takes it back. A signal needs its script, so connections are
## cut first and mended last.
var _cuts: Array[Array] = []
var _tree_steps: Array[Array] = []
var _link_steps: Array[Array] = []
## Leaving the tree makes these lose their owner.
var _owned: Array[Node] = []
var _before := {}
var _after := {}


## Changes the scene, or leaves it as it was and gives the problem.
func apply(root: Node, plan: Dictionary) -> Dictionary:
	_root = root
	_values = McpValues.new(root)
	for blueprint: Dictionary in plan["resources"]:
		_values.build(blueprint)
	var leaving := _find_all(plan["removes"])
	var placed: Array[Node] = []
	for place: Dictionary in plan["places"]:
		placed.append(_find(place["from"]) if place.has("from") else _create(place))
	for change: Dictionary in plan["changes"]:
		var node := _find(change["was"]) if change.has("was") else null
		if node:
			_before[node] = Lines.snapshot(node)
	for phase: Callable in [_disconnect_all, _take_out.bind(leaving, placed), _put_in.bind(placed), _change_all, _connect_all]:
		if _values.error.is_empty():
			phase.call(plan)
	var problem := {"code": _values.error_code, "message": _values.error} if _values.error else {}
	_values = null
	if problem:
		undo()
		for node in created:
			node.free()
	return problem


func undo() -> void:
	for steps: Array[Array] in [_link_steps, _tree_steps]:
		for i in range(steps.size() - 1, -1, -1):
			steps[i][1].call()
	_own()
	_restore(_before)
	for cut in _cuts:
		cut[1].call()


func redo() -> void:
	for step: Array in _cuts + _tree_steps:
		step[0].call()
	_own()
	_restore(_after)
	for step in _link_steps:
		step[0].call()


## Gives the nodes that it made or gave values.
func written() -> Array[Node]:
	var nodes := created.duplicate()
	nodes.append_array(_after.keys())
	return nodes


func _step(steps: Array[Array], forth: Callable, back: Callable) -> void:
	forth.call()
	steps.append([forth, back])


func _find(path: String) -> Node:
	var node := _root.get_node_or_null(path)
	return node if node else _values.fail(Contract.CODE_CONFLICT, "the editor's scene has no node %s" % path)


func _find_all(paths: Array) -> Array[Node]:
	var nodes: Array[Node] = []
	nodes.assign(paths.map(_find))
	return nodes


func _create(place: Dictionary) -> Node:
	var node: Node
	if place.has("scene"):
		var scene: PackedScene = _values.decode({"type": "Resource", "value": place["scene"]}) as PackedScene
		node = scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE) if scene else null
	elif ClassDB.is_parent_class(place["class"], "Node") and ClassDB.can_instantiate(place["class"]):
		node = ClassDB.instantiate(place["class"])
	if not node:
		return _values.fail(Contract.CODE_UNSUPPORTED, "this editor cannot make %s" % place.get("scene", place.get("class")))
	node.name = place["name"]
	node.set_scene_instance_load_placeholder(place.get("placeholder", false))
	_values.assign(node, place.get("lines", []))
	created.append(node)
	_owned.append(node)
	return node


## Frees the names and places that others may be about to take.
func _take_out(plan: Dictionary, leaving: Array[Node], placed: Array[Node]) -> void:
	removed = leaving
	var travelling := leaving.duplicate()
	for i in placed.size():
		var place: Dictionary = plan["places"][i]
		if place.get("stays", false):
			_rename(placed[i], "moving %d" % placed[i].get_instance_id())
			if place["index"] >= 0:
				_reorder(placed[i], -1)
		elif place.has("from"):
			travelling.append(placed[i])
	for top: Node in travelling:
		_owned.append(top)
		_owned.append_array(top.find_children("*", "", true, false).filter(func(node: Node) -> bool: return node.owner == _root))
	for top: Node in travelling:
		var parent := top.get_parent()
		_step(_tree_steps, parent.remove_child.bind(top), _attach.bind(parent, top, top.get_index()))


func _put_in(plan: Dictionary, placed: Array[Node]) -> void:
	if plan.has("rootName"):
		_rename(_root, plan["rootName"])
	for i in placed.size():
		var place: Dictionary = plan["places"][i]
		var node := placed[i]
		var parent := _find(place["parent"])
		var index: int = place["index"]
		if not parent:
			return
		if place.has("from"):
			_rename(node, place["name"])
		if not node.get_parent():
			_step(_tree_steps, _attach.bind(parent, node, index), parent.remove_child.bind(node))
		elif index >= 0:
			_reorder(node, index)
		if node.name != place["name"]:
			_values.fail(Contract.CODE_CONFLICT, "in the editor, %s already has a child %s" % [place["parent"], place["name"]])
			return
	_own()


func _rename(node: Node, name: String) -> void:
	_step(_tree_steps, node.set_name.bind(name), node.set_name.bind(node.name))


func _reorder(node: Node, index: int) -> void:
	var parent := node.get_parent()
	_step(_tree_steps, parent.move_child.bind(node, mini(index, parent.get_child_count() - 1)), parent.move_child.bind(node, node.get_index()))


func _attach(parent: Node, node: Node, index: int) -> void:
	parent.add_child(node)
	if index >= 0 and index < node.get_index():
		parent.move_child(node, index)


func _own() -> void:
	for node in _owned:
		if node.owner != _root and _root.is_ancestor_of(node):
			node.owner = _root


func _change_all(plan: Dictionary) -> void:
	var changes: Array = plan["changes"]
	var nodes := _find_all(changes.map(func(change: Dictionary) -> String: return change["node"]))
	if _values.error:
		return
	var wanted: Array[Dictionary] = []
	for i in nodes.size():
		wanted.append(_wanted(nodes[i], changes[i]))
	if _values.error:
		return
	# Twice, since one node may take the %Name that a later one gives up.
	for _round in 2:
		for i in nodes.size():
			_write(nodes[i], changes[i], wanted[i])
	for i in nodes.size():
		_after[nodes[i]] = Lines.snapshot(nodes[i])
		_mark(nodes[i], changes[i])


## Gives the values that a node is to have, without those that go back to their defaults.
func _wanted(node: Node, change: Dictionary) -> Dictionary:
	var values: Dictionary = _before[node].duplicate() if _before.has(node) else Lines.snapshot(node)
	var lines: Array = change["lines"]
	if not change.get("inherits", false) and lines.any(func(line: Dictionary) -> bool: return line["name"] == "script"):
		var kept := Lines.stored_names(node, PROPERTY_USAGE_SCRIPT_VARIABLE)
		for property in Lines.stored_names(node):
			if not kept.has(property):
				values.erase(property)
	for line: Dictionary in lines:
		if not line.has("value"):
			values.erase(line["name"])
		elif line.get("nodes", false):
			values[line["name"]] = _resolve(node, _values.decode(line["value"]))
		else:
			values[line["name"]] = _values.decode(line["value"])
	return values


func _write(node: Node, change: Dictionary, values: Dictionary) -> void:
	for line: Dictionary in change["lines"]:
		if not line.has("value"):
			Lines.reset(node, line["name"])
	Lines.restore(node, values, not change.get("inherits", false))


func _resolve(from: Node, value: Variant) -> Variant:
	if value is NodePath:
		return from.get_node_or_null(value)
	if value is Array:
		return value.map(func(item: Variant) -> Variant: return _resolve(from, item))
	if value is Dictionary:
		var resolved := {}
		for key: Variant in value:
			resolved[_resolve(from, key)] = _resolve(from, value[key])
		return resolved
	return value


func _restore(snapshots: Dictionary) -> void:
	for _round in 2:
		for node: Node in snapshots:
			Lines.restore(node, snapshots[node], true)


func _mark(node: Node, change: Dictionary) -> void:
	for group: String in change.get("join", []):
		if node.is_in_group(group): # A tool script's own membership, which is not saved.
			_step(_link_steps, node.remove_from_group.bind(group), node.add_to_group.bind(group, false))
		_step(_link_steps, node.add_to_group.bind(group, true), node.remove_from_group.bind(group))
	for group: String in change.get("leave", []):
		_step(_link_steps, node.remove_from_group.bind(group), node.add_to_group.bind(group, true))
	if change.has("editable"):
		_step(_link_steps, _root.set_editable_instance.bind(node, change["editable"]),
				_root.set_editable_instance.bind(node, _root.is_editable_instance(node)))


## A file may hold connections that the editor never made, for lack of a node or a signal.
func _disconnect_all(plan: Dictionary) -> void:
	for connection: Dictionary in plan["disconnects"]:
		var source := _root.get_node_or_null(connection["node"])
		var target := _root.get_node_or_null(connection["target"])
		for made: Dictionary in source.get_signal_connection_list(connection["signal"]) if source else []:
			var callable: Callable = made["callable"]
			if callable.get_object() == target and callable.get_method() == connection["method"]:
				_step(_cuts, source.disconnect.bind(connection["signal"], callable),
						source.connect.bind(connection["signal"], callable, made["flags"]))


func _connect_all(plan: Dictionary) -> void:
	for connection: Dictionary in plan["connects"]:
		var source := _find(connection["node"])
		var callable := Callable(_find(connection["target"]), connection["method"])
		var signal_name: String = connection["signal"]
		if _values.error:
			return
		if connection.has("binds"):
			callable = callable.bindv(connection["binds"].map(_values.decode))
		if connection.has("unbinds"):
			callable = callable.unbind(connection["unbinds"])
		var flags: int = connection.get("flags", 0)
		var forth := source.connect.bind(signal_name, callable, flags | CONNECT_PERSIST)
		if not source.has_signal(signal_name) or forth.call() != OK:
			_values.fail(Contract.CODE_CONFLICT, "the editor cannot connect %s of %s" % [signal_name, connection["node"]])
			return
		_link_steps.append([forth, source.disconnect.bind(signal_name, callable)])
