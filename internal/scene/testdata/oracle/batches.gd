@tool
extends RefCounted
## Makes random edits through Godot's own node API, and writes each down as an operation.

const CLASSES = ["Node", "Node2D", "Sprite2D", "Area2D", "Timer", "Node3D", "MeshInstance3D", "OmniLight3D", "Control", "Label", "Button", "VBoxContainer", "RemoteTransform2D", "RemoteTransform3D", "CollisionShape2D", "AnimationPlayer"]
const NAMES = ["A", "B2", "Héros", "two words", "it's", "a]b", "x=y;"]
const SUBS = {"Shape2D": "CircleShape2D", "Shape3D": "BoxShape3D", "Texture2D": "GradientTexture2D", "Mesh": "SphereMesh", "LabelSettings": "LabelSettings"}
const OPS = ["add", "add", "instance", "remove", "rename", "rename", "move", "move", "copy_one", "set_one", "set_one", "set_one", "clear", "sub", "join", "part", "group", "ungroup", "editable", "script_on"]

var rng := RandomNumberGenerator.new()
var stage: Node
var root: Node
var scenes: Array
var blank_script: String
var serial := 0
var last := false


func open(packed: PackedScene) -> void:
	root = packed.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	stage.get_tree().edited_scene_root = root
	stage.add_child(root)


func make(packed: PackedScene) -> Array:
	open(packed)
	var operations := []
	last = false
	for attempt in rng.randi_range(1, 10):
		lay_out()
		var operation = call(pick(OPS))
		if operation != null:
			operations.append(operation)
		if last:
			break
	return operations


# The editor would have had a frame in which to do this.
func lay_out() -> void:
	for container in [root] + root.find_children("*", "Container", true, false):
		if container is Container and not container is TabContainer:
			# This makes it take its minimum size now.
			var grow = container.grow_horizontal
			container.grow_horizontal = (grow + 1) % 3
			container.grow_horizontal = grow
			container.notification(Container.NOTIFICATION_SORT_CHILDREN)


func save(path: String) -> void:
	var packed := PackedScene.new()
	packed.pack(root)
	ResourceSaver.save(packed, path)
	close()


func close() -> void:
	stage.get_tree().edited_scene_root = null
	root.free()


# What an object holds but does not save must not reach the next operation.
func reload() -> void:
	var packed := PackedScene.new()
	packed.pack(root)
	close()
	open(packed)


func pick(list: Array):
	return null if list.is_empty() else list[rng.randi() % list.size()]


func saved(node: Node = root) -> Array:
	var all := [node]
	for child in node.get_children():
		if child.owner == root or child.owner != null and root.is_editable_instance(child.owner):
			all.append_array(saved(child))
	return all


func inherited(node: Node) -> bool:
	var base := state_of(root).get_base_scene_state()
	while base != null:
		for i in base.get_node_count():
			if root.get_node_or_null(base.get_node_path(i)) == node:
				return true
		base = base.get_base_scene_state()
	return false


func state_of(node: Node) -> SceneState:
	var packed := PackedScene.new()
	packed.pack(node)
	return packed.get_state()


func own() -> Node:
	var node: Node = pick(saved())
	return node if node != root and node.owner == root and not inherited(node) else null


func at(node: Node) -> String:
	return str(root.get_path_to(node))


func fresh_name() -> String:
	serial += 1
	return "%s %d" % [pick(NAMES), serial]


func first_place(parent: Node) -> int:
	if parent == root or parent.owner != root or state_of(root).get_base_scene_state() != null:
		return 0
	return parent.get_children().filter(func(child): return child.owner != root).size()


func place(node: Node, operation: Dictionary) -> Dictionary:
	var parent := node.get_parent()
	if rng.randf() < 0.5 and parent.get_children().all(func(child): return child.owner != null):
		operation.index = rng.randi_range(first_place(parent), parent.get_child_count() - 1)
		parent.move_child(node, operation.index)
	return operation


func adopt(node: Node, operation: Dictionary) -> Dictionary:
	var parent: Node = pick(saved())
	node.name = fresh_name()
	parent.add_child(node)
	node.owner = root
	# Left in position mode, an instance would lose its anchors on loading.
	if node is Control and parent is Control and not parent is Container and [node.anchor_left, node.anchor_top, node.anchor_right, node.anchor_bottom] != [0.0, 0.0, 0.0, 0.0]:
		node.set("layout_mode", 1)
	operation.merge({"parent": at(parent), "name": node.name})
	return place(node, operation)


func add():
	var type: String = pick(CLASSES)
	return adopt(ClassDB.instantiate(type), {"op": "add_node", "type": type})


func instance():
	var path = pick(scenes)
	if path != null:
		return adopt(load(path).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), {"op": "instance_scene", "scene": path})


func remove():
	var node := own()
	if node != null:
		var operation := {"op": "remove_node", "node": at(node)}
		restructure(func(): node.get_parent().remove_child(node))
		for holder in saved():
			forget(holder, node)
		node.free()
		return operation


func forget(holder: Node, removed: Node) -> void:
	var gone := func(value): return is_instance_valid(value) and value is Node and (value == removed or removed.is_ancestor_of(value))
	for property in holder.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			var value = holder.get(property.name)
			if gone.call(value):
				holder.set(property.name, null)
			elif value is Array and value.any(gone):
				var kept: Array = value.duplicate()
				for i in kept.size():
					if gone.call(kept[i]):
						kept[i] = null
				holder.set(property.name, kept)


func rename():
	var node := own()
	if node != null:
		var operation := {"op": "rename_node", "node": at(node), "name": fresh_name()}
		restructure(func(): node.name = operation.name)
		return operation


func move():
	var node := own()
	var parent: Node = pick(saved())
	if node == null or node == parent or node.is_ancestor_of(parent) or parent.has_node(NodePath(node.name)):
		return null
	# Tabs are laid out only once frames have run.
	if node is CanvasItem and (within_tabs(node) or within_tabs(parent)) or is_follower(node):
		return null
	var keep := rng.randf() < 0.5
	var operation := {"op": "move_node", "node": at(node), "parent": at(parent), "keepGlobalTransform": keep}
	var was := {}
	if node is Control and not parent is Container:
		was = {"size": node.size, "position": node.position} if node.get_parent() is Container else {}
		if keep:
			was.erase("position")
			was.global_position = node.global_position
	elif node is Node2D and keep:
		was.global_transform = node.global_transform
	restructure(func(): node.reparent(parent, keep))
	place(node, operation)
	# Its going may have shifted the new parent.
	lay_out()
	for property in was:
		node.set(property, was[property])
	return operation


# A path follower's transform is overwritten whenever it enters the tree.
func is_follower(node: Node) -> bool:
	return node is PathFollow2D or node is PathFollow3D


func within_tabs(node: Node) -> bool:
	return node is TabContainer or node != root and within_tabs(node.get_parent())


func copy_one():
	var node := own()
	# Node.duplicate forgets what the scene did to an instance; the editor has a private way.
	if node == null or saved(node).any(func(below): return below.scene_file_path != ""):
		return null
	var copy := node.duplicate(Node.DUPLICATE_GROUPS | Node.DUPLICATE_SCRIPTS | Node.DUPLICATE_SIGNALS)
	copy.name = fresh_name()
	node.add_sibling(copy)
	for below in [copy] + copy.find_children("*", "", true, false):
		if below == copy or node.get_node_or_null(copy.get_path_to(below)) in saved(node):
			below.unique_name_in_owner = false
			below.owner = root
	# From here on two nodes share resources, and no one path can be right for both.
	last = true
	return {"op": "duplicate_node", "node": at(node), "name": copy.name}


# Keeps every path leading to the node that it led to, as the scene dock does.
func restructure(change: Callable) -> void:
	var paths := []
	var tracks := []
	for node in saved():
		for property in node.get_property_list():
			if property.type == TYPE_NODE_PATH and property.usage & PROPERTY_USAGE_STORAGE and node.get(property.name) != null:
				paths.append([node, property.name, node, node.get(property.name)])
		for texture in viewport_textures(node):
			paths.append([texture, "viewport_path", root, texture.viewport_path])
		if node is AnimationPlayer and node.has_node(node.root_node):
			for title in node.get_animation_list():
				var animation: Animation = node.get_animation(title)
				if is_ours(animation):
					for track in range(animation.get_track_count() - 1, -1, -1):
						tracks.append([animation, track, node.get_node(node.root_node), animation.track_get_path(track), node])
	for entry in paths + tracks:
		entry.append(null if entry[3].get_name_count() == 0 or entry[3].is_absolute() else entry[2].get_node_or_null(entry[3]))
	change.call()
	for entry in paths:
		if entry[-1] != null and entry[2].is_inside_tree() and entry[2].get_node_or_null(entry[3]) != entry[-1]:
			entry[0].set(entry[1], repath(entry))
	for entry in tracks:
		if entry[-1] != null and entry[2].is_inside_tree() and entry[4].is_inside_tree():
			if entry[-1].is_inside_tree():
				entry[0].track_set_path(entry[1], repath(entry))
			else:
				entry[0].remove_track(entry[1])


func viewport_textures(holder: Object) -> Array:
	var found := [holder] if holder is ViewportTexture else []
	for property in holder.get_property_list():
		var value = holder.get(property.name) if property.type == TYPE_OBJECT and property.usage & PROPERTY_USAGE_STORAGE else null
		if is_instance_valid(value) and (value is Material or value is ViewportTexture) and is_ours(value):
			found.append_array(viewport_textures(value))
	return found


func is_ours(resource: Resource) -> bool:
	return resource.resource_path == "" or resource.resource_path.begins_with(get_meta("scene") + "::")


func repath(entry: Array) -> NodePath:
	if not entry[-1].is_inside_tree():
		return NodePath()
	var suffix: String = entry[3].get_concatenated_subnames() if entry[3].get_subname_count() > 0 else ""
	return NodePath(str(entry[2].get_path_to(entry[-1])) + (":" + suffix if suffix else ""))


# A debug colour is left out: in the editor it leaks, through a shared shape, to other nodes.
func settable(node: Node) -> Array:
	return node.get_property_list().filter(func(property):
		return property.usage & PROPERTY_USAGE_EDITOR and not property.usage & PROPERTY_USAGE_READ_ONLY \
				and not property.name.contains("/") and property.name not in ["script", "process_thread_group", "layout_mode", "anchors_preset", "use_fixed_seed", "ellipsis_char", "secret_character"] \
				and not property.name.begins_with("debug_") and not (is_follower(node) and property.name in ["position", "rotation", "scale", "skew", "top_level"]))


func set_one():
	var node: Node = pick(saved())
	var property: Dictionary = pick(settable(node))
	var value
	var tagged
	var real := func(): return rng.randi_range(1, 64) / 8.0
	match property.type:
		TYPE_BOOL:
			value = not node.get(property.name)
		TYPE_INT when property.hint == PROPERTY_HINT_ENUM and not property.hint_string.contains(":"):
			value = rng.randi() % property.hint_string.split(",").size()
		TYPE_INT when property.hint == PROPERTY_HINT_RANGE:
			value = maxi(int(property.hint_string.get_slice(",", 0)), rng.randi_range(1, 4))
		TYPE_FLOAT:
			value = real.call() / 8.0
		TYPE_STRING when property.hint in [PROPERTY_HINT_NONE, PROPERTY_HINT_MULTILINE_TEXT]:
			value = pick(["plain", "a \"quoted\" \\ word", "[node name=\"x\"]", "żółć 猫"])
		TYPE_VECTOR2:
			value = Vector2(real.call(), real.call())
			tagged = [value.x, value.y]
		TYPE_VECTOR3:
			value = Vector3(real.call(), real.call(), real.call()) / 8.0
			tagged = [value.x, value.y, value.z]
		TYPE_COLOR:
			value = Color(real.call() / 8.0, 0.5, 0.25)
			tagged = [value.r, value.g, value.b]
		TYPE_NODE_PATH when property.name == "remote_path":
			# A remote transform that is aimed at a node would move it.
			value = node.get_path_to(pick(saved().filter(func(other): return not (other is Node2D or other is Node3D)) + [node]))
			tagged = str(value)
		_:
			return null
	node.set(property.name, value)
	var operation := {"op": "set_property", "node": at(node), "property": property.name, "value": {"type": type_string(typeof(value)), "value": value if tagged == null else tagged}}
	reload()
	return operation


func clear():
	var node := own()
	if node == null or node.scene_file_path != "":
		return null
	var property = pick(settable(node).filter(func(candidate):
		var fallback = ClassDB.class_get_property_default_value(node.get_class(), candidate.name)
		return candidate.usage & PROPERTY_USAGE_STORAGE and fallback != null and typeof(fallback) == candidate.type and node.get(candidate.name) != fallback))
	if property != null:
		node.set(property.name, ClassDB.class_get_property_default_value(node.get_class(), property.name))
		var operation := {"op": "clear_property", "node": at(node), "property": property.name}
		reload()
		return operation


func sub():
	var node: Node = pick(saved())
	var property = pick(settable(node).filter(func(candidate): return candidate.type == TYPE_OBJECT and SUBS.has(candidate.hint_string)))
	if property != null:
		node.set(property.name, ClassDB.instantiate(SUBS[property.hint_string]))
		var operation := {"op": "set_subresource", "node": at(node), "property": property.name, "type": SUBS[property.hint_string]}
		reload()
		return operation


func join():
	var node: Node = pick(saved())
	var target: Node = pick(saved())
	serial += 1
	var operation := {"op": "connect_signal", "node": at(node), "signal": pick(["ready", "renamed"]), "target": at(target), "method": "on_%d" % serial, "flags": pick([0, 1])}
	var callable := Callable(target, operation.method)
	if rng.randf() < 0.3:
		operation.binds = [{"type": "String", "value": "a]\"b"}, {"type": "bool", "value": true}]
		operation.method = "set_meta"
		if node.is_connected(operation.signal, target.set_meta):
			return null
		callable = target.set_meta.bind("a]\"b", true)
	node.connect(operation.signal, callable, CONNECT_PERSIST | operation.flags)
	return operation


func part():
	var state := state_of(root)
	if state.get_connection_count() == 0:
		return null
	var i := rng.randi() % state.get_connection_count()
	var node := root.get_node(state.get_connection_source(i))
	var target := root.get_node(state.get_connection_target(i))
	node.disconnect(state.get_connection_signal(i), Callable(target, state.get_connection_method(i)))
	return {"op": "disconnect_signal", "node": at(node), "signal": state.get_connection_signal(i), "target": at(target), "method": state.get_connection_method(i)}


func group():
	var node: Node = pick(saved())
	var title: String = pick(NAMES)
	node.add_to_group(title, true)
	return {"op": "add_group", "node": at(node), "group": title}


func ungroup():
	var state := state_of(root)
	var i = pick(range(state.get_node_count()).filter(func(index): return not state.get_node_groups(index).is_empty()))
	if i != null:
		var node := root.get_node(state.get_node_path(i))
		var title: String = pick(state.get_node_groups(i))
		node.remove_from_group(title)
		return {"op": "remove_group", "node": at(node), "group": title}


func editable():
	var node = pick(saved().filter(func(candidate): return candidate != root and candidate.scene_file_path != "" and candidate.owner == root and not inherited(candidate)))
	if node == null:
		return null
	var enabled := not root.is_editable_instance(node)
	for child in node.get_children():
		if not enabled and child.owner != root and child.find_children("*", "", true, false).any(func(below): return below.owner == root):
			return null
	root.set_editable_instance(node, enabled)
	var operation := {"op": "set_editable_children", "node": at(node), "enabled": enabled}
	reload()
	return operation


func script_on():
	var node := own()
	if node == null or node.scene_file_path != "":
		return null
	var attach := node.get_script() == null
	node.set_script(load(blank_script) if attach else null)
	if node.has_meta("_custom_type_script"):
		node.remove_meta("_custom_type_script")
	var operation := {"op": "attach_script", "node": at(node), "script": blank_script} if attach else {"op": "detach_script", "node": at(node)}
	reload()
	return operation
