@tool
extends EditorPlugin
## Keeps the little that outlives a reload of the add-on. All the work is in editor/.

const _SCRIPT_FOLDERS: Array[String] = ["gen", "channel", "editor"]

var _folder := (get_script() as Script).resource_path.get_base_dir()
var _sign: RefCounted
var _session: Node
var _memory := {}


func _enter_tree() -> void:
	var exports := Array(OS.get_cmdline_args()).any(func(word: String) -> bool: return word.begins_with("--export-"))
	if exports or OS.has_environment("GODOT_MCP_CHILD"):
		return
	_memory = {"session": Crypto.new().generate_random_bytes(8).hex_encode()}
	_sign = _script("editor/sign.gd").new(_memory["session"])
	_start()


func _exit_tree() -> void:
	_stop()
	_sign = null


func _start() -> void:
	_session = _script("editor/session.gd").new(self, _sign, _memory)
	_session.connect(&"reload_asked", _reload, CONNECT_DEFERRED)
	add_child(_session)


func _stop() -> void:
	if _session:
		_session.free()
		_session = null


func _reload() -> void:
	_stop()
	# In the first round a script may still be checked against an old one that it preloads.
	for last: bool in [false, true]:
		Engine.print_error_messages = last
		for folder in _SCRIPT_FOLDERS:
			for file in DirAccess.get_files_at(_folder.path_join(folder)):
				if file.ends_with(".gd"):
					ResourceLoader.load(_folder.path_join(folder).path_join(file), "", ResourceLoader.CACHE_MODE_IGNORE)
	_start()


func _script(path: String) -> GDScript:
	return load(_folder.path_join(path))
