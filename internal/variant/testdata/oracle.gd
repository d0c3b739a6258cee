extends SceneTree
## Answers the tests' questions. Each line of output is hex, so that any text survives.


func _init() -> void:
	var args := OS.get_cmdline_user_args()
	var out := FileAccess.open("res://answers.txt", FileAccess.WRITE)
	for answer: String in call(args[0], args[1]):
		out.store_line(answer.to_utf8_buffer().hex_encode())
	out.close()
	quit()


func doubles(path: String) -> PackedStringArray:
	var answers := PackedStringArray()
	for number in FileAccess.get_file_as_bytes(path).to_float64_array():
		answers.append(var_to_str(number))
	return answers


func singles(path: String) -> PackedStringArray:
	var answers := PackedStringArray()
	for number in FileAccess.get_file_as_bytes(path).to_float32_array():
		answers.append(var_to_str(PackedFloat32Array([number])))
	return answers


func rewritten(count: String) -> PackedStringArray:
	var answers := PackedStringArray()
	for value: Variant in _values(count):
		answers.append(var_to_str(value))
	return answers


func contents(count: String) -> PackedStringArray:
	var answers := PackedStringArray()
	for value: Variant in _values(count):
		answers.append(str(value[0] if value is PackedStringArray else value))
	return answers


func saved(count: String) -> PackedStringArray:
	var answers := PackedStringArray()
	for value: Variant in _values(count):
		var resource := Resource.new()
		resource.set_meta("v", [value])
		ResourceSaver.save(resource, "res://saved.tres")
		answers.append(FileAccess.get_file_as_string("res://saved.tres"))
	return answers


## Reads the files 0.cfg, 1.cfg and so on. One that does not parse gives "refused".
func _values(count: String) -> Array:
	var values := []
	for i in count.to_int():
		var file := ConfigFile.new()
		var parsed := file.load("res://%d.cfg" % i) == OK and file.has_section_key("", "v")
		values.append(file.get_value("", "v", false) if parsed else "refused")
	return values
