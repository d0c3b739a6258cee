@tool
extends RefCounted
## Tells whether an open scene is the one in its file.
##
## A scene in the editor's tree differs in small ways from a fresh instance of its file. So each is
## first compared with what it was when the editor last read or wrote that file.

const Contract := preload("../gen/contract.gd")
const McpDigest := preload("digest.gd")
const McpEdit := preload("edit.gd")
const Problem := preload("problem.gd")
const Resets := preload("resets.gd")
const McpTabs := preload("tabs.gd")
const McpWidgets := preload("widgets.gd")

## Layout and tool scripts finish in the frames after a scene has opened.
const _FRAMES_TO_SETTLE := 2

var _tabs: McpTabs
var _widgets: McpWidgets
## By path, the file's hash and the digest's parts. Empty for a scene that was open before the plugin.
var _baselines: Dictionary
var _saved := {}
var _frames_to_settle := 0
## A path and a frame. Until that frame ends, only the add-on can change the scene.
var _just_saved := []


func _init(plugin: EditorPlugin, tabs: McpTabs, widgets: McpWidgets, baselines: Dictionary) -> void:
	_tabs = tabs
	_widgets = widgets
	_baselines = baselines
	for path in EditorInterface.get_open_scenes():
		_baselines.get_or_add(path, {})
	plugin.scene_changed.connect(_on_scene_changed.unbind(1))
	plugin.scene_closed.connect(_on_scene_closed)
	plugin.scene_saved.connect(_on_scene_saved)
	_frames_to_settle = _FRAMES_TO_SETTLE


## Records the scenes that were just opened or saved. Gives true while it is waiting to.
func catch_up() -> bool:
	if _frames_to_settle == 0 or _widgets.shows_progress():
		return false
	_frames_to_settle -= 1
	if _frames_to_settle > 0:
		return true
	for root in _tabs.roots():
		# Godot says that it saved even when it could not, and then shows a dialog.
		if not _baselines.has(root.scene_file_path) or _saved.has(root.scene_file_path) and not _widgets.dialog():
			record(root, McpDigest.of_scene(root))
	_saved.clear()
	return false


## Notes that a scene is now the one in its file. Gives the file's "sha256" and the scene's "digest".
func record(root: Node, digest: McpDigest) -> Dictionary:
	var path := root.scene_file_path
	var sums := {"sha256": FileAccess.get_sha256(path) if path else ""}
	if digest and path:
		_baselines[path] = {"sha256": sums["sha256"], "parts": digest.parts}
		sums["digest"] = digest.sum()
	if _saved.erase(path) and _saved.is_empty() and _tabs.roots().all(_is_known):
		_frames_to_settle = 0
	return sums


## Is [method record] for the add-on's own save. After an edit, what the save has packed mostly spares
## packing the scene again.
func record_save(root: Node, packed: PackedScene, edit: McpEdit) -> Dictionary:
	var digest: McpDigest = McpDigest.of_packed(root, packed) if edit else null
	if not digest or not Resets.spared(root, _baselines.get(root.scene_file_path, {}).get("parts", {}), digest, edit.written()):
		digest = McpDigest.of_scene(root)
	_just_saved = [root.scene_file_path, Engine.get_process_frames()]
	return record(root, digest)


## Notes that the add-on may be changing a scene.
func touch() -> void:
	_just_saved = []


func is_settled() -> bool:
	return _frames_to_settle == 0


## Notes that a save has failed.
func doubt(path: String) -> void:
	_saved.erase(path)


## Whether someone else has written the file since the editor read it.
func is_outdated(path: String) -> bool:
	var baseline: Dictionary = _baselines.get(path, {})
	return baseline and baseline["sha256"] != FileAccess.get_sha256(path)


## Names the parts in which a scene differs from its file.
func differences(root: Node, live: McpDigest) -> PackedStringArray:
	var path := root.scene_file_path
	if not live or not FileAccess.file_exists(path):
		return ["all of it"]
	var baseline: Dictionary = {} if is_outdated(path) else _baselines.get(path, {})
	var since_read := live.differences(baseline.get("parts", {}))
	if since_read.is_empty():
		return []
	var scene := ResourceLoader.load(path, "PackedScene", ResourceLoader.CACHE_MODE_IGNORE) as PackedScene
	var copy := scene.instantiate(PackedScene.GEN_EDIT_STATE_MAIN) if scene else null
	if not copy:
		return ["all of it"]
	var stored: McpDigest = McpDigest.of_scene(copy)
	copy.free()
	var from_file := live.differences(stored.parts if stored else {})
	if from_file.is_empty():
		_baselines[path] = {"sha256": FileAccess.get_sha256(path), "parts": live.parts}
	return since_read if from_file and baseline else from_file


func require_saved(root: Node) -> Dictionary:
	var path := root.scene_file_path
	var untouched := _just_saved == [path, Engine.get_process_frames()] and not is_outdated(path)
	touch()
	if untouched:
		return {}
	var differing := differences(root, McpDigest.of_scene(root))
	if differing.is_empty():
		return {}
	if is_outdated(path):
		return require_current(path)
	return Problem.conflict("%s has unsaved edits in the editor, in: %s" % [path, Problem.listed(differing)],
			"Look at them with %s. To keep them, call %s, then repeat the call with the new sha256." % [Contract.TOOL_EDITOR_SCENE_TREE_GET, Contract.TOOL_EDITOR_SCENE_SAVE])


func require_current(path: String) -> Dictionary:
	if not is_outdated(path):
		return {}
	return Problem.conflict("%s has changed on disk since the editor read it" % path,
			"Ask the person to reload the scene. To write the editor's over it, give %s the file's expectedSha256." % Contract.TOOL_EDITOR_SCENE_SAVE)


func _is_known(root: Node) -> bool:
	return _baselines.has(root.scene_file_path)


func _on_scene_changed() -> void:
	if not _tabs.roots().all(_is_known):
		_frames_to_settle = _FRAMES_TO_SETTLE


func _on_scene_closed(path: String) -> void:
	_baselines.erase(path)


func _on_scene_saved(path: String) -> void:
	_saved[path] = true
	_frames_to_settle = maxi(_frames_to_settle, 1)
