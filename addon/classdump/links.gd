@tool
extends RefCounted
## Finds the properties of one class that affect each other.
##
## Trying every pair would take minutes. Instead many properties are set at once, which should have
## the sum of their effects alone. Where it does not, the few that are to blame are picked out.

const Subject := preload("subject.gd")
const Probe := preload("probe.gd")

## For each name, those that it was seen to interact with, in either direction.
var neighbours: Dictionary = {}
## For each name, those that must be at their default for it to be stored as given.
var guards: Dictionary = {}

var _subject: Subject
var _probes: Dictionary
var _places: Dictionary = {}
var _random := RandomNumberGenerator.new()


## probes holds a Probe by name, and is read again after the caller has replaced one.
func _init(subject: Subject, probes: Dictionary) -> void:
	_subject = subject
	_probes = probes
	_random.seed = subject.type.hash()
	for key: StringName in subject.listed:
		_places[key] = _places.size()


## Records what a new probe saw, and tries again the pairs that an older one was part of.
func add(probe: Probe) -> void:
	for other: StringName in probe.touched:
		_mark(guards, probe.key, other)
		# The value that it has now may be one whose side effects a new one would undo.
		_mark(guards, probe.key, probe.key)
		_mark(neighbours, probe.key, other)
		_mark(neighbours, other, probe.key)
	for other: StringName in neighbours.get(probe.key, {}):
		_judge(probe.key, other)
		_judge(other, probe.key)


## Sets many properties at once, and links those that disturb each other. Returns the names whose
## probe was wrong even for the property alone. lead is a sample that must be among them, or empty.
func shuffle(lead: Array) -> Array[StringName]:
	var wrong: Array[StringName] = []
	var settings := _deal(lead)
	while not _adds_up(settings):
		var culprits := _blame([], settings)
		if culprits.is_empty():
			break
		var keys := culprits.map(func(setting: Array) -> StringName: return setting[0])
		# The lead stays, since it may have more to answer for.
		var dropped: StringName = keys[0] if not lead.is_empty() and keys[-1] == lead[0] else keys[-1]
		settings = settings.filter(func(setting: Array) -> bool: return setting[0] != dropped)
		if keys.size() == 1:
			wrong.append(keys[0])
		else:
			_link(keys, culprits)
	return wrong


static func _mark(table: Dictionary, key: StringName, other: StringName) -> void:
	var marked: Dictionary = table.get_or_add(key, {})
	marked[other] = true


# One sample each of most properties, but never of two that are known to interact.
func _deal(lead: Array) -> Array:
	var keys := _probes.keys()
	for index: int in keys.size():
		var other := _random.randi() % (index + 1)
		var moved: StringName = keys[index]
		keys[index] = keys[other]
		keys[other] = moved
	var barred := {}
	var settings := []
	if not lead.is_empty():
		var known: Dictionary = neighbours.get(lead[0], {})
		barred = known.merged({lead[0]: true})
		settings.append(lead)
	for key: StringName in keys:
		var probe: Probe = _probes[key]
		if barred.has(key) or probe.samples.is_empty() or _random.randf() < 0.25:
			continue
		settings.append(probe.samples[_random.randi() % probe.samples.size()])
		var known: Dictionary = neighbours.get(key, {})
		barred.merge(known)
	if _random.randf() < 0.5:
		settings.sort_custom(func(a: Array, b: Array) -> bool: return _places[a[0]] < _places[b[0]])
	return settings


func _adds_up(settings: Array) -> bool:
	var expected := {}
	for setting: Array in settings:
		var alone: Dictionary = setting[2]
		expected.merge(alone, true)
	return _subject.effect(settings) == expected


# The fewest of the suspects that, followed by the guilty, still do not add up. Each bisection finds
# the last one that is needed.
func _blame(guilty: Array, suspects: Array) -> Array:
	if suspects.is_empty() or not _adds_up(guilty):
		return guilty
	var enough := suspects.size()
	var too_few := 0
	while enough - too_few > 1:
		var middle := (enough + too_few) >> 1
		if _adds_up(suspects.slice(0, middle) + guilty):
			too_few = middle
		else:
			enough = middle
	return _blame([suspects[too_few]] + guilty, suspects.slice(0, too_few))


func _link(keys: Array, culprits: Array) -> void:
	for key: StringName in keys:
		for other: StringName in keys:
			if other == key:
				continue
			_mark(neighbours, key, other)
			if culprits.size() == 2:
				_judge(key, other)
			else:
				_mark(guards, key, other)


# A link may run one way only: an anchor preset moves the offsets, but an offset stands on its own.
func _judge(key: StringName, other: StringName) -> void:
	var known: Dictionary = guards.get(key, {})
	if _probes.has(key) and not known.has(other) and not _stands_beside(key, other):
		_mark(guards, key, other)


# Whether key is stored as given whatever other holds, both when it is set and when the file loads.
func _stands_beside(key: StringName, other: StringName) -> bool:
	if not _probes.has(other):
		return false
	var mine: Probe = _probes[key]
	var theirs: Probe = _probes[other]
	for setting: Array in mine.samples:
		if setting[2] != _subject.plain_effect(key, setting[1]):
			continue
		for held: Array in theirs.samples:
			if not _adds_up([held, setting]):
				return false
			if _places[key] < _places[other] and not _adds_up([setting, held]):
				return false
	return true
