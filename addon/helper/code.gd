extends RefCounted
## Shows code to Godot's parser and to its shader compiler, which print what is wrong with it.

## Only the parser can fail a preload, and the unknown type keeps anything from being compiled.
const _PROBE := 'const CASE = preload("%s")\nvar never_compiled: NoSuchType\n'

## Godot keeps a script by its path, so each one gets another.
static var _count := 0


static func parse(source: String) -> bool:
	_count += 1
	var path := "res://case_%d.gd" % _count
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file or not file.store_string(source):
		return false
	file.close()
	var probe := GDScript.new()
	probe.source_code = _PROBE % path
	probe.reload()
	DirAccess.remove_absolute(path)
	return true


static func compile_shader(path: String, files: Dictionary) -> void:
	# Godot finds an include among the resources that are alive, by its path.
	var includes: Array[ShaderInclude] = []
	for other: String in files:
		if other != path:
			includes.append(ShaderInclude.new())
			includes[-1].take_over_path(other)
	for include in includes:
		include.code = files[include.resource_path]
	var shader := Shader.new()
	shader.take_over_path(path)
	shader.code = files[path]
	shader.get_rid()
	shader = null
	# Includes that name each other would otherwise never be freed.
	for include in includes:
		include.code = ""
