@tool
extends RefCounted
## Loads a scene and lists all that can be seen of it, so that two spellings of one scene compare equal.

var facts := {}
var root: Node
var file: String
var seen := {}


func _init(path: String) -> void:
	file = path
	var packed: PackedScene = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	if packed == null:
		facts["loads"] = false
		return
	root = packed.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	note_node(root)
	root.free()


func note_node(node: Node) -> void:
	var key := str(root.get_path_to(node))
	var children := node.get_children().filter(func(child): return child.owner != null)
	var groups := node.get_groups().map(func(group): return str(group)).filter(func(group): return not group.begins_with("_"))
	groups.sort()
	facts[key] = str([node.get_class(), children.map(func(child): return child.name), groups])
	if node != root:
		facts[key + " origin"] = str([node.scene_file_path, root.get_path_to(node.owner), root.is_editable_instance(node)])
	for entry in node.get_signal_list():
		for connection in node.get_signal_connection_list(entry.name):
			var callable: Callable = connection.callable
			if connection.flags & CONNECT_PERSIST:
				facts["%s.%s -> %s.%s" % [key, entry.name, root.get_path_to(callable.get_object()), callable.get_method()]] = \
						str([connection.flags, callable.get_bound_arguments(), callable.get_unbound_arguments_count()])
	seen = {}
	note_properties(key, node, node)
	for child in children:
		note_node(child)


func note_properties(key: String, object: Object, base: Node) -> void:
	for property in object.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			note(key + ":" + property.name, object.get(property.name), base)


func note(key: String, value, base: Node) -> void:
	if value is Node:
		facts[key] = "node " + str(root.get_path_to(value))
	elif value is Resource and not value.resource_path.begins_with(file + "::") and value.resource_path != "":
		facts[key] = value.resource_path
	elif value is Resource:
		facts[key] = value.get_class()
		if not seen.has(value) and not value is Image and not value is ArrayMesh and not value is Font:
			seen[value] = true
			if value is Animation and base is AnimationMixer:
				base = base.get_node_or_null(base.root_node)
			note_properties(key, value, root if value is ViewportTexture else base)
	elif value is NodePath and base != null and value.get_name_count() > 0 and not value.is_absolute() and base.has_node(value):
		facts[key] = "to %s %s" % [root.get_path_to(base.get_node(value)), str(value).get_slice(":", 1) if value.get_subname_count() > 0 else ""]
	elif value is Array and value.size() < 200:
		for i in value.size():
			note("%s[%d]" % [key, i], value[i], base)
	elif value is Dictionary:
		for name in value:
			note("%s[%s]" % [key, name], value[name], base)
	elif value != null:
		facts[key] = value


func differences(other: RefCounted) -> Array:
	var found := []
	for key in facts.merged(other.facts):
		if not same(facts.get(key), other.facts.get(key)):
			found.append("%s: %s, and through the tools %s" % [key, str(facts.get(key)).left(200), str(other.facts.get(key)).left(200)])
	return found


func same(a, b) -> bool:
	if typeof(a) != typeof(b):
		return false
	match typeof(a):
		TYPE_FLOAT:
			return a == b or absf(a - b) <= 2e-3 * maxf(1, absf(a))
		TYPE_VECTOR2, TYPE_VECTOR3:
			return (a - b).length() <= 2e-3 * maxf(1, a.length())
		TYPE_TRANSFORM3D:
			return same(a.origin, b.origin) and same(a.basis.x, b.basis.x) and same(a.basis.y, b.basis.y) and same(a.basis.z, b.basis.z)
	return a == b
