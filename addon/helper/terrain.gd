extends RefCounted
## Lets Godot choose the tiles of a terrain.


static func paint(layer: TileMapLayer, input: Dictionary) -> Dictionary:
	var given: Array = input["cells"]
	var numbers := PackedInt32Array(given)
	var cells: Array[Vector2i] = []
	for i in range(0, numbers.size(), 2):
		cells.append(Vector2i(numbers[i], numbers[i + 1]))
	var terrain_set: int = input["terrainSet"]
	var terrain: int = input["terrain"]
	# Godot picks at random among tiles that fit, and a dry run has to show what the write will do.
	seed(1)
	layer.set_cells_terrain_connect(cells, terrain_set, terrain, false)
	var data := layer.tile_map_data
	return {"data": "" if data.is_empty() else Marshalls.raw_to_base64(data)}
