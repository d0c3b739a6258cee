extends ResourceFormatLoader
## Takes every load that text can cause, such as a shader's #include or a label's [img], and gives
## a blank resource. If it gave an error, Godot would go on to its own loaders.

## The last path that was asked for.
var asked := ""


func _recognize_path(_path: String, _type: StringName) -> bool:
	return true


func _exists(_path: String) -> bool:
	return true


func _load(path: String, _original_path: String, _threads: bool, _cache_mode: int) -> Variant:
	asked = path
	return Resource.new()
