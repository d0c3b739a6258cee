@tool
extends "../gen/codec.gd"
## Builds the objects of one request from their blueprints, and reads them.

const Fonts := preload("fonts.gd")
const Rules := preload("rules.gd")
const StandIns := preload("stand_ins.gd")

var _blueprints: Dictionary
var _fonts: Fonts
## Resources by key. One that is being built is null.
var _resources: Dictionary[String, Resource] = {}
var _keys: Dictionary[Object, String] = {}
## For each object, the values that [method Rules.holds] keeps from it.
var _held: Dictionary[Object, Dictionary] = {}


func _init(resources: Dictionary, fonts: Fonts) -> void:
	_blueprints = resources
	_fonts = fonts


## Makes a bare object, or fails and returns null. The caller frees a node.
func create(type: String) -> Object:
	if not _allows(type):
		return null
	if not ClassDB.can_instantiate(type):
		return fail(Contract.CODE_INVALID_INPUT, "the class %s is abstract" % type)
	return ClassDB.instantiate(type)


## Sets the fields as a load would, and returns their values.
func fill(object: Object, fields: Array) -> Array:
	var values := []
	for field: Dictionary in fields:
		values.append(decode(field["value"]))
		write(object, field["name"], values[-1])
	return values


func write(object: Object, property: String, value: Variant) -> void:
	if not error.is_empty():
		return
	if Rules.refuses(object, property):
		if value != null:
			fail(Contract.CODE_UNSUPPORTED, "%s would have Godot load code or a file" % property)
	elif Rules.holds(object, property):
		var held: Dictionary = _held.get_or_add(object, {})
		held[property] = type_convert(value, typeof(object.get(property)))
	else:
		object.set(property, snapshot(value))
		if Rules.took_pixels(object, property):
			var held: Dictionary = _held.get_or_add(object, {})
			held[property] = value


func read(object: Object, property: String) -> Variant:
	var held: Dictionary = _held.get(object, {})
	return held[property] if held.has(property) else object.get(property)


## Gives the lines that the editor would save for the object, by name and in order.
func lines(object: Object) -> Dictionary:
	var saved := _node_lines(object) if object is Node else _resource_lines(object)
	if not _held.has(object):
		return saved
	var held := _held[object]
	var merged := {}
	for property in object.get_property_list():
		var name: String = property["name"]
		if held.has(name):
			if not _is_default(object, name, held[name]):
				merged[name] = held[name]
		elif saved.has(name):
			merged[name] = saved[name]
	return merged


## Tells whether the object is a resource that the server knows by a key.
func has_key(object: Object) -> bool:
	return _keys.has(object)


## Copies a container, which an object may keep and change.
static func snapshot(value: Variant) -> Variant:
	return value.duplicate(true) if value is Array or value is Dictionary else value


func _decode_object(tag: String, value: Variant) -> Variant:
	if tag != "SubResource":
		return super(tag, value)
	var reference_or_new: Dictionary = value
	if reference_or_new.has("id"):
		return _resource(reference_or_new["id"])
	var resource := _create_resource(reference_or_new["class"])
	var properties: Dictionary = reference_or_new.get("properties", {})
	for property: String in properties:
		write(resource, property, decode(properties[property]))
	return resource


func _encode_object(object: Object) -> Dictionary:
	if object is not Resource:
		return {"type": "Nil"}
	if _keys.has(object):
		return {"type": "SubResource", "value": {"id": _keys[object]}}
	var properties := lines(object)
	for property: String in properties:
		properties[property] = encode(properties[property])
	return {"type": "SubResource", "value": {"class": object.get_class(), "properties": properties}}


func _allows(type: String) -> bool:
	if not ClassDB.class_exists(type):
		fail(Contract.CODE_UNSUPPORTED, "this Godot has no class %s" % type)
	elif not Rules.allows_class(type):
		fail(Contract.CODE_UNSUPPORTED, "a %s is code, or is no node or resource of a game" % type)
	return error.is_empty()


func _allows_resource(type: String) -> bool:
	if _allows(type) and not ClassDB.is_parent_class(type, "Resource"):
		fail(Contract.CODE_INVALID_INPUT, "a %s is no resource" % type)
	return error.is_empty()


func _create_resource(type: String) -> Resource:
	return create(type) if _allows_resource(type) else null


func _resource(key: String) -> Resource:
	if _resources.has(key):
		if not _resources[key]:
			fail(Contract.CODE_INVALID_INPUT, "the resource %s contains itself" % key)
		return _resources[key]
	_resources[key] = null
	var blueprint: Dictionary = _blueprints[key]
	var type: String = blueprint["class"]
	var resource: Resource
	if blueprint.has("font"):
		resource = _font(blueprint["font"])
	elif not blueprint.has("standIn"):
		resource = _create_resource(type)
		fill(resource, blueprint["fields"])
	elif _allows_resource(type):
		resource = StandIns.make(type, _decode_vector2i(blueprint["standIn"]))
	if not resource:
		return fail(Contract.CODE_UNSUPPORTED, "nothing can stand in for a %s" % type)
	_resources[key] = resource
	_keys[resource] = key
	return resource


func _font(key: String) -> FontFile:
	var file := _fonts.file_of(key)
	if file.is_empty():
		return fail(Contract.CODE_NOT_FOUND, "the font %s has not been sent" % key)
	var font := FontFile.new()
	font.data = file
	return font


func _node_lines(node: Node) -> Dictionary:
	var scene := PackedScene.new()
	scene.pack(node)
	var state := scene.get_state()
	var saved := {}
	for i in state.get_node_property_count(0):
		saved[String(state.get_node_property_name(0, i))] = state.get_node_property_value(0, i)
	return saved


## Follows Godot's text saver, which would need a file to write to.
func _resource_lines(resource: Resource) -> Dictionary:
	var saved := {}
	for property in resource.get_property_list():
		var usage: int = property["usage"]
		if not usage & PROPERTY_USAGE_STORAGE:
			continue
		var name: String = property["name"]
		var value: Variant = resource.get(name)
		if value == null:
			if property["type"] == TYPE_OBJECT and not usage & PROPERTY_USAGE_STORE_IF_NULL:
				continue
			# With no renderer, a uniform that was never set has no default to save.
			if resource is ShaderMaterial:
				continue
		if not _is_default(resource, name, value):
			saved[name] = value
	return saved


func _is_default(object: Object, property: String, value: Variant) -> bool:
	var default: Variant = ClassDB.class_get_property_default_value(object.get_class(), property)
	return default != null and typeof(value) == typeof(default) and value == default
