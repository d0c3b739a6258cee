extends SceneTree
## Saves a hero whose own, inherited and twice inherited exports have changed.


func _initialize() -> void:
	var hero := Node2D.new()
	hero.set_script(load("res://hero.gd"))
	hero.set("first", false)
	for name: String in ["health", "stored", "count_int"]:
		hero.set(name, 77)
	var scene := PackedScene.new()
	var _packed := scene.pack(hero)
	var _saved := ResourceSaver.save(scene, "res://saved.tscn")
	hero.free()
	quit()
