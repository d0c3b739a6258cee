@tool
extends RefCounted
## Watches the files of a write whose server went before it could say that they had changed.

## File times are in whole seconds, so a file this young can change again under the same one.
const _YOUNG_SECONDS := 2

var _times: Dictionary[String, int] = {}
var _sums: Dictionary[String, String] = {}
var _orphaned := false


## Notes the files that the server is about to write.
func expect(paths: Array) -> void:
	forget()
	for path: String in paths:
		_times[path] = _time_of(path)
		if Time.get_unix_time_from_system() - _times[path] < _YOUNG_SECONDS:
			_sums[path] = FileAccess.get_md5(path)


func forget() -> void:
	_times.clear()
	_sums.clear()
	_orphaned = false


## From now on no word will come. The files may still change, when the next server finishes the write.
func orphan() -> void:
	_orphaned = not _times.is_empty()


## Gives each of an orphaned write's changes once.
func changes() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for path: String in _times.keys() if _orphaned else []:
		var now := _time_of(path)
		if now != _times[path] or _sums.has(path) and FileAccess.get_md5(path) != _sums[path]:
			found.append({"path": path, "change": "deleted" if now == 0 else "modified" if _times[path] else "created"})
			_times.erase(path)
	return found


func _time_of(path: String) -> int:
	return FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0
