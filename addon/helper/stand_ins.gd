extends RefCounted
## Inert resources that pass as those whose content is unknown.

const _MOST_SURFACES := 256

## Classes that are abstract or that complain when empty, and what passes as each and its subclasses.
const _SUBSTITUTES := {
	"Texture2D": "PlaceholderTexture2D",
	"Texture3D": "PlaceholderTexture3D",
	"Cubemap": "PlaceholderCubemap",
	"CompressedCubemap": "PlaceholderCubemap",
	"CubemapArray": "PlaceholderCubemapArray",
	"CompressedCubemapArray": "PlaceholderCubemapArray",
	"TextureLayered": "PlaceholderTexture2DArray",
	"Texture": "PlaceholderTexture2D",
	"Font": "FontVariation",
	"Mesh": "ArrayMesh",
}
## Likewise, but a subclass is made as it is.
const _CONCRETE := {
	"AudioStream": "AudioStreamWAV",
	"Material": "PlaceholderMaterial",
	"StyleBox": "StyleBoxEmpty",
}


static func make(type: String, size: Vector2i) -> Resource:
	if ClassDB.is_parent_class(type, "VideoStream"):
		return SilentVideo.new()
	var concrete := _concrete(type)
	if concrete.is_empty():
		return null
	var resource: Resource = ClassDB.instantiate(concrete)
	if resource is PlaceholderTexture2D:
		(resource as PlaceholderTexture2D).size = size.maxi(1)
	elif resource is ArrayMesh:
		_add_surfaces(resource, clampi(size.x, 1, _MOST_SURFACES))
	elif resource is PackedScene:
		# A TileSet takes only a scene whose root is a CanvasItem.
		var root := Node2D.new()
		(resource as PackedScene).pack(root)
		root.free()
	return resource


static func _concrete(type: String) -> String:
	for base: String in _SUBSTITUTES:
		if ClassDB.is_parent_class(type, base):
			return _SUBSTITUTES[base]
	if _CONCRETE.has(type):
		return _CONCRETE[type]
	for candidate in PackedStringArray([type]) + ClassDB.get_inheriters_from_class(type):
		if ClassDB.can_instantiate(candidate):
			return candidate
	return ""


static func _add_surfaces(mesh: ArrayMesh, count: int) -> void:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array([Vector3.ZERO, Vector3.RIGHT, Vector3.UP])
	for _surface in count:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)


## A video that opens no file when a player takes it.
class SilentVideo:
	extends VideoStream

	func _instantiate_playback() -> VideoStreamPlayback:
		return VideoStreamPlayback.new()
