@tool
extends RefCounted
## Keeps the latest output and errors of the editor, and of the games that it starts.

const McpWidgets := preload("widgets.gd")

const _MOST_ENTRIES := 2000
const _LONGEST_TEXT := 4000
const _LOGGER_WARNING := 1
const _OUTPUT_ERROR := 1
## Godot 4.4 has no Logger, and could not parse a file that names it.
const _LOGGER_SOURCE := """@tool
extends Logger
var on_message: Callable
var on_error: Callable
func _log_message(message: String, error: bool) -> void:
	on_message.call(message, error)
func _log_error(_function: String, file: String, line: int, code: String, rationale: String, _notify: bool, type: int, traces: Array[ScriptBacktrace]) -> void:
	for trace in traces:
		if type != ERROR_TYPE_SCRIPT and not trace.is_empty():
			file = trace.get_frame_file(0)
			line = trace.get_frame_line(0)
	on_error.call(rationale if rationale else code, file, line, type)
"""

## Holds "entries", and "last", the number of the newest.
var _kept: Dictionary
var _mutex := Mutex.new()
var _logger: RefCounted
## A headless editor prints what a windowed one shows as a progress bar.
var _progress := RegEx.create_from_string("^\\[ +(\\d+%|DONE) \\] ")
var _colour := RegEx.create_from_string("\\x1b\\[[0-9;]*m")


func _init(widgets: McpWidgets, kept: Dictionary) -> void:
	_kept = kept
	_kept.merge({"entries": [], "last": 0})
	widgets.debugger_found.connect(_on_debugger_found)
	if not ClassDB.class_exists(&"Logger"):
		return
	var script := GDScript.new()
	script.source_code = _LOGGER_SOURCE
	if script.reload() == OK:
		_logger = script.new()
		_logger.set(&"on_message", _on_message)
		_logger.set(&"on_error", _on_error)
		OS.call(&"add_logger", _logger)


func stop() -> void:
	if _logger:
		OS.call(&"remove_logger", _logger)


func since(number: int) -> Dictionary:
	_mutex.lock()
	var entries: Array = _kept["entries"]
	var last: int = _kept["last"]
	entries = entries.slice(clampi(entries.size() - (last - number), 0, entries.size()))
	_mutex.unlock()
	return {"entries": entries, "last": last, "hearsEditor": _logger != null}


## Any thread may call this.
func _add(source: String, level: String, text: String, file := "", line := 0) -> void:
	var entry := {"source": source, "level": level, "text": _colour.sub(text.left(_LONGEST_TEXT), "", true).trim_suffix("\n")}
	if file:
		entry.merge({"file": file, "line": line})
	_mutex.lock()
	var entries: Array = _kept["entries"]
	entries.append(entry)
	if entries.size() > _MOST_ENTRIES:
		entries.pop_front()
	_kept["last"] += 1
	_mutex.unlock()


func _on_message(message: String, error: bool) -> void:
	if not _progress.search(_colour.sub(message.left(_LONGEST_TEXT), "", true)):
		_add("editor", "error" if error else "output", message)


func _on_error(text: String, file: String, line: int, type: int) -> void:
	_add("editor", "warning" if type == _LOGGER_WARNING else "error", text, file, line)


func _on_debugger_found(debugger: Node) -> void:
	debugger.connect(&"debug_data", _on_debug_data)


## The layouts are those of Godot's remote debugger.
func _on_debug_data(message: String, data: Array) -> void:
	if message == "output" and data.size() == 2:
		for i: int in data[0].size():
			_add("game", "error" if data[1][i] == _OUTPUT_ERROR else "output", data[0][i])
	elif message == "error" and data.size() > 10:
		var place := [data[11], data[13]] if data.size() > 13 else [data[4], data[6]]
		_add("game", "warning" if data[9] else "error", data[8] if data[8] else data[7], place[0], place[1])
	elif message == "debug_enter" and data.size() > 1 and data[1] and not data[0]:
		_add("game", "error", "The game has stopped in the debugger: %s" % data[1])
