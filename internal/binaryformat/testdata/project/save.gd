@tool
extends SceneTree
## Saves each resource in every form under res://out. Only the editor writes UIDs, so run it there.

const FORMS: Dictionary[String, int] = {
	"plain": ResourceSaver.FLAG_NONE,
	"zstd": ResourceSaver.FLAG_COMPRESS,
	"big_endian": ResourceSaver.FLAG_SAVE_BIG_ENDIAN,
	"big_endian_zstd": ResourceSaver.FLAG_SAVE_BIG_ENDIAN | ResourceSaver.FLAG_COMPRESS,
}
const OTHER_MODES: Dictionary[String, FileAccess.CompressionMode] = {
	"deflate": FileAccess.COMPRESSION_DEFLATE,
	"gzip": FileAccess.COMPRESSION_GZIP,
}


func _initialize() -> void:
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	DirAccess.make_dir_absolute("res://out")
	for file: String in ["values.tres", "level.tscn", "inherited.tscn"]:
		_save(file.get_basename(), load("res://" + file))
	var level: PackedScene = load("res://level.tscn")
	var repacked := PackedScene.new()
	var node := level.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	repacked.pack(node)
	node.free()
	_save("repacked", repacked)
	_save("mesh", _mesh())
	quit()


func _mesh() -> ArrayMesh:
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, SphereMesh.new().get_mesh_arrays())
	mesh.surface_set_material(0, StandardMaterial3D.new())
	return mesh


func _save(name: String, resource: Resource) -> void:
	var stem := "res://out/" + name
	var extension := "scn" if resource is PackedScene else "res"
	ResourceSaver.save(resource, "%s.t%s" % [stem, extension])
	for form: String in FORMS:
		ResourceSaver.save(resource, "%s.%s.%s" % [stem, form, extension], FORMS[form])
	for mode: String in OTHER_MODES:
		_recompress("%s.zstd.%s" % [stem, extension], "%s.%s.%s" % [stem, mode, extension], OTHER_MODES[mode])


## FileAccess packs files as ResourceSaver does, under another magic number.
func _recompress(from: String, to: String, mode: FileAccess.CompressionMode) -> void:
	DirAccess.copy_absolute(from, to)
	_set_magic(to, "GCPF")
	var file := FileAccess.open_compressed(to, FileAccess.READ, FileAccess.COMPRESSION_ZSTD)
	var content := file.get_buffer(file.get_length())
	file.close()
	file = FileAccess.open_compressed(to, FileAccess.WRITE, mode)
	file.store_buffer(content)
	file.close()
	_set_magic(to, "RSCC")


func _set_magic(path: String, magic: String) -> void:
	FileAccess.open(path, FileAccess.READ_WRITE).store_string(magic)
