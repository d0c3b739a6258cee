@tool
extends RefCounted
## Shows a server that this editor is alive, for as long as this object is.
##
## The sign names a port that is bound as a lock, which the system frees when the editor dies. Nothing
## is sent or read there.

const Contract := preload("../gen/contract.gd")

const _FOLDER := "res://.godot/godot_mcp"
const _SUFFIX := ".editor"
const _LOOPBACK := "127.0.0.1"

var _path: String
var _lock := PacketPeerUDP.new()


func _init(session: String) -> void:
	_path = _FOLDER.path_join(session + _SUFFIX)
	_lock.bind(0, _LOOPBACK)
	keep()
	_sweep()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		DirAccess.remove_absolute(_path)


## Writes the sign if it is missing.
func keep() -> void:
	if FileAccess.file_exists(_path):
		return
	# A link that came with someone else's project would lead the sign, and the sweep, out of it.
	var project := DirAccess.open("res://")
	if project.is_link(_FOLDER):
		project.remove(_FOLDER)
	DirAccess.make_dir_recursive_absolute(_FOLDER)
	var file := FileAccess.open(_path, FileAccess.WRITE)
	if file:
		file.store_string(JSON.stringify({
			"version": Contract.BRIDGE_VERSION,
			"project": ProjectSettings.globalize_path("res://"),
			"port": _lock.get_local_port(),
		}))


func _sweep() -> void:
	for file in DirAccess.get_files_at(_FOLDER):
		var json := JSON.new()
		var path := _FOLDER.path_join(file)
		if path != _path and file.ends_with(_SUFFIX) and json.parse(FileAccess.get_file_as_string(path)) == OK and json.data is Dictionary:
			var port: int = json.data.get("port", 0)
			if PacketPeerUDP.new().bind(port, _LOOPBACK) == OK:
				DirAccess.remove_absolute(path)
