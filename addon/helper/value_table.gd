extends RefCounted
## Numbers the values of a reply, so that none is sent twice and none that the server gave.

const Workshop := preload("workshop.gd")

## The tagged values that the server lacks.
var fresh: Array[Dictionary] = []

var _workshop: Workshop
var _values := []
## For each property, the indexes of the values that it has had.
var _by_property: Dictionary[String, Array] = {}


func _init(workshop: Workshop) -> void:
	_workshop = workshop


## Takes in the values that the server gave for some fields. Call it before any other method.
func add_given(fields: Array, values: Array) -> void:
	for i in values.size():
		_add(fields[i]["name"], values[i])


func index_of(property: String, value: Variant) -> int:
	var indexes: Array = _by_property.get(property, [])
	for i in range(indexes.size() - 1, -1, -1):
		if _same(_values[indexes[i]], value):
			return indexes[i]
	fresh.append(_workshop.encode(value))
	return _add(property, Workshop.snapshot(value))


func lines_of(saved: Dictionary) -> Array[Dictionary]:
	var lines: Array[Dictionary] = []
	for property: String in saved:
		lines.append({"name": property, "value": index_of(property, saved[property])})
	return lines


func _add(property: String, value: Variant) -> int:
	var indexes: Array = _by_property.get_or_add(property, [])
	indexes.append(_values.size())
	_values.append(value)
	return indexes[-1]


func _same(a: Variant, b: Variant) -> bool:
	if typeof(a) != typeof(b) or a != b:
		return false
	match typeof(a):
		TYPE_OBJECT:
			# One with no key is sent by its content, which may have changed.
			return _workshop.has_key(a)
		TYPE_ARRAY, TYPE_DICTIONARY:
			return a.is_same_typed(b)
	return true
