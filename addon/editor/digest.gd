@tool
extends RefCounted
## What a scene would be saved as, with the ids and the orders that mean nothing left out.

const Lines := preload("lines.gd")

## The parts that are no node.
const LINKS := "its connections or editable instances"
const ORDER := "the order of its nodes"

const _DRIFT := 0.001
const _POSE_TRACKS: Array[int] = [Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D, Animation.TYPE_SCALE_3D, Animation.TYPE_BLEND_SHAPE]
const _STORED_AS := {
	"position": "transform", "rotation": "transform", "scale": "transform", "quaternion": "transform",
	"rotation_degrees": "rotation", "frame_coords": "frame",
}

static var _poses: Dictionary[String, Transform3D] = {}
## The text of each node of the last digest, by what it was made from. Most are the same the next time.
static var _last_texts := {}

var state: SceneState
## A text for each node by its path, in the tree's order, and one for what ties them.
var parts := {}

var _resources := {}


## Gives null for a scene that cannot be packed.
static func of_scene(root: Node) -> RefCounted:
	var packed := PackedScene.new()
	return of_packed(root, packed) if packed.pack(root) == OK else null


static func of_packed(root: Node, packed: PackedScene) -> RefCounted:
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
	return names if names or parts.keys() == other.keys() else PackedStringArray([ORDER])


## var_to_str sorts the keys of a dictionary.
func _read(root: Node, packed: PackedScene) -> void:
	state = packed.get_state()
	var animated := _animated(root)
	var texts := {}
	for i in state.get_node_count():
		var path := path_in(state, i)
		var moving: Dictionary = animated.get(path, {}) if animated else animated
		var values := {}
		for j in state.get_node_property_count(i):
			var property := state.get_node_property_name(i, j)
			if not (moving and moving.has(property.get_slice("/", 0))):
				var value: Variant = state.get_node_property_value(i, j)
				values[property] = value if typeof(value) < TYPE_OBJECT else _plain(value)
		var type := state.get_node_type(i)
		if type == &"PhysicalBone3D":
			_steady(root.scene_file_path + "::" + path, values)
		var groups := state.get_node_groups(i)
		groups.sort()
		var source := state.get_node_instance(i)
		var origin := source.resource_path if source else type + state.get_node_instance_placeholder(i)
		if origin or values or groups:
			var facts := [path if i > 0 else str(root.name), origin, state.get_node_index(i), groups, values]
			var text: String = _last_texts.get(facts, "")
			parts[path] = text if text else var_to_str(facts)
			texts[facts] = parts[path]
	_last_texts = texts
	var links := PackedStringArray(packed.get(&"_bundled")["editable_instances"])
	for i in state.get_connection_count():
		links.append(var_to_str([
			state.get_connection_source(i), state.get_connection_signal(i), state.get_connection_target(i),
			state.get_connection_method(i), state.get_connection_flags(i), state.get_connection_unbinds(i),
			_plain(state.get_connection_binds(i)),
		]))
	links.sort()
	parts[LINKS] = "\n".join(links)


## A physical bone follows its skeleton on each frame, and its transforms drift. One that is still
## close to what it was counts as that.
static func _steady(bone: String, values: Dictionary) -> void:
	for property: StringName in values:
		if values[property] is Transform3D:
			var now: Transform3D = values[property]
			var was: Transform3D = _poses.get(bone + ":" + property, now)
			var moves := [now.basis.x - was.basis.x, now.basis.y - was.basis.y, now.basis.z - was.basis.z, now.origin - was.origin]
			values[property] = now if moves.any(func(move: Vector3) -> bool: return move.length() > _DRIFT) else was
			_poses[bone + ":" + property] = values[property]


## An active AnimationTree plays in the editor, so what it moves is never the same twice. Gives the set of
## those properties for each node's path.
static func _animated(root: Node) -> Dictionary:
	var animated := {}
	for tree: AnimationTree in root.find_children("*", "AnimationTree", true, true):
		var base := tree.get_node_or_null(tree.root_node) if tree.active else null
		var tracks := {}
		for clip in tree.get_animation_list() if base else PackedStringArray():
			var animation := tree.get_animation(clip)
			for i in animation.get_track_count():
				tracks[animation.track_get_path(i)] = animation.track_get_type(i)
		for track: NodePath in tracks:
			var node := base.get_node_or_null(NodePath(track.get_concatenated_names()))
			if node:
				var property := str(track.get_subname(0)) if track.get_subname_count() > 0 else ""
				var moved: Array = ["bones", "blend_shapes", "transform"] if tracks[track] in _POSE_TRACKS else []
				for stored: String in moved + [property.get_slice("/", 0), _STORED_AS.get(property, "")]:
					animated.get_or_add(str(root.get_path_to(node)), {})[stored] = true
	return animated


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
		_resources[resource] = var_to_str([resource.get_class(), values]).sha256_text()
	return _resources[resource]
