@tool
extends "../gen/codec.gd"
## The running game as the server addresses it: nodes by path, values by path and property.

## Longer text is summarized, as a container with too many items is.
const _LONGEST_TEXT := 8000

var tree: SceneTree

var _room := 0
## Lets [method Object.get_indexed] look into a built-in value, which it does without an error.
var _held: Variant


func _init(of: SceneTree) -> void:
	tree = of


## Takes an engine class or a class_name.
static func is_a(object: Object, name: String) -> bool:
	var script: Script = object.get_script()
	while script and script.get_global_name() != name:
		script = script.get_base_script()
	return script != null or object.is_class(name)


func take_error() -> Dictionary:
	var taken := {"code": error_code, "message": error}
	error = ""
	return taken


func viewport_size() -> Array:
	return _encode_vector2(tree.root.get_visible_rect().size)


## A number of a request, which may have come as its bits.
func number(given: Variant) -> float:
	return _decode_float(given)


func scene() -> Node:
	return tree.current_scene if tree.current_scene else tree.root


## Looks below the current scene and then below the root, where the autoloads are.
func find(path: String) -> Node:
	var node := scene().get_node_or_null(path if path else ".")
	return node if node else tree.root.get_node_or_null(path)


## Gives nothing for "." between two scenes, when the window only stands in for the next one's root.
func find_settled(path: String) -> Node:
	return find(path) if tree.current_scene or path not in ["", "."] else null


func require(path: String) -> Node:
	var node := find(path)
	if node:
		return node
	var paths: Array = tree.root.find_children("*", "", true, false).map(path_of)
	return fail(Contract.CODE_NOT_FOUND, "the game has no node %s%s" % [path, hint(path, paths)])


func path_of(node: Node) -> String:
	if node == scene() or scene().is_ancestor_of(node):
		return scene().get_path_to(node)
	return node.get_path()


## Names the candidates that are most like a name.
func hint(name: String, candidates: Array) -> String:
	var scored := []
	for candidate: String in candidates:
		var score := candidate.get_file().to_lower().similarity(name.get_file().to_lower())
		if score >= 0.4:
			scored.append([-score, candidate])
	scored.sort()
	var nearest := scored.slice(0, 3).map(func(pair: Array) -> String: return pair[1])
	return " (did you mean %s?)" % " or ".join(nearest) if nearest else ""


## Reads an address such as Player:position:x.
func read(address: String) -> Variant:
	var node := require(address.get_slice(":", 0))
	return read_from(node, address.split(":").slice(1)) if node else null


## Fails only for a mistake: the node of an address may come later, and an object in it too.
func check(address: String) -> void:
	var node := find_settled(address.get_slice(":", 0))
	if node:
		_member(node, address.get_slice(":", 1))


func read_from(value: Variant, names: PackedStringArray) -> Variant:
	for name in names:
		value = _member(value, name)
		if error:
			return null
	return value


## Encodes a value of any size or shape, or fails.
func tag(value: Variant) -> Dictionary:
	_room = Contract.MAX_LIVE_VALUE_ITEMS
	return encode(value)


## Puts a value into [param values], or why there is none into [param unread].
func keep(key: String, value: Variant, values: Dictionary, unread: Dictionary) -> void:
	var tagged := tag(value)
	if error:
		unread[key] = take_error()["message"]
	else:
		values[key] = tagged


func encode(value: Variant) -> Dictionary:
	var type := typeof(value)
	_room -= 1 + (len(value) if type >= TYPE_PACKED_BYTE_ARRAY else 0)
	# A container is judged by its length first, or each of its items would be visited in vain.
	var items: int = len(value) if type == TYPE_ARRAY or type == TYPE_DICTIONARY else 0
	if _room < items or (type == TYPE_STRING and len(value) > _LONGEST_TEXT):
		fail(Contract.CODE_UNSUPPORTED, "the value is too large to show (add :size, an index or a key to its name)")
		return {}
	return super(value)


func _member(value: Variant, name: String) -> Variant:
	var type := typeof(value)
	if type == TYPE_OBJECT and is_instance_valid(value):
		return _property(value, name)
	if type == TYPE_NIL or type == TYPE_OBJECT:
		return fail(Contract.CODE_NOT_FOUND, "there is nothing to read %s from" % name)
	if type == TYPE_DICTIONARY:
		for key: Variant in [name, name.to_int()] if name.is_valid_int() else [name]:
			if key in value:
				return value[key]
	elif type >= TYPE_ARRAY and name.is_valid_int() and -len(value) <= name.to_int() and name.to_int() < len(value):
		return value[name.to_int()]
	if name == "size" and (type >= TYPE_DICTIONARY or type == TYPE_STRING):
		return len(value)
	_held = value
	var part: Variant = get_indexed("_held:" + name) if name else null
	_held = null
	if part == null or part is Callable:
		return fail(Contract.CODE_NOT_FOUND, "this %s has no %s" % [type_string(type), name])
	return part


func _property(object: Object, name: String) -> Variant:
	if name in object and not object.has_method(name) and not object.has_signal(name):
		return object.get(name)
	var names := []
	for property in object.get_property_list():
		if not property["usage"] & (PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
			names.append(property["name"])
	var node := object as Node
	var owner := path_of(node) if node and node.is_inside_tree() else "this " + object.get_class()
	return fail(Contract.CODE_NOT_FOUND, "%s has no property %s%s" % [owner, name, hint(name, names)])


func _encode_object(object: Object) -> Dictionary:
	var node := object as Node
	if node and node.is_inside_tree():
		return {"type": "Node", "value": path_of(node)}
	var resource := object as Resource
	if resource and not resource.is_built_in():
		return {"type": "Resource", "value": resource.resource_path}
	return {"type": "Object", "value": {"class": object.get_class()}}


# No object is made from a request, since a script could be: no tool evaluates code.
func _decode_object(type: String, value: Variant) -> Variant:
	if type == "Node":
		return require(value)
	if type != "Resource":
		return super(type, value)
	if not ResourceLoader.exists(value):
		return fail(Contract.CODE_NOT_FOUND, "the game cannot load %s" % value)
	return load(value)


func _script_at(path: String) -> Script:
	return _decode_object("Resource", path) as Script
