@tool
extends RefCounted
## Runs experiments on bare objects of one class, and tells what Godot would save of them.

## Stands for a line that an untouched object saves and this one does not.
const UNSAVED := &"<unsaved>"

var type: String
## What get_property_list gives for an untouched object, by name.
var listed: Dictionary = {}
## The values that the saver compares against, by name.
var defaults: Dictionary = {}
## The lines that an untouched object saves.
var baseline: Dictionary = {}
## The names whose value differs from one untouched object to the next, such as a random seed.
var volatile: Dictionary = {}
## Every name that was saved in some experiment.
var ever_saved: Dictionary = {}

var _scene := PackedScene.new()


func _init(class_to_try: String) -> void:
	type = class_to_try
	var first := create()
	var second := create()
	for property: Dictionary in first.get_property_list():
		if not is_property(property):
			continue
		var key: StringName = property.name
		listed[key] = property
		defaults[key] = ClassDB.class_get_property_default_value(type, key)
		if is_stored(property) and not same(first.get(key), second.get(key)):
			volatile[key] = true
	destroy(first)
	destroy(second)
	# Not one of those two, since reading a property can change an object.
	baseline = lines_of(create())


static func is_property(property: Dictionary) -> bool:
	const HEADING := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
	var usage: int = property.usage
	var counts_an_array: bool = usage & PROPERTY_USAGE_ARRAY and property.type == TYPE_NIL
	return not usage & HEADING and not counts_an_array


static func is_stored(property: Dictionary) -> bool:
	return property.usage & PROPERTY_USAGE_STORAGE != 0


static func same(a: Variant, b: Variant) -> bool:
	return typeof(a) == typeof(b) and a == b


static func destroy(object: Object) -> void:
	if object is Node:
		object.free()


func create() -> Object:
	return ClassDB.instantiate(type)


## Sets each [name, value] in turn on a new object, and returns the saved lines that this changed.
func effect(settings: Array) -> Dictionary:
	var object := create()
	for setting: Array in settings:
		var key: StringName = setting[0]
		object.set(key, setting[1])
	var lines := lines_of(object)
	ever_saved.merge(lines)
	for key: StringName in baseline:
		if not lines.has(key):
			lines[key] = UNSAVED
		elif same(lines[key], baseline[key]):
			lines.erase(key)
	return lines


## The effect of a setting that is stored as given.
func plain_effect(key: StringName, value: Variant) -> Dictionary:
	return {} if same(value, defaults[key]) else {key: value}


## The lines that Godot would save of a loaded object, which this frees.
func lines_of(object: Object) -> Dictionary:
	if object is not Node:
		return saved(object)
	# A control works out its layout mode when it gets a parent, after its properties are set.
	var parent := Node.new()
	parent.add_child(object as Node)
	var lines := saved(object)
	parent.free()
	return lines


## The lines that Godot would save, in their order.
func saved(object: Object) -> Dictionary:
	var lines := _packed(object as Node) if object is Node else _written(object)
	for key: StringName in volatile:
		lines.erase(key)
	return lines


func _packed(node: Node) -> Dictionary:
	var lines := {}
	_scene.pack(node)
	var state := _scene.get_state()
	for index: int in state.get_node_property_count(0):
		lines[state.get_node_property_name(0, index)] = state.get_node_property_value(0, index)
	return lines


# The rules of the text saver, which cannot be run without writing a file.
func _written(resource: Object) -> Dictionary:
	var lines := {}
	for property: Dictionary in resource.get_property_list():
		var usage: int = property.usage
		if not usage & PROPERTY_USAGE_STORAGE:
			continue
		var key: StringName = property.name
		var value: Variant = resource.get(key)
		if property.type == TYPE_OBJECT:
			if value or usage & PROPERTY_USAGE_STORE_IF_NULL:
				lines[key] = value
		elif value == null or not same(value, defaults.get(key)):
			lines[key] = value
	return lines
