@tool
extends SceneTree
## For each line of JSON on stdin, loads a scene or a resource in the running editor, and answers
## with what the editor saves of it. If asked to, it first sets a property as the inspector would.

var _count := 0


func _initialize() -> void:
	await process_frame
	Engine.print_error_messages = false
	print("@ready")
	while true:
		var line := ""
		while not line.ends_with("}"):
			line += OS.read_string_from_stdin()
		var request: Dictionary = JSON.parse_string(line)
		print("@saved ", JSON.stringify(await _resave(request)))


func _resave(request: Dictionary) -> String:
	_count += 1
	var path := "user://%d.%s" % [_count, request.extension]
	FileAccess.open(path, FileAccess.WRITE).store_string(Marshalls.base64_to_utf8(str(request.text)))
	var loaded := ResourceLoader.load(path)
	if loaded is PackedScene:
		var scene := (loaded as PackedScene).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
		edited_scene_root = scene
		root.add_child(scene)
		await _edit(scene.get_node("Subject"), request)
		var packed := PackedScene.new()
		packed.pack(scene)
		ResourceSaver.save(packed, path)
		edited_scene_root = null
		scene.free()
	elif loaded:
		await _edit(loaded, request)
		ResourceSaver.save(loaded, path)
	var text := FileAccess.get_file_as_string(path) if loaded else ""
	DirAccess.remove_absolute(path)
	return text


func _edit(subject: Object, request: Dictionary) -> void:
	if request.property:
		subject.set(str(request.property), str_to_var(Marshalls.base64_to_utf8(str(request.value))))
	# Much of an object's work is deferred to the end of the frame.
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
