extends RefCounted
## A comparison of a property, a signal's emission, or a node's presence.

const Contract := preload("../gen/contract.gd")
const ProbeWorld := preload("world.gd")

const _FAMILIES := {"int": "float", "StringName": "String", "NodePath": "String"}

var _world: ProbeWorld
var _spec: Dictionary
var _path: String
var _absent: bool
var _source: Node
var _emissions := 0


func _init(world: ProbeWorld, spec: Dictionary) -> void:
	_world = world
	_spec = spec
	_path = str(spec.get("property", spec.get("signal", spec.get("node")))).get_slice(":", 0)
	_absent = spec.get("absent", false)
	if spec.has("property"):
		world.check(spec["property"])
	elif spec.has("signal") and world.find_settled(_path):
		var names := world.find(_path).get_signal_list().map(func(entry: Dictionary) -> String: return entry["name"])
		if _signal_name() not in names:
			world.fail(Contract.CODE_NOT_FOUND, "%s has no signal %s%s" % [_path, _signal_name(), world.hint(_signal_name(), names)])
		seek_signal()


## Fails if a wait would end at once because of a misspelt name, or never because of a wrong type.
func check_awaitable() -> void:
	if _absent:
		_world.require(_path)
	if _world.error or not _spec.has("property") or _spec.get("op") == "contains":
		return
	var actual: String = finding().get("actual", {}).get("type", "Nil")
	var expected: String = _spec["value"]["type"]
	if "Nil" not in [actual, expected] and _FAMILIES.get(actual, actual) != _FAMILIES.get(expected, expected):
		_world.fail(Contract.CODE_INVALID_INPUT, "%s is of type %s, not %s" % [_spec["property"], actual, expected])


## Whether the signal's node has yet to be found.
func seeks_signal() -> bool:
	return _spec.has("signal") and not is_instance_valid(_source)


func seek_signal() -> void:
	var node := _world.find(_path) if seeks_signal() else null
	if node and node.has_signal(_signal_name()):
		_source = node
		node.connect(_signal_name(), _count)


func holds() -> bool:
	seek_signal()
	if _spec.has("property") and not _world.find(_path):
		return false
	return _test()["met"]


func finding() -> Dictionary:
	var found := _test()
	var never_found := _spec.has("signal") and typeof(_source) == TYPE_NIL
	if never_found or (_spec.has("node") and not _absent and not found["met"]):
		if _world.require(_path):
			_world.fail(Contract.CODE_NOT_FOUND, "%s has no signal %s" % [_path, _signal_name()])
		return {"met": false, "unread": _world.take_error()["message"]}
	return found


func _test() -> Dictionary:
	if _spec.has("signal"):
		return {"met": (_emissions > 0) != _absent, "actual": _world.tag(_emissions)}
	if _spec.has("node"):
		var present := _world.find(_path) != null
		return {"met": present != _absent, "actual": _world.tag(present)}
	var actual := _world.tag(_world.read(_spec["property"]))
	if _world.error:
		return {"met": false, "unread": _world.take_error()["message"]}
	return {"met": _compare(actual, _spec.get("op", "=="), _spec["value"]), "actual": actual}


func _compare(actual: Dictionary, op: String, expected: Dictionary) -> bool:
	if op == "==" or op == "!=":
		return _alike(actual, expected) == (op == "==")
	if op == "contains":
		return _contains(actual, expected)
	if _FAMILIES.get(actual["type"], actual["type"]) != "float":
		return false
	var left := _number(actual["value"])
	var right := _number(expected["value"])
	return {"<": left < right, "<=": left <= right, ">": left > right, ">=": left >= right}[op]


func _contains(whole: Dictionary, part: Dictionary) -> bool:
	var items: Variant = whole.get("value")
	if items is String:
		return part.get("value") is String and str(items).contains(part["value"])
	for item: Variant in items if items is Array else []:
		if _alike(item.get("key", item), part) if item is Dictionary else _alike(item, part.get("value")):
			return true
	return false


## Compares in the tagged form, which needs no object to exist and reaches every number.
func _alike(actual: Variant, expected: Variant) -> bool:
	if actual is int and expected is float and expected == floorf(expected) and not _spec.has("tolerance"):
		return actual == int(expected)
	if (actual is float or actual is int) and (expected is float or str(expected).begins_with("0x")):
		var gap := absf(actual - _number(expected))
		return gap <= _world.number(_spec["tolerance"]) if _spec.has("tolerance") else gap <= maxf(1e-6, absf(actual) * 1e-6)
	if typeof(actual) != typeof(expected):
		return false
	if actual is Array:
		return len(actual) == len(expected) and range(len(actual)).all(func(i: int) -> bool: return _alike(actual[i], expected[i]))
	if actual is not Dictionary:
		return actual == expected
	var type: String = actual.get("type", "")
	var wanted: String = expected.get("type", "")
	return (_FAMILIES.get(type, type) == _FAMILIES.get(wanted, wanted)
			and ["key", "value", "class"].all(func(key: String) -> bool: return _alike(actual.get(key), expected.get(key))))


func _number(given: Variant) -> float:
	return str(given).to_float() if given is String and str(given).is_valid_int() else _world.number(given)


func _signal_name() -> String:
	return str(_spec["signal"]).get_slice(":", 1) if _spec.has("signal") else ""


func _count(..._arguments: Array) -> void:
	_emissions += 1
