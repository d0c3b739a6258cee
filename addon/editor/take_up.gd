@tool
extends RefCounted
## Replaces the editor's copies of files that the server has written, so that it never saves stale ones.

const McpBuffers := preload("buffers.gd")
const McpDigest := preload("digest.gd")
const McpDrafts := preload("drafts.gd")
const McpSettings := preload("settings.gd")
const McpTabs := preload("tabs.gd")
const McpWidgets := preload("widgets.gd")

const _AUTO_RELOAD := "text_editor/behavior/files/auto_reload_scripts_on_external_change"
const _SIDECARS: Array[String] = ["uid", "import"]

var settings: McpSettings

var _tabs: McpTabs
var _buffers: McpBuffers
var _drafts: McpDrafts
var _widgets: McpWidgets
var _files := EditorInterface.get_resource_filesystem()
var _changes: Array[Dictionary] = []
var _scenes_to_reload: Array[String] = []
var _assets := {}
var _wants_scan := false
## Godot stops calling itself scanning when its thread ends, a frame before it imports what that found.
var _awaits_scan := false


func _init(tabs: McpTabs, buffers: McpBuffers, drafts: McpDrafts, widgets: McpWidgets) -> void:
	_tabs = tabs
	_buffers = buffers
	_drafts = drafts
	_widgets = widgets
	settings = McpSettings.new(widgets)
	_files.sources_changed.connect(_on_scan_ended.unbind(1))


## Whether some of a scene's nodes come from another scene.
static func is_made_of(root: Node, scene: String) -> bool:
	if not is_scene(scene) or root.scene_file_path == scene:
		return false
	var seen := {"": true}
	for node: Node in root.find_children("*", "", true, false) + [root]:
		var path := node.scene_file_path
		while not seen.has(path):
			seen[path] = true
			path = _base_of(path)
	return seen.has(scene)


static func is_scene(path: String) -> bool:
	return path.get_extension() in ["tscn", "scn"]


static func _base_of(path: String) -> String:
	if not is_scene(path) or not FileAccess.file_exists(path):
		return ""
	# Most scenes have none, and loading one takes far longer than reading it.
	if path.ends_with(".tscn") and not FileAccess.get_file_as_string(path).get_slice("\n[node ", 1).get_slice("\n", 0).contains("instance="):
		return ""
	var scene := load(path) as PackedScene
	var base := scene.get_state().get_node_instance(0) if scene and scene.can_instantiate() else null
	return base.resource_path if base else ""


func add(changes: Array, scan: bool) -> void:
	_changes.append_array(changes)
	_wants_scan = _wants_scan or scan


## Whether some copy in memory is still stale.
func is_reloading() -> bool:
	return not _changes.is_empty() or not _scenes_to_reload.is_empty()


func is_done() -> bool:
	return not is_reloading() and _assets.is_empty() and not _wants_scan and not _awaits_scan


## Does the next piece of work that can be done now, and tells whether there was one.
func catch_up() -> bool:
	if is_done() or _widgets.shows_progress():
		return false
	if _changes:
		_reload_files()
	elif _scenes_to_reload:
		_reload_scene(_scenes_to_reload.pop_front())
	elif _files.is_scanning() or _awaits_scan:
		return false
	elif _assets:
		var assets := PackedStringArray(_assets.keys().filter(FileAccess.file_exists))
		_assets.clear()
		for asset in assets:
			_files.update_file(asset)
		_files.reimport_files(assets)
	else:
		# Godot ignores the call while it has an earlier scan to finish, and is then processing.
		_wants_scan = _files.is_processing()
		_awaits_scan = true
		_files.scan()
	return true


func _on_scan_ended() -> void:
	_awaits_scan = false


## The person may have edited a copy since the write was allowed, for instance while the connection was
## down. Such a copy stays as it is.
func _reload_files() -> void:
	var written := PackedStringArray()
	var open := _drafts.buffers()
	var edited := _changes.map(func(change: Dictionary) -> String: return change["path"]).filter(
			func(path: String) -> bool: return _drafts.hold_on(path, open) == "unsaved")
	_queue_scenes_made_of_changes()
	for change in _changes:
		var path: String = change["path"]
		if change.has("from"):
			_drop(change["from"], path)
		if FileAccess.file_exists(path):
			written.append(path)
		else:
			_drop(path, "")
		if change["change"] != "modified":
			_drafts.forget_files()
	_changes.clear()
	for path in written:
		_register(path)
	var stale := PackedStringArray(Array(written).filter(func(path: String) -> bool: return not edited.has(path)))
	_reload_resources(stale)
	for path: String in Array(written).filter(is_scene).filter(ResourceLoader.has_cached):
		_replace_scene(path)
	_reload_buffers(stale)
	if written.has(McpSettings.FILE):
		settings.reload()


func _drop(path: String, moved_to: String) -> void:
	if path.get_extension() in _SIDECARS or _is_ignored(path):
		return
	EditorInterface.get_file_system_dock().file_removed.emit(path)
	var resource := ResourceLoader.get_cached_ref(path)
	if resource:
		_drafts.mark_saved(resource)
		if moved_to:
			resource.take_over_path(moved_to)
	if DirAccess.dir_exists_absolute(path.get_base_dir()):
		_files.update_file(path)
	else:
		_wants_scan = true


## The editor's own scan goes by times in whole seconds, and would miss a quick second write.
func _register(path: String) -> void:
	if path.get_extension() in _SIDECARS:
		path = path.get_basename()
	if path == McpSettings.FILE or _is_ignored(path) or not FileAccess.file_exists(path):
		return
	if _files.is_scanning() or _files.is_processing() or not _files.get_filesystem_path(path.get_base_dir()):
		_wants_scan = true # Only a scan finds a new folder, and one that has begun may have passed the file.
		_register_uid(path)
	if not _files.get_filesystem_path(path.get_base_dir()):
		return
	if FileAccess.file_exists(path + ".import"):
		_assets[path] = true
	elif ResourceLoader.exists(path) or McpDrafts.is_plain_text(path):
		_files.update_file(path)
	else:
		_wants_scan = true


func _register_uid(path: String) -> void:
	var uid := ResourceLoader.get_resource_uid(path)
	if uid != ResourceUID.INVALID_ID:
		(ResourceUID.set_id if ResourceUID.has_id(uid) else ResourceUID.add_id).call(uid, path)


func _is_ignored(path: String) -> bool:
	var folder := path.get_base_dir()
	return path.contains("/.") or folder != "res://" and (FileAccess.file_exists(folder.path_join(".gdignore")) or _is_ignored(folder))


func _reload_resources(paths: PackedStringArray) -> void:
	var resources := PackedStringArray()
	for path in paths:
		if ResourceLoader.has_cached(path) and not _assets.has(path) and not _is_ignored(path) and not is_scene(path):
			resources.append(path)
	_files.resources_reload.emit(resources)
	for path in resources:
		var resource := ResourceLoader.get_cached_ref(path)
		if resource is Script: # The editor leaves these to its check of file times.
			resource.source_code = FileAccess.get_file_as_string(path)
			resource.reload(true)
		_drafts.mark_saved(resource)


## An instance keeps the old values, which the next save of its scene could write as overrides.
func _queue_scenes_made_of_changes() -> void:
	for root in _tabs.roots():
		var is_stale := _changes.any(func(change: Dictionary) -> bool:
				return FileAccess.file_exists(change["path"]) and is_made_of(root, change["path"]))
		if is_stale and _buffers.differences(root, McpDigest.of_scene(root)).is_empty():
			_scenes_to_reload.append(root.scene_file_path)


## Loading over a scene would reuse its sub-resources, and keep the values that the file no longer sets.
func _replace_scene(path: String) -> void:
	for part: Resource in McpDrafts.parts_of(ResourceLoader.get_cached_ref(path)):
		if part.resource_path.begins_with(path + "::"):
			part.resource_path = ""
	ResourceLoader.load(path, "PackedScene", ResourceLoader.CACHE_MODE_REPLACE)


func _reload_scene(path: String) -> void:
	if path == McpTabs.edited_path():
		EditorInterface.get_selection().clear() # Godot 4.6.1 can crash otherwise.
	if EditorInterface.get_open_scenes().has(path):
		EditorInterface.reload_scene_from_path(path)


func _reload_buffers(paths: PackedStringArray) -> void:
	var open := _drafts.buffers()
	var stale := open.keys().filter(func(buffer: TextEdit) -> bool: return paths.has(open[buffer]))
	for buffer: TextEdit in stale:
		var caret := Vector2i(buffer.get_caret_column(), buffer.get_caret_line())
		var scroll := buffer.scroll_vertical
		buffer.text = McpDrafts.text_of(open[buffer])
		buffer.tag_saved_version()
		buffer.set_caret_line(caret.y)
		buffer.set_caret_column(caret.x)
		buffer.scroll_vertical = scroll
	if stale.is_empty():
		return
	# A tab learns its file's new time only from the check that the editor makes when it gets the focus.
	var preferences := EditorInterface.get_editor_settings()
	var usual: bool = preferences.get_setting(_AUTO_RELOAD)
	preferences.set_setting(_AUTO_RELOAD, true)
	EditorInterface.get_script_editor().notification(Node.NOTIFICATION_APPLICATION_FOCUS_IN)
	preferences.set_setting(_AUTO_RELOAD, usual)
