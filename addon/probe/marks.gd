extends Logger
## Prints marks among the game's output, from which the server learns the frame of each message and
## that it has read all of them. The messages themselves go by the pipe, which outlasts a crash.

var _token: String
var _count := 0
var _heard := true
var _queued := false


func _init(token: String) -> void:
	_token = token


## Gives the number of a mark that follows all that was printed.
func settle() -> int:
	if _heard:
		put(Engine.get_process_frames())
	return _count


func put(frame: int) -> void:
	_count += 1
	var prints_errors := Engine.print_error_messages
	Engine.print_error_messages = true
	_queued = true
	printerr(_token, _count, " ", frame)
	Engine.print_error_messages = prints_errors
	_heard = false
	_queued = false


func _log_message(_message: String, _error: bool) -> void:
	_hear()


func _log_error(_function: String, _file: String, _line: int, _code: String, _rationale: String,
		_editor_notify: bool, _error_type: int, _backtraces: Array[ScriptBacktrace]) -> void:
	_hear()


# A logger must not print, and may be on any thread.
func _hear() -> void:
	_heard = true
	if not _queued:
		_queued = true
		settle.call_deferred()
