@tool
extends RefCounted
## Finds the values that one property stores as given on a bare object, changing nothing else.

const Subject := preload("subject.gd")
const Values := preload("values.gd")

const BIT_HINTS: Array[int] = [
	PROPERTY_HINT_FLAGS, PROPERTY_HINT_LAYERS_2D_RENDER, PROPERTY_HINT_LAYERS_2D_PHYSICS,
	PROPERTY_HINT_LAYERS_2D_NAVIGATION, PROPERTY_HINT_LAYERS_3D_RENDER,
	PROPERTY_HINT_LAYERS_3D_PHYSICS, PROPERTY_HINT_LAYERS_3D_NAVIGATION,
	PROPERTY_HINT_LAYERS_AVOIDANCE,
]
const ORDINARY: Array[float] = [0.0, 0.37, 1.0, 7.3]
const SHORTEST_RUN := 3

var key: StringName
## The values that are stored as given: any, line, mask or intervals, as internal/classdb reads them.
var accepts: Dictionary = {}
## Whether a float is held in 32 bits.
var single := false
## Values to combine with other properties', each as [name, value, its effect alone].
var samples: Array[Array] = []
## The other lines that some value changed.
var touched: Dictionary = {}

var _subject: Subject
var _type: int
var _random := RandomNumberGenerator.new()


func _init(subject: Subject, property: Dictionary, type: int) -> void:
	_subject = subject
	_type = type
	key = property.name
	_random.seed = key.hash()
	var hint: int = property.hint
	var hint_string: String = property.hint_string
	if type == TYPE_BOOL:
		_try_kind("any", [false, true])
	elif type == TYPE_INT and hint == PROPERTY_HINT_ENUM:
		_try_choices(Values.choices(hint_string))
	elif type == TYPE_INT and hint in BIT_HINTS:
		_try_bits(Values.bits(hint_string))
	elif Values.WIDTHS.has(type):
		_try_numbers(Values.ladder(property, type, subject.defaults[key]))
	elif type == TYPE_STRING or type == TYPE_STRING_NAME:
		if _try_kind("line", _typed(Values.LINES + ["Long text. ".repeat(30)])):
			_try_kind("any", _typed(Values.PARAGRAPHS))
	elif type == TYPE_NODE_PATH:
		_try_kind("any", _typed(Values.PATHS))
	elif type == TYPE_OBJECT and hint == PROPERTY_HINT_RESOURCE_TYPE:
		_try_resources(hint_string)
	elif type == TYPE_PACKED_STRING_ARRAY or Values.ELEMENTS.has(type):
		_try_kind("any", Values.packed_arrays(type))


func _typed(values: Array) -> Array:
	return values.map(func(value: Variant) -> Variant: return type_convert(value, _type))


func _try(value: Variant, keep := true) -> bool:
	var effect := _subject.effect([[key, value]])
	for line: StringName in effect:
		if line != key:
			touched[line] = true
	if keep and not Subject.same(value, _subject.defaults[key]):
		samples.append([key, value, effect])
	return effect == _subject.plain_effect(key, value)


func _try_kind(kind: String, values: Array) -> bool:
	var plain := not values.is_empty() and values.filter(_try).size() == values.size()
	if plain:
		accepts = {kind: true}
	return plain


func _try_resources(hint_string: String) -> void:
	var resources := Values.resources(hint_string)
	# Some resources refuse their own kind.
	for base: String in hint_string.split(",", false):
		if ClassDB.class_exists(base) and ClassDB.is_parent_class(_subject.type, base):
			resources = resources + [_subject.create()]
	_try_kind("any", resources)


func _try_choices(choices: Array[int]) -> void:
	choices.sort()
	var intervals: Array[Array] = []
	for choice: int in choices.filter(_try):
		if not intervals.is_empty() and intervals[-1][1] >= choice - 1:
			intervals[-1][1] = choice
		else:
			intervals.append([choice, choice])
	accepts = {"intervals": intervals}


func _try_bits(bits: Array[int]) -> void:
	var object := _subject.create()
	var mask := 0
	for bit: int in bits:
		if _reads_back(object, bit):
			mask |= bit
	Subject.destroy(object)
	if _try_kind("mask", [0, mask, mask & 0x55555555, mask & 0xAAAAAAAA]):
		accepts = {"mask": mask}


# Reading a value back costs a hundredth of saving it, so only a few of the numbers are saved, unless
# one of those shows a side effect.
func _try_numbers(ladder: Array[float]) -> void:
	var object := _subject.create()
	var kept := ladder.filter(
		func(number: float) -> bool: return _reads_back(object, Values.uniform(_type, number))
	)
	var picks := _picks(kept if kept.size() > 1 else ladder)
	if picks.filter(_try_uniform).size() < picks.size():
		kept = kept.filter(_try_uniform.bind(false))
	_sample_beyond(ladder, kept)
	var runs := _runs(ladder, kept)
	var steps: Array[Array] = []
	for run: Array in runs:
		for index: int in run.size() - 1:
			steps.append([run[index], run[index + 1]])
	if steps.is_empty() or _holds_between(object, steps):
		var intervals := runs.map(func(run: Array) -> Array: return [run[0], run[-1]])
		# A lone number says nothing of a tuple that mixes it with others.
		if Values.WIDTHS[_type] == 1 or not steps.is_empty():
			accepts = {"intervals": intervals}
	if _type == TYPE_FLOAT and not steps.is_empty():
		var inside: float = lerp(steps[-1][0], steps[-1][1], 0.123456789)
		object.set(key, inside)
		single = object.get(key) != inside
	Subject.destroy(object)


# A number that is refused alone may be taken beside another property, as a sprite's frame is.
func _sample_beyond(ladder: Array[float], kept: Array) -> void:
	if kept.is_empty():
		return
	for index: int in [ladder.find(kept[0]) - 2, ladder.find(kept[-1]) + 1, ladder.find(kept[-1]) + 3]:
		if index >= 0 and index < ladder.size():
			_try_uniform(ladder[index])


func _try_uniform(number: float, keep := true) -> bool:
	# A scene does not save a float that is nearly its default, which is no fault of the setter.
	var default: Variant = _subject.defaults[key]
	if default is float and is_equal_approx(number, type_convert(default, TYPE_FLOAT)):
		return true
	return _try(Values.uniform(_type, number), keep)


func _reads_back(object: Object, value: Variant) -> bool:
	object.set(key, value)
	return Subject.same(object.get(key), value)


# Both ends, and the nearest to each ordinary number.
func _picks(numbers: Array) -> Array:
	if numbers.is_empty():
		return []
	var picks := {numbers[0]: true, numbers[-1]: true}
	for ordinary: float in ORDINARY:
		picks[numbers[mini(numbers.bsearch(Values.single(ordinary)), numbers.size() - 1)]] = true
	return picks.keys()


# Neighbours on the ladder that were all kept. Too short a run vouches only for its own numbers.
func _runs(ladder: Array[float], kept: Array) -> Array[Array]:
	var runs: Array[Array] = []
	var run := []
	for number: float in ladder + [INF]:
		if number in kept:
			run.append(number)
			continue
		if run.size() >= SHORTEST_RUN:
			runs.append(run)
		else:
			runs.append_array(run.map(func(lone: float) -> Array: return [lone]))
		run = []
	return runs


# Catches a setter that converts units, wants a power of two, or ties one number to another.
func _holds_between(object: Object, steps: Array[Array]) -> bool:
	var width: int = Values.WIDTHS[_type]
	for trial: int in 40:
		var numbers: Array[float] = []
		for index: int in width:
			var step := steps[(trial if index == 0 else _random.randi()) % steps.size()]
			var between: float = lerp(step[0], step[1], _random.randf())
			numbers.append(Values.single(between))
		var value: Variant = Values.assemble(_type, numbers)
		if not _reads_back(object, value) or width > 1 and trial < 2 and not _try(value):
			return false
	return true
