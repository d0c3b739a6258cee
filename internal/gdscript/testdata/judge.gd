extends SceneTree
## Prints, for each script in res://cases, the first error of Godot's parser. It runs none of them.

const PROBE := 'const CASE = preload("%s")\nvar never_compiled: NoSuchType\n'


class Listener:
	extends Logger

	var messages: PackedStringArray
	var lines: PackedInt32Array

	func _log_error(
			_function: String, _file: String, line: int, code: String, _rationale: String,
			_notify: bool, type: int, _backtraces: Array[ScriptBacktrace],
	) -> void:
		if type == ERROR_TYPE_SCRIPT:
			messages.append(code)
			lines.append(line)


var _listener := Listener.new()


func _init() -> void:
	OS.add_logger(_listener)
	for file: String in DirAccess.get_files_at("res://cases"):
		var path := "res://cases/" + file
		var verdict := {"file": file}
		# Only the parser can fail a preload, and a script that it refuses gets no further.
		_compile(PROBE % path)
		if "Could not preload" in "".join(_listener.messages):
			_compile(FileAccess.get_file_as_string(path))
			verdict["line"] = _listener.lines[0]
			verdict["message"] = _listener.messages[0]
		print("verdict ", JSON.stringify(verdict))
	OS.remove_logger(_listener)
	quit()


func _compile(source: String) -> void:
	_listener.messages.clear()
	_listener.lines.clear()
	var script := GDScript.new()
	script.source_code = source
	var _error := script.reload()
