extends RefCounted
## Puts a node under its ancestors, and sets its properties as the inspector would.
##
## Only a Control or a path follower ever enters the tree, and only for its geometry. Ancestors that
## could play, collide or open a window are replaced by plain nodes in the same place.

const Workshop := preload("workshop.gd")

const _LAYOUT_POSITION := 0
const _LAYOUT_ANCHORS := 1

const _CONTROL_GEOMETRY: Array[String] = [
	"position", "size", "global_position", "anchors_preset", "layout_mode",
]
## Classes whose global transform has no scale.
const _UNSCALED: Array[String] = [
	"AudioStreamPlayer3D", "Camera3D", "Light3D", "ReflectionProbe", "VoxelGI",
]
## Ancestors that are built whole, since their content gives a child its rectangle or its path.
const _WHOLE: Array[String] = [
	"Control", "Sprite2D", "AnimatedSprite2D", "PointLight2D", "TouchScreenButton",
	"BackBufferCopy", "Path2D", "Path3D",
]
## The plain classes that replace the others, and the properties that place them.
const _PLACEMENT := {
	"Node2D": ["position", "rotation", "scale", "skew", "top_level"],
	"Node3D": ["transform", "rotation_order", "top_level"],
	"Node": [],
}

var _workshop: Workshop
var _viewport: SubViewport
var _node: Node
## The ancestors that were built, from the top down.
var _chain: Array[Node] = []
## Where the next node of the chain goes among the last one's other children.
var _place := 0
## Takes the place of the node in the tree, to work out global transforms.
var _double: Node


func _init(workshop: Workshop, viewport: SubViewport) -> void:
	_workshop = workshop
	_viewport = viewport


## Surrounds the node with as little as the properties in question need.
func place(node: Node, subject: Dictionary, properties: PackedStringArray) -> void:
	_node = node
	var ancestors: Array = subject["ancestors"]
	if _needs_tree(properties):
		_build_chain(ancestors, subject["viewport"])
		_add_children(node, subject["object"])
		_extend_chain(node)
		_viewport.add_child(_chain[0])
		_sort_containers()
	elif node is Control:
		# What a Control saves depends on the kind of its parent.
		_chain.append(_plain_parent(ancestors[-1]["class"] if ancestors else "Node"))
		_chain[0].add_child(node)
	elif Array(properties).any(_is_global):
		_build_chain(ancestors, subject["viewport"])
		_double = _plain_node(node.get_class())
		_chain[-1].add_child(_double)
		_viewport.add_child(_chain[0])
		_sort_containers()


func write(object: Object, property: String, value: Variant) -> void:
	if _double and _is_global(property):
		_copy_placement(_node, _double)
		_double.set(property, value)
		_copy_placement(_double, _node)
	elif object is Control and _node.is_inside_tree():
		_write_control(object, property, value)
		_sort_containers()
	else:
		_workshop.write(object, property, value)


func read(object: Object, property: String) -> Variant:
	if _double and _is_global(property):
		_copy_placement(_node, _double)
		return _double.get(property)
	return _workshop.read(object, property)


## Frees the ancestors, and the node if it is under them.
func clear() -> void:
	if _chain:
		_chain[0].free()


func _needs_tree(properties: PackedStringArray) -> bool:
	if _node is Control:
		return _CONTROL_GEOMETRY.any(properties.has)
	return _node is PathFollow2D or _node is PathFollow3D


func _is_global(property: String) -> bool:
	# In the editor a Node3D stays where it is when it becomes top level.
	var changes_space := property == "top_level" and _node is Node3D
	return changes_space or property.begins_with("global_") and _has_plainly(property)


func _has_plainly(property: String) -> bool:
	return not ClassDB.class_get_property_getter(_plain_class(_node.get_class()), property).is_empty()


func _write_control(control: Control, property: String, value: Variant) -> void:
	if property == "size" and value is Vector2:
		# The property's own setter warns of a _ready that the editor is long past.
		control.set_size(value)
		return
	if property == "anchors_preset" and value is int and control.get("layout_mode") == _LAYOUT_POSITION:
		# Godot ignores a preset in this mode, where the inspector offers none.
		if value != Control.PRESET_TOP_LEFT:
			control.set("layout_mode", _LAYOUT_ANCHORS)
	_workshop.write(control, property, value)


## Containers lay their children out at the end of a frame, which these never see.
func _sort_containers() -> void:
	for container in _chain[0].find_children("*", "Container", true, false):
		container.notification(Container.NOTIFICATION_SORT_CHILDREN)


func _build_chain(ancestors: Array, window: Array) -> void:
	var size := Vector2i(window[0], window[1])
	var first := 0
	for i in ancestors.size():
		if _descends(ancestors[i]["class"], "Viewport"):
			size = _size_of_viewport(ancestors[i])
			first = i + 1
	_viewport.size = size
	_chain.append(Node.new())
	for blueprint: Dictionary in ancestors.slice(first):
		var ancestor := _build_ancestor(blueprint)
		_extend_chain(ancestor)
		_chain.append(ancestor)
		_place = blueprint.get("place", 0)


func _extend_chain(node: Node) -> void:
	_chain[-1].add_child(node)
	_chain[-1].move_child(node, _place)


func _add_children(parent: Node, blueprint: Dictionary) -> void:
	for child: Dictionary in blueprint.get("children", []):
		parent.add_child(_build_ancestor(child))


func _build_ancestor(blueprint: Dictionary) -> Node:
	var type: String = blueprint["class"]
	var fields: Array = blueprint["fields"]
	var whole := _WHOLE.any(func(base: String) -> bool: return _descends(type, base))
	var ancestor: Node
	if whole and ClassDB.can_instantiate(type) and Workshop.Rules.allows_class(type):
		ancestor = ClassDB.instantiate(type)
	else:
		ancestor = _plain_node(type)
		type = ancestor.get_class()
		fields = fields.filter(func(field: Dictionary) -> bool: return field["name"] in _PLACEMENT[type])
	_workshop.fill(ancestor, fields)
	_add_children(ancestor, blueprint)
	return ancestor


func _size_of_viewport(blueprint: Dictionary) -> Vector2i:
	var type := "Window" if _descends(blueprint["class"], "Window") else "SubViewport"
	var size: Vector2i = ClassDB.class_get_property_default_value(type, "size")
	for field: Dictionary in blueprint["fields"]:
		if field["name"] in ["size", "size_2d_override"]:
			var value: Variant = _workshop.decode(field["value"])
			if value is Vector2i and value:
				size = value
	return size


func _plain_parent(type: String) -> Node:
	if _descends(type, "Container"):
		return Container.new()
	return Control.new() if _descends(type, "Control") else Node.new()


func _plain_node(type: String) -> Node:
	var node: Node = ClassDB.instantiate(_plain_class(type))
	if _UNSCALED.any(func(base: String) -> bool: return _descends(type, base)):
		(node as Node3D).set_disable_scale(true)
	return node


func _plain_class(type: String) -> String:
	for base: String in _PLACEMENT:
		if _descends(type, base):
			return base
	return "Node"


func _descends(type: String, base: String) -> bool:
	return ClassDB.class_exists(type) and ClassDB.is_parent_class(type, base)


func _copy_placement(from: Node, to: Node) -> void:
	# Backwards, since a change of top_level in the tree moves a Node3D.
	var properties: Array = _PLACEMENT[_double.get_class()]
	for i in range(properties.size() - 1, -1, -1):
		if to.get(properties[i]) != from.get(properties[i]):
			to.set(properties[i], from.get(properties[i]))
