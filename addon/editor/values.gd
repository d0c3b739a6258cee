@tool
extends "../gen/codec.gd"
## Says what objects mean in one open scene.

const Lines := preload("lines.gd")

var _root: Node
## The sub-resources that an edit has built, by id.
var _built := {}
var _described := {}


func _init(root: Node = null) -> void:
	_root = root


## Makes the sub-resource that its id means from now on.
func build(blueprint: Dictionary) -> void:
	var resource := _new_resource(blueprint["class"])
	if resource:
		resource.resource_scene_unique_id = blueprint["id"]
		assign(resource, blueprint["lines"])
		_built[blueprint["id"]] = resource


## Sets lines of an object that has none yet.
func assign(object: Object, lines: Array) -> void:
	for line: Dictionary in lines:
		var value: Variant = decode(line["value"])
		if value is Array or value is Dictionary:
			Lines.put(object, line["name"], value)
		else:
			object.set(line["name"], value)


func _new_resource(type: String) -> Resource:
	if ClassDB.is_parent_class(type, "Resource") and ClassDB.can_instantiate(type):
		return ClassDB.instantiate(type)
	return fail(Contract.CODE_UNSUPPORTED, "this editor cannot make a %s" % type)


func _decode_object(tag: String, value: Variant) -> Variant:
	match tag:
		"Resource":
			return _load(value)
		"SubResource":
			return _built[value["id"]] if _built.has(value["id"]) else _load("%s::%s" % [_root.scene_file_path, value["id"]])
		"Object":
			var resource := _new_resource(value["class"])
			var properties: Dictionary = value.get("properties", {}) if resource else {}
			for property: String in properties:
				resource.set(property, decode(properties[property]))
			return resource
	return super(tag, value)


func _load(path: String) -> Resource:
	var resource := ResourceLoader.get_cached_ref(path)
	var file := path.get_slice("::", 0)
	if not resource and ResourceLoader.exists(file):
		var whole := load(file)
		resource = whole if file == path else ResourceLoader.get_cached_ref(path)
	return resource if resource else fail(Contract.CODE_NOT_FOUND, "the editor cannot load %s" % path)


func _script_at(path: String) -> Script:
	return _load(path) as Script


func _encode_object(object: Object) -> Dictionary:
	if object is Node and _root and (object == _root or _root.is_ancestor_of(object as Node)):
		return {"type": "Node", "value": str(_root.get_path_to(object as Node))}
	var resource := object as Resource
	if not resource:
		return {"type": "Nil", "value": null}
	if not resource.is_built_in():
		return {"type": "Resource", "value": resource.resource_path}
	var described := {"class": resource.get_class()}
	if resource.resource_scene_unique_id:
		described["id"] = resource.resource_scene_unique_id
	if not _described.has(resource):
		_described[resource] = true
		described["properties"] = _changed_properties(resource)
		_described.erase(resource)
	return {"type": "SubResource", "value": described}


func _changed_properties(resource: Resource) -> Dictionary:
	var properties := {}
	for property in Lines.stored_names(resource):
		var value: Variant = resource.get(property)
		var usual: Variant = ClassDB.class_get_property_default_value(resource.get_class(), property)
		if value != null and not (typeof(value) == typeof(usual) and value == usual):
			properties[property] = encode(value)
	return properties
