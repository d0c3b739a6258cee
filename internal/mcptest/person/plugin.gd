@tool
extends EditorPlugin
## Runs each line of stdin, the Base64 of a function's body, and prints what it returns.

const _FRAME := """@tool
extends RefCounted
func frames(count := 3) -> void:
	for i in count:
		await Engine.get_main_loop().process_frame
func idle() -> void:
	await frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	await frames()
func run() -> Variant:
	var root := EditorInterface.get_edited_scene_root()
	var history := EditorInterface.get_editor_undo_redo()
	%s
	return null
"""

var _reader := Thread.new()
var _jobs: Array[String] = []
var _working := false


func _enter_tree() -> void:
	if OS.has_environment("GODOT_MCP_PERSON"):
		_reader.start(_read)


func _process(_delta: float) -> void:
	if _working or _jobs.is_empty():
		return
	_working = true
	var script := GDScript.new()
	script.source_code = _FRAME % Marshalls.base64_to_utf8(_jobs.pop_front()).replace("\n", "\n\t")
	var job: RefCounted = script.new() if script.reload() == OK else null
	var answer: Variant = await job.run() if job else "it does not compile"
	job = null
	printraw("\n@person ", JSON.stringify(answer if answer is String else JSON.stringify(answer)), "\n")
	_working = false


func _read() -> void:
	var text := ""
	var empty_reads := 0
	while empty_reads < 2:
		var piece := OS.read_string_from_stdin(1 << 16)
		empty_reads = 0 if piece else empty_reads + 1
		text += piece
		if text.ends_with("."):
			_add.call_deferred(text.left(-1))
			text = ""
	OS.kill(OS.get_process_id())


func _add(job: String) -> void:
	_jobs.append(job)
