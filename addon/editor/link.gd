@tool
extends RefCounted
## Finds the server, and stays connected to it.

const Contract := preload("../gen/contract.gd")
const Dialler := preload("../channel/dialler.gd")

const _RENDEZVOUS := "res://.godot-mcp/editor-bridge.rendezvous"
const _REDIAL_MSEC := 1000
## A new server is noticed sooner than a failed one is tried again, since `godot-mcp call` waits for it.
const _LOOK_MSEC := 100

var dialler := Dialler.new()
## Why there is no connection.
var trouble := ""

var _hello: Dictionary
var _dialled := ""
var _dialled_msec := 0
var _looked_msec := 0


func _init(hello: Dictionary) -> void:
	_hello = hello


func is_open() -> bool:
	return dialler.state == Dialler.State.OPEN


func poll() -> void:
	dialler.poll()
	var now := Time.get_ticks_msec()
	if dialler.state != Dialler.State.CLOSED and now - dialler.heard_msec > Contract.MAX_SILENCE_SECONDS * 1000:
		dialler.close("the server has gone silent")
	if is_open() and now - _looked_msec >= _REDIAL_MSEC:
		_looked_msec = now
		# A server that has lost the project, as when .godot-mcp/ was deleted, still keeps its connection.
		if _read_rendezvous() not in ["", _dialled]:
			dialler.close("another server has the project")
	if dialler.state == Dialler.State.CLOSED and now - _looked_msec >= _LOOK_MSEC:
		_looked_msec = now
		_redial(now)


func _read_rendezvous() -> String:
	return FileAccess.get_file_as_string(_RENDEZVOUS) if FileAccess.file_exists(_RENDEZVOUS) else ""


func _redial(now: int) -> void:
	var text := _read_rendezvous()
	trouble = dialler.reason if text == _dialled and text else ""
	if text.is_empty() or text == _dialled and now - _dialled_msec < _REDIAL_MSEC:
		return
	_dialled = text
	_dialled_msec = now
	var json := JSON.new()
	if json.parse(text) != OK or json.data is not Dictionary:
		return
	var rendezvous: Dictionary = json.data
	var port := str(rendezvous.get("endpoint")).trim_prefix("ws://127.0.0.1:")
	# The file may have come with someone else's project, so it cannot lead off this machine.
	if port.is_valid_int():
		dialler.dial("ws://127.0.0.1:" + port, str(rendezvous.get("secret")), _hello)
