@tool
extends RefCounted
## The values that a property is probed with.

## Round numbers alternate with odd ones, so that a setter that snaps accepts no three in a row.
const FLOATS: Array[float] = [
	1e-7, 0.001, 0.0137, 0.1, 0.37, 0.5, 0.937, 1.0, 1.37, 2.0, 7.3, 16.0, 43.7, 90.0, 137.7, 360.0,
	1000.37, 16384.0, 65536.5, 1e7, 1e9,
]
const INTS: Array[int] = [
	1, 2, 3, 5, 8, 16, 23, 32, 37, 64, 101, 128, 255, 256, 1001, 4096, 4099, 65535, 1000003, 100000000,
]
## An int with one of these in its name may make Godot allocate or loop that many times.
const COSTLY: Dictionary = {
	"count": 8, "columns": 64, "chain": 8, "subdiv": 37, "segments": 64, "rings": 64, "sections": 64, "steps": 128,
	"amount": 1001, "size": 4096, "width": 4096, "height": 4096, "depth": 256, "length": 4096,
	"resolution": 4096, "frames": 256, "samples": 256, "polyphony": 128, "passes": 4, "sides": 64,
}
## How many numbers each tuple has.
const WIDTHS: Dictionary = {
	TYPE_INT: 1, TYPE_FLOAT: 1, TYPE_VECTOR2: 2, TYPE_VECTOR2I: 2, TYPE_VECTOR3: 3, TYPE_VECTOR3I: 3,
	TYPE_VECTOR4: 4, TYPE_VECTOR4I: 4, TYPE_RECT2: 4, TYPE_RECT2I: 4, TYPE_QUATERNION: 4,
	TYPE_PLANE: 4, TYPE_COLOR: 4, TYPE_AABB: 6, TYPE_TRANSFORM2D: 6, TYPE_BASIS: 9,
	TYPE_TRANSFORM3D: 12,
}
const WHOLE: Array[int] = [TYPE_INT, TYPE_VECTOR2I, TYPE_VECTOR3I, TYPE_VECTOR4I, TYPE_RECT2I]
## The element type of each packed array.
const ELEMENTS: Dictionary = {
	TYPE_PACKED_INT32_ARRAY: TYPE_INT, TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2, TYPE_PACKED_VECTOR3_ARRAY: TYPE_VECTOR3,
	TYPE_PACKED_COLOR_ARRAY: TYPE_COLOR,
}
const LINES: Array[String] = ["", "Probe", " a B/c:d.é 日本 \"%@\\ [b]1,2;*[/b] ", "res://a/../b//c"]
const PARAGRAPHS: Array[String] = ["one\ntwo\r\n\tthree\n"]
const PATHS: Array[String] = ["", ".", "../A/B", "/root/A", "%A", "A:position:x"]
## Tried before a class's other descendants, since they have a size, a surface or a length.
const TYPICAL: Array[String] = [
	"PlaceholderTexture2D", "BoxMesh", "StyleBoxFlat", "SystemFont", "StandardMaterial3D",
	"CanvasItemMaterial", "ShaderMaterial", "AudioStreamWAV",
]

static var _resources: Dictionary = {}


## A number as it survives a 32-bit float.
static func single(number: float) -> float:
	return PackedFloat32Array([number])[0]


## Ascending numbers to try, from one extreme to the other.
static func ladder(property: Dictionary, type: int, default: Variant) -> Array[float]:
	var hint_string: String = property.hint_string
	var bounds: Array[float] = []
	if property.hint == PROPERTY_HINT_RANGE:
		bounds.assign(Array(hint_string.split_floats(",")).slice(0, 2))
	var numbers: Array[float] = [0.0]
	numbers.append_array(bounds)
	if default is float or default is int:
		numbers.append(type_convert(default, TYPE_FLOAT))
	for number: float in Array(INTS) if type in WHOLE else Array(FLOATS):
		numbers.append(number)
		numbers.append(-number)
	var distinct := {}
	var limits := _safe_limits(property, bounds)
	for number: float in numbers:
		if type not in WHOLE:
			distinct[single(number)] = true
		elif number >= limits[0] and number <= limits[1]:
			distinct[floorf(number)] = true
	numbers.assign(distinct.keys().filter(is_finite))
	numbers.sort()
	return numbers


## The value of a type that is made of these numbers.
static func assemble(type: int, n: Array[float]) -> Variant:
	match type:
		TYPE_INT, TYPE_FLOAT:
			return type_convert(n[0], type)
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return type_convert(Vector2(n[0], n[1]), type)
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return type_convert(Vector3(n[0], n[1], n[2]), type)
		TYPE_VECTOR4, TYPE_VECTOR4I:
			return type_convert(Vector4(n[0], n[1], n[2], n[3]), type)
		TYPE_RECT2, TYPE_RECT2I:
			return type_convert(Rect2(n[0], n[1], n[2], n[3]), type)
		TYPE_QUATERNION:
			return Quaternion(n[0], n[1], n[2], n[3])
		TYPE_PLANE:
			return Plane(n[0], n[1], n[2], n[3])
		TYPE_COLOR:
			return Color(n[0], n[1], n[2], n[3])
		TYPE_TRANSFORM2D:
			return Transform2D(Vector2(n[0], n[1]), Vector2(n[2], n[3]), Vector2(n[4], n[5]))
	var x := Vector3(n[0], n[1], n[2])
	var y := Vector3(n[3], n[4], n[5])
	if type == TYPE_AABB:
		return AABB(x, y)
	var basis := Basis(x, y, Vector3(n[6], n[7], n[8]))
	if type == TYPE_BASIS:
		return basis
	return Transform3D(basis, Vector3(n[9], n[10], n[11]))


## The value of a type that is made of one number throughout.
static func uniform(type: int, number: float) -> Variant:
	var numbers: Array[float] = []
	numbers.resize(12)
	numbers.fill(number)
	return assemble(type, numbers)


## The numbers of an enum hint, such as "A,B:4,C".
static func choices(hint_string: String) -> Array[int]:
	var numbers: Array[int] = []
	var next := 0
	for option: String in hint_string.split(",", false):
		if option.contains(":"):
			next = option.get_slice(":", 1).to_int()
		numbers.append(next)
		next += 1
	return numbers


## The bits of a flags hint, or of a layer mask, which has no hint string.
static func bits(hint_string: String) -> Array[int]:
	var numbers: Array[int] = []
	var options := hint_string.split(",")
	for index: int in 32 if hint_string.is_empty() else options.size():
		var explicit := index < options.size() and options[index].contains(":")
		numbers.append(options[index].get_slice(":", 1).to_int() if explicit else 1 << index)
	return numbers


## Packed arrays of several lengths, unsorted, with repeats and with numbers of both signs.
static func packed_arrays(type: int) -> Array:
	const NUMBERS: Array[float] = [
		7.25, -3.5, 0.0, 120.125, 0.375, 1.0, -44.0, 2.0, 15.5, 0.0, 9.0, -0.0625, 33.0
	]
	var arrays := []
	for length: int in [0, 1, 2, 3, 4, 7, 40]:
		var items := []
		for index: int in length:
			if type == TYPE_PACKED_STRING_ARRAY:
				items.append(LINES[(index + 2) % LINES.size()])
				continue
			var element: int = ELEMENTS[type]
			var start := index * 3 % 10
			items.append(assemble(element, NUMBERS.slice(start)))
		arrays.append(type_convert(items, type))
	return arrays


## A few resources of the classes that a hint accepts.
static func resources(hint_string: String) -> Array:
	if not _resources.has(hint_string):
		var found := []
		for base: String in hint_string.split(",", false):
			for type: String in _concrete(base.strip_edges()):
				found.append(_filled(type))
		_resources[hint_string] = found
	return _resources[hint_string]


static func _concrete(base: String) -> Array[String]:
	if not ClassDB.class_exists(base):
		return []
	var family := ClassDB.get_inheriters_from_class(base)
	family.sort()
	var found: Array[String] = []
	for type: String in TYPICAL + [base] + Array(family):
		if found.size() < 2 and type not in found and ClassDB.is_parent_class(type, base):
			if ClassDB.can_instantiate(type) and is_concrete(type):
				found.append(type)
	return found


## False for a class that is only there to be extended. Godot keeps no defaults for those.
static func is_concrete(type: String) -> bool:
	var common := &"process_mode" if ClassDB.is_parent_class(type, "Node") else &"resource_name"
	return ClassDB.class_get_property_default_value(type, common) != null


# An empty resource would hide what its content does to the object that takes it.
static func _filled(type: String) -> Object:
	var resource: Object = ClassDB.instantiate(type)
	match type:
		"PlaceholderTexture2D":
			resource.set(&"size", Vector2(48, 24))
		"SpriteFrames":
			resource.call(&"rename_animation", &"default", &"walk")
		"Shader":
			resource.set(&"code", "shader_type canvas_item;\nuniform float amount = 0.5;\n")
	return resource


static func _safe_limits(property: Dictionary, bounds: Array[float]) -> Array[float]:
	var limits: Array[float] = [-INF, INF]
	var key: String = property.name
	var hint_string: String = property.hint_string
	if not key.begins_with("theme_override_"):
		for word: String in COSTLY:
			if key.contains(word):
				limits = [0.0, minf(limits[1], type_convert(COSTLY[word], TYPE_FLOAT))]
	if bounds.size() == 2 and not hint_string.contains("or_less"):
		limits[0] = bounds[0]
	if bounds.size() == 2 and not hint_string.contains("or_greater"):
		# A range of one number is one that another property widens.
		limits[1] = minf(limits[1], bounds[1] if bounds[1] > bounds[0] else bounds[0] + 8.0)
	return limits
