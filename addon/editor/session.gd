@tool
extends Node
## Serves the server's requests on the main thread, one at a time.

signal reload_asked

const McpCommands := preload("commands.gd")
const McpDock := preload("dock.gd")
const McpLink := preload("link.gd")
const Pace := preload("pace.gd")
const McpSign := preload("sign.gd")

## A Godot that only imports quits in the frame in which its first scan ends.
const _FRAMES_TO_START := 3
const _UPKEEP_MSEC := 250
const _LINGER_MSEC := 15
const _LONGEST_FRAME_MSEC := 200
const _POLL_USEC := 100

var _plugin: EditorPlugin
var _sign: McpSign
var _commands: McpCommands
var _link: McpLink
var _dock: McpDock
var _pace := Pace.new()
var _frames_to_start := _FRAMES_TO_START
var _upkeep_msec := 0
## Saving and importing run the main loop, which calls [method _process] again.
var _working := false


func _init(plugin: EditorPlugin, alive: McpSign, memory: Dictionary) -> void:
	_plugin = plugin
	_sign = alive
	_commands = McpCommands.new(plugin, memory)
	var config := ConfigFile.new()
	config.load((plugin.get_script() as Script).resource_path.get_basename() + ".cfg")
	_link = McpLink.new({
		"session": memory["session"],
		"godotVersion": Engine.get_version_info()["string"],
		"pluginVersion": config.get_value("plugin", "version", ""),
	})
	process_mode = PROCESS_MODE_ALWAYS


func _enter_tree() -> void:
	_dock = McpDock.new()
	_plugin.add_control_to_dock(EditorPlugin.DOCK_SLOT_RIGHT_UL, _dock)


func _exit_tree() -> void:
	_link.dialler.close()
	_pace.restore()
	_commands.stop()
	_plugin.remove_control_from_docks(_dock)
	_dock.free()


func _process(_delta: float) -> void:
	if _working:
		_link.dialler.poll()
	elif _frames_to_start > 0:
		_await_start()
	else:
		_working = true
		_work()
		_working = false


func _await_start() -> void:
	if not EditorInterface.get_resource_filesystem().is_scanning():
		_frames_to_start -= 1
		if _frames_to_start == 0:
			_commands.start()


func _work() -> void:
	var was_open := _link.is_open()
	_link.poll()
	if was_open and not _link.is_open():
		_commands.keep_up(false)
	if _commands.catch_up():
		_pace.hurry()
		return
	_serve_run()
	if Time.get_ticks_msec() >= _upkeep_msec:
		_upkeep_msec = Time.get_ticks_msec() + _UPKEEP_MSEC
		_sign.keep()
		_commands.keep_up(_link.is_open())
		_pace.relax()
		_dock.show_connection(_link.is_open(), _commands.served, _link.trouble)


## Serves the requests that follow each other closely. The frame after a save costs as much as the save.
func _serve_run() -> void:
	var front := EditorInterface.get_edited_scene_root()
	var frame_due := Time.get_ticks_msec() + _LONGEST_FRAME_MSEC
	var request := _link.dialler.take()
	while request and _serve(request) and _commands.can_go_on() and is_same(front, EditorInterface.get_edited_scene_root()):
		request = _await_request(mini(Time.get_ticks_msec() + _LINGER_MSEC, frame_due))


func _await_request(until_msec: int) -> Dictionary:
	while Time.get_ticks_msec() < until_msec and _link.is_open():
		_link.dialler.poll()
		var request := _link.dialler.take()
		if request:
			return request
		OS.delay_usec(_POLL_USEC)
	return {}


## Tells whether another request may follow in this frame.
func _serve(request: Dictionary) -> bool:
	var reply := _commands.dispatch(request)
	_link.dialler.answer(request, reply)
	_pace.hurry()
	_dock.show_action(request, reply)
	if _commands.wants_reload:
		set_process(false)
		reload_asked.emit()
	return reply.has("result")
