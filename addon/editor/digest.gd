@tool
extends RefCounted
## What a scene would be saved as, with the ids and the orders that mean nothing left out.

const Lines := preload("lines.gd")

const _LINKS := "its connections or editable instances"

var state: SceneState
## A text for each node by its path, in the tree's order, and one for what ties them.
var parts := {}

var _resources := {}


## Gives null for a scene that cannot be packed.
static func of_scene(root: Node) -> RefCounted:
	var packed := PackedScene.new()
	if packed.pack(root) != OK:
		return null
	var digest := new()
	digest._read(root, packed)
	return digest


static func of_resource(resource: Resource) -> String:
	return new()._content(resource)


static func path_in(scene: SceneState, index: int) -> String:
	return str(scene.get_node_path(index)).trim_prefix("./")


func sum() -> String:
	return "\n".join(parts.values()).sha256_text()


## Names the parts in which another digest differs.
func differences(other: Dictionary) -> PackedStringArray:
	var names := PackedStringArray()
	for part: String in parts.merged(other):
		if parts.get(part) != other.get(part):
			names.append(part)
	return names if names or parts.keys() == other.keys() else PackedStringArray(["the order of its nodes"])


func _read(root: Node, packed: PackedScene) -> void:
	state = packed.get_state()
	for i in state.get_node_count():
		var path := path_in(state, i)
		var values := {}
		for j in state.get_node_property_count(i):
			values[state.get_node_property_name(i, j)] = _plain(state.get_node_property_value(i, j))
		values.sort()
		var groups := state.get_node_groups(i)
		groups.sort()
		var source := state.get_node_instance(i)
		parts[path] = var_to_str([
			path if i > 0 else str(root.name), state.get_node_type(i), state.get_node_index(i), groups, values,
			source.resource_path if source else state.get_node_instance_placeholder(i),
		])
	var links := PackedStringArray(packed.get(&"_bundled")["editable_instances"])
	for i in state.get_connection_count():
		links.append(var_to_str([
			state.get_connection_source(i), state.get_connection_signal(i), state.get_connection_target(i),
			state.get_connection_method(i), state.get_connection_flags(i), state.get_connection_unbinds(i),
			_plain(state.get_connection_binds(i)),
		]))
	links.sort()
	parts[_LINKS] = "\n".join(links)


func _plain(value: Variant) -> Variant:
	var type := typeof(value)
	if type < TYPE_OBJECT:
		return value
	match type:
		TYPE_OBJECT:
			if not is_instance_valid(value) or value is not Resource:
				return null
			var resource: Resource = value
			return _content(resource) if resource.is_built_in() else resource.resource_path
		TYPE_ARRAY:
			var items := []
			for item: Variant in value:
				items.append(_plain(item))
			return items
		TYPE_DICTIONARY:
			var pairs := PackedStringArray()
			for key: Variant in value:
				pairs.append(var_to_str([_plain(key), _plain(value[key])]))
			pairs.sort()
			return pairs
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(var_to_bytes(value))
	return hashing.finish().hex_encode()


func _content(resource: Resource) -> String:
	if not _resources.has(resource):
		_resources[resource] = "" # What a cycle comes back to.
		var values := {}
		for property in Lines.stored_names(resource):
			values[property] = _plain(resource.get(property))
		values.sort()
		_resources[resource] = var_to_str([resource.get_class(), values]).sha256_text()
	return _resources[resource]
