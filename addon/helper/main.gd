extends SceneTree
## The server's helper: answers one request from stdin in each frame.
##
## All that a request builds is freed before its frame goes on, so no object is ever processed.

const Commands := preload("commands.gd")
const NoFiles := preload("no_files.gd")
const Wire := preload("wire.gd")

var _wire := Wire.new(OS.get_cmdline_user_args()[0])
var _commands: Commands


func _initialize() -> void:
	# Waiting on stdin is the only pause that the loop needs.
	OS.low_processor_usage_mode_sleep_usec = 0
	var viewport := SubViewport.new()
	root.add_child(viewport)
	var no_files := NoFiles.new()
	ResourceLoader.add_resource_format_loader(no_files, true)
	_commands = Commands.new(_wire, viewport, no_files)


func _process(_delta: float) -> bool:
	# Godot puts theme items in the order of saving at the end of its first frame.
	if Engine.get_process_frames() == 0:
		return false
	var request := _wire.receive()
	if request.is_empty():
		return true
	_wire.send(_commands.dispatch(request))
	return false
