extends RefCounted
## One step: the frames that it has yet to run, and what it has seen.

const ProbeCondition := preload("condition.gd")
const ProbeInputs := preload("inputs.gd")
const ProbeWorld := preload("world.gd")

## Far more than a result can show, so only a series that the server would thin anyway is thinned here.
const MOST_SERIES_BYTES := 1 << 20

var done := false

var _world: ProbeWorld
var _inputs: ProbeInputs
var _began := Engine.get_process_frames()
var _last: int
var _watch: Array
var _every: int
var _until: ProbeCondition
var _checks: Array[ProbeCondition] = []
var _series := []
var _series_bytes := 0
var _thinned := false
## What the step found when it ended, since a game in real time goes on.
var _outcome := {}


func _init(world: ProbeWorld, inputs: ProbeInputs, request: Dictionary) -> void:
	_world = world
	_inputs = inputs
	_last = _began + int(request["frames"])
	_watch = request["watch"]
	_every = request.get("every", 0)
	for address: String in _watch:
		world.check(address)
	for check: Dictionary in request["checks"]:
		_checks.append(ProbeCondition.new(world, check))
	if request.has("until"):
		_until = ProbeCondition.new(world, request["until"])
		_until.check_awaitable()
	inputs.plan(request["inputs"])
	if world.error:
		inputs.drop()
	elif _last == _began:
		_end()


## The next frame after which there is something to see.
func next_due() -> int:
	var frame := Engine.get_process_frames()
	if _until or _checks.any(func(check: ProbeCondition) -> bool: return check.seeks_signal()):
		return frame + 1
	return mini(_last, frame + _every - (frame - _began) % _every) if _every else _last


## Looks at the game after a frame.
func observe() -> void:
	if done:
		return
	var frame := Engine.get_process_frames()
	if _every and (frame - _began) % _every == 0:
		_sample(frame)
	for check in _checks:
		check.seek_signal()
	if (_until and _until.holds()) or frame >= _last:
		_end()


## Ends the step with the world's error.
func abort() -> void:
	var failure := _world.take_error()
	_end()
	_outcome["failure"] = failure


func report() -> Dictionary:
	return _outcome.merged({"began": _began, "frame": Engine.get_process_frames(), "mark": 0, "done": done})


func _sample(frame: int) -> void:
	var values := _read_watched({})
	_series.append({"frame": frame, "values": values})
	_series_bytes += var_to_bytes(values).size()
	if _series_bytes > MOST_SERIES_BYTES:
		_every *= 2
		_series = _series.filter(func(sample: Dictionary) -> bool: return (sample["frame"] - _began) % _every == 0)
		_series_bytes >>= 1
		_thinned = true


func _end() -> void:
	done = true
	_inputs.drop()
	var unread := {}
	var notes: Array = _inputs.take_notes()
	if _thinned:
		notes.append("the values are so large that they were sampled only every %d frames" % _every)
	_outcome = {
		"frame": Engine.get_process_frames(),
		"values": _read_watched(unread),
		"unread": unread,
		"series": _series,
		"notes": notes,
		"checks": _checks.map(func(check: ProbeCondition) -> Dictionary: return check.finding()),
	}
	if _until:
		_outcome["until"] = _until.finding()


func _read_watched(unread: Dictionary) -> Dictionary:
	var values := {}
	for address: String in _watch:
		# Explaining a missing node takes a search, which a series would repeat for each sample.
		if done or _world.find(address.get_slice(":", 0)):
			_world.keep(address, _world.read(address), values, unread)
	return values
