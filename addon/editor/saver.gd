@tool
extends RefCounted
## Saves the scene in front. Godot's own save writes all other unsaved work too, and hides a failure.

const McpBuffers := preload("buffers.gd")
const McpDrafts := preload("drafts.gd")
const McpEdit := preload("edit.gd")
const Problem := preload("problem.gd")
const McpWidgets := preload("widgets.gd")

var _buffers: McpBuffers
var _drafts: McpDrafts
var _widgets: McpWidgets


func _init(buffers: McpBuffers, drafts: McpDrafts, widgets: McpWidgets) -> void:
	_buffers = buffers
	_drafts = drafts
	_widgets = widgets


## Gives what rules out a save over the file that has this hash.
func obstacle(path: String, sha256: String, with_built_in_scripts: bool) -> Dictionary:
	if FileAccess.get_sha256(path) != sha256:
		return Problem.conflict("%s has changed since it was read" % path, "Read it again, and make the change against what it holds now.")
	var others := PackedStringArray()
	for draft in _drafts.at_stake():
		if not (with_built_in_scripts and draft.begins_with(path + "::")):
			others.append(draft)
	if others.is_empty():
		return {}
	return Problem.conflict("saving %s would make the editor also save the person's unsaved work in: %s" % [path, Problem.listed(others)],
			"Ask the person to save or discard it, then repeat the call.")


## Saves, and adds what it wrote to the receipt. An edit is all that has changed since the last save.
func save(root: Node, receipt: Dictionary, edit: McpEdit = null) -> Dictionary:
	var path := root.scene_file_path
	var scripts := _hash_open_files()
	# The editor packs into the cached scene if there is one, which spares packing it again.
	var packed := ResourceLoader.get_cached_ref(path) as PackedScene
	if not packed:
		packed = PackedScene.new()
		packed.take_over_path(path)
	EditorInterface.save_scene_as(path, false)
	var complaint := _widgets.dismiss_dialog()
	if complaint:
		_buffers.doubt(path)
		return Problem.unavailable("it could not save %s: %s" % [path, complaint], "Remove the cause, then repeat the call.")
	receipt.merge(_buffers.record_save(root, packed, edit))
	var now := _hash_open_files()
	var tidied := scripts.keys().filter(func(file: String) -> bool: return scripts[file] != now.get(file))
	if tidied:
		receipt["tidied"] = tidied
	return {}


func _hash_open_files() -> Dictionary:
	var hashes := {}
	for script in EditorInterface.get_script_editor().get_open_scripts():
		if not script.is_built_in():
			hashes[script.resource_path] = FileAccess.get_sha256(script.resource_path)
	return hashes
