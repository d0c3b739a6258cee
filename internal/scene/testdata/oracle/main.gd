@tool
extends SceneTree
## Runs in the editor, where the project's scripts are only their exports. res://oracle/job.json says what to do.

const Batches := preload("batches.gd")
const Facts := preload("facts.gd")


func _initialize() -> void:
	run.call_deferred()


func run() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://oracle/job.json"))
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	var answer = await call(job.step, job)
	var out := FileAccess.open("res://oracle/answer.json", FileAccess.WRITE)
	out.store_string(JSON.stringify(answer))
	out.close()
	quit()


func edit(job: Dictionary) -> Array:
	while EditorInterface.get_edited_scene_root() != null:
		EditorInterface.close_scene()
	var maker := Batches.new()
	maker.rng.seed = int(job.seed)
	maker.stage = EditorInterface.get_editor_viewport_2d()
	maker.blank_script = "res://oracle/blank.gd"
	# Godot itself changes some scenes by saving them, and those can show nothing.
	var stable: Array = job.scenes.filter(func(scene): return is_stable(scene, maker))
	var leaves := stable.filter(func(scene): return not Array(ResourceLoader.get_dependencies(scene)).any(func(used): return used.ends_with("scn")))
	var batches := []
	while batches.size() < job.count and not stable.is_empty():
		var scene: String = stable[batches.size() % stable.size()]
		var held := ResourceLoader.load(scene, "", ResourceLoader.CACHE_MODE_IGNORE)
		maker.set_meta("scene", scene)
		maker.scenes = leaves.filter(func(other): return other != scene)
		var operations := maker.make(held)
		maker.save("res://oracle/out/%d_godot.tscn" % batches.size())
		if not operations.is_empty():
			batches.append({"scene": scene, "operations": operations})
		await process_frame
	return batches


func is_stable(scene: String, maker: Batches) -> bool:
	var packed: PackedScene = ResourceLoader.load(scene, "", ResourceLoader.CACHE_MODE_IGNORE)
	if packed == null:
		return false
	maker.open(packed)
	maker.reload()
	maker.save("res://oracle/out/probe.tscn")
	return Facts.new(scene).differences(Facts.new("res://oracle/out/probe.tscn")).is_empty()


func compare(job: Dictionary) -> Array:
	return job.numbers.map(func(number):
		return Facts.new("res://oracle/out/%d_godot.tscn" % number).differences(Facts.new("res://oracle/out/%d_tools.tscn" % number)))


func resave(job: Dictionary) -> Array:
	for scene in job.scenes:
		EditorInterface.open_scene_from_path(scene)
		for frame in 3:
			await process_frame
		EditorInterface.save_scene_as(scene, false)
		EditorInterface.close_scene()
	return []
