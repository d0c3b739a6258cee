extends SceneTree
## Loads each script that the file named by the last argument lists, so that Godot prints its errors.


func _initialize() -> void:
	for path in FileAccess.get_file_as_string(OS.get_cmdline_user_args()[-1]).split("\n", false):
		ResourceLoader.load(path)
	quit()
