@tool
extends RefCounted
## Everything that is learnt of one class from its bare objects.

const Subject := preload("subject.gd")
const Probe := preload("probe.gd")
const Links := preload("links.gd")
const Values := preload("values.gd")

const LEAST_SHUFFLES := 10
const MOST_SHUFFLES := 90
const SHUFFLES_PER_PROBE := 8

## Some classes list hundreds of numbered slots, such as frame_200/texture. The first stands for all.
static var _later_slot := RegEx.create_from_string("_[1-9][0-9]*/")

var subject: Subject
## A Probe by name.
var probes: Dictionary = {}
var links: Links

var _avoid: Array
var _probed_here: Dictionary = {}


## avoid names the properties that must not be set.
func _init(type: String, avoid: Array) -> void:
	subject = Subject.new(type)
	links = Links.new(subject, probes)
	_avoid = avoid


func has_defaults() -> bool:
	return Values.is_concrete(subject.type)


## Probes what the survey of an ancestor, which may be null, does not answer, and checks the rest.
## Each step is announced, so that the server knows what to avoid if Godot dies in it. Steps are
## short, since the server takes a long silence for a hang, and a busy machine stretches each.
func probe(ancestor: RefCounted) -> void:
	if ancestor:
		var their_subject: Subject = ancestor.get(&"subject")
		var their_probes: Dictionary = ancestor.get(&"probes")
		var their_links: Links = ancestor.get(&"links")
		_inherit(their_subject, their_probes, their_links)
	var declared := {}
	for property: Dictionary in ClassDB.class_get_property_list(subject.type):
		declared[StringName(str(property.name))] = Subject.is_stored(property)
	for key: StringName in subject.listed:
		var property: Dictionary = subject.listed[key]
		var optional: bool = property.usage & PROPERTY_USAGE_CHECKABLE != 0
		var storable: bool = optional or Subject.is_stored(property) or declared.get(key, false)
		if storable and _may_set(key) and not probes.has(key):
			_probe(key)
	for key: StringName in _probed_here:
		var added: Probe = probes[key]
		_link(added)
	for turn: int in mini(LEAST_SHUFFLES + SHUFFLES_PER_PROBE * _novelty(), MOST_SHUFFLES):
		_shuffle([])
	_follow_leads()


func report() -> Dictionary:
	var properties: Array[Dictionary] = []
	for key: StringName in subject.listed:
		properties.append(_report_property(key))
	var parents := {"": {"fresh": _as_text(subject.baseline)}}
	if ClassDB.is_parent_class(subject.type, "Control"):
		for parent: String in ["Control", "Container"]:
			parents[parent] = _report_under(parent)
	return {"properties": properties, "parents": parents}


func _inherit(their_subject: Subject, their_probes: Dictionary, their_links: Links) -> void:
	links.neighbours = their_links.neighbours.duplicate(true)
	links.guards = their_links.guards.duplicate(true)
	for key: StringName in their_probes:
		if not subject.listed.has(key) or not _may_set(key):
			continue
		var mine: Dictionary = subject.listed[key]
		var theirs: Dictionary = their_subject.listed[key]
		if mine == theirs and Subject.same(subject.defaults[key], their_subject.defaults[key]):
			probes[key] = their_probes[key]
			if their_subject.ever_saved.has(key):
				subject.ever_saved[key] = true


func _is_listed(key: StringName) -> bool:
	return subject.listed.has(key)


func _may_set(key: StringName) -> bool:
	if key == &"script" or String(key) in _avoid or subject.volatile.has(key):
		return false
	return _later_slot.search(key) == null


func _probe(key: StringName) -> Probe:
	print("@set ", key)
	var property: Dictionary = subject.listed[key]
	var result := Probe.new(subject, property, _type_of(key))
	probes[key] = result
	_probed_here[key] = true
	return result


# Theme overrides are many and alike, and need no more shuffles.
func _novelty() -> int:
	var count := 0
	for key: StringName in _probed_here:
		if not key.begins_with("theme_override_"):
			count += 1
	return count


# A property with links is seldom dealt, as each neighbour bars it, yet is the likeliest to have
# more. So each of its samples leads until that has twice in a row found nothing new.
func _follow_leads() -> void:
	for key: StringName in _probed_here.keys():
		if not probes.has(key) or not links.neighbours.has(key):
			continue
		var leader: Probe = probes[key]
		var known: Dictionary = links.neighbours[key]
		for sample: Array in leader.samples:
			var quiet := 0
			while quiet < (2 if known.size() > 2 else 1):
				var before := known.size()
				_shuffle(sample)
				quiet = quiet + 1 if known.size() == before else 0


func _link(added: Probe) -> void:
	print("@together")
	links.add(added)


func _shuffle(lead: Array) -> void:
	print("@together")
	for key: StringName in links.shuffle(lead):
		_correct(key)


func _correct(key: StringName) -> void:
	if _probed_here.has(key):
		# The same value had another effect the second time, so nothing can be promised.
		probes.erase(key)
		return
	_link(_probe(key))


# Some properties are declared as one type and saved as another, such as String and StringName.
func _type_of(key: StringName) -> int:
	var declared: int = subject.listed[key].type
	var default: Variant = subject.defaults[key]
	return declared if declared == TYPE_NIL or default == null else typeof(default)


func _report_property(key: StringName) -> Dictionary:
	var listed: Dictionary = subject.listed[key]
	var property := listed.duplicate()
	var default: Variant = subject.defaults[key]
	property.type = _type_of(key)
	property.saved = subject.ever_saved.has(key)
	if default != null and default is not Object and not subject.volatile.has(key):
		property.default = var_to_str(default)
	if probes.has(key):
		var result: Probe = probes[key]
		var guards: Dictionary = links.guards.get(key, {})
		property.accepts = result.accepts
		property.single = result.single
		# A line that a bare object lacks is there only with the property that made it, also a guard.
		property.guards = guards.keys().filter(_is_listed)
		property.movers = _movers(key)
	return property


# The neighbours with side effects, any of which may give key a value once its own line is gone.
func _movers(key: StringName) -> Array[StringName]:
	var movers: Array[StringName] = []
	for other: StringName in links.neighbours.get(key, {}):
		var result: Probe = probes.get(other)
		if _is_listed(other) and (result == null or not result.touched.is_empty()):
			movers.append(other)
	return movers


func _report_under(parent_type: String) -> Dictionary:
	var parent: Node = ClassDB.instantiate(parent_type)
	var child := subject.create() as Node
	parent.add_child(child)
	var unsaved: Array[StringName] = []
	for property: Dictionary in child.get_property_list():
		var key: StringName = property.name
		if not Subject.is_stored(property) and subject.listed.has(key) and Subject.is_property(property):
			var alone: Dictionary = subject.listed[key]
			if Subject.is_stored(alone):
				unsaved.append(key)
	var fresh := _as_text(subject.saved(child))
	parent.free()
	return {"fresh": fresh, "unsaved": unsaved}


func _as_text(lines: Dictionary) -> Array[Dictionary]:
	var fields: Array[Dictionary] = []
	for key: StringName in lines:
		if not is_instance_valid(lines[key]):
			fields.append({"name": key, "value": var_to_str(lines[key])})
	return fields
