@tool
extends RefCounted
## The person's unsaved work outside scenes: scripts, shaders and resources.

const McpDigest := preload("digest.gd")
const Lines := preload("lines.gd")
const McpWidgets := preload("widgets.gd")

const _SHADER_EXTENSIONS: Array[String] = ["gdshader", "gdshaderinc"]

var _widgets: McpWidgets
var _global_history: UndoRedo
var _saved_global_version := 1
var _knows_edited := EditorInterface.has_method(&"is_object_edited")
## The set of files that the editor may write when it saves a scene. Empty until it is needed.
var _savable := {}
## By a saved resource's id, the ids of its parts. It can gain a part only by the edit of another.
var _known_parts := {}


func _init(plugin: EditorPlugin, widgets: McpWidgets) -> void:
	_widgets = widgets
	_global_history = plugin.get_undo_redo().get_history_undo_redo(EditorUndoRedoManager.GLOBAL_HISTORY)
	plugin.scene_saved.connect(_on_scene_saved.unbind(1))
	plugin.resource_saved.connect(_on_resource_saved)
	EditorInterface.get_resource_filesystem().sources_changed.connect(forget_files.unbind(1))


static func is_dirty(buffer: TextEdit) -> bool:
	return buffer.get_version() != buffer.get_saved_version()


## Gives a file's text as a tab shows it.
static func text_of(path: String) -> String:
	return FileAccess.get_file_as_string(path).replace("\r", "") if FileAccess.file_exists(path) else ""


func forget_files() -> void:
	_savable.clear()


## Gives the script editor's buffers, each with its path. That is empty if it cannot be found out.
func buffers() -> Dictionary:
	var found := {}
	var scripts := EditorInterface.get_script_editor().get_open_scripts()
	for tab in EditorInterface.get_script_editor().get_open_script_editors():
		var script: Script = scripts.pop_front() if tab.is_class("ScriptTextEditor") else null
		found[tab.get_base_editor()] = script.resource_path if script else _widgets.path_of_tab(tab)
	return found


## Says why a file must not be written, if that is so.
func hold_on(path: String, open: Dictionary) -> String:
	for buffer: TextEdit in open:
		if is_dirty(buffer) and open[buffer] == path:
			if buffer.text != text_of(path):
				return "unsaved"
			buffer.tag_saved_version() # So that any edit found after the write is a new one.
		if is_dirty(buffer) and open[buffer] == "" and is_plain_text(path):
			return "incomparable"
	if not ResourceLoader.has_cached(path):
		return ""
	if _differs(path):
		return "unsaved"
	if path.get_extension() in _SHADER_EXTENSIONS and _widgets.shader_buffers().any(is_dirty):
		return "incomparable"
	return "incomparable" if _hides_edits() and path.get_extension() in ["tres", "res"] else ""


## Names what a save of a scene would also save.
func at_stake() -> PackedStringArray:
	var names := PackedStringArray()
	var open := buffers()
	for buffer: TextEdit in open:
		if is_dirty(buffer):
			names.append(open[buffer] if open[buffer] else "a text file")
	if _savable.is_empty():
		_list(EditorInterface.get_resource_filesystem().get_filesystem())
	for path: String in _savable:
		if ResourceLoader.has_cached(path) and not names.has(path) and _differs(path):
			names.append(path)
	if _widgets.shader_buffers().any(is_dirty):
		names.append("a tab of the shader editor")
	if _hides_edits():
		names.append("what the global action \"%s\" changed" % _global_history.get_current_action_name())
	return names


## Tells the editor that a resource is the one in its file, so that it does not write it.
func mark_saved(resource: Resource) -> void:
	if _knows_edited:
		var ids := PackedInt64Array()
		for part: Resource in parts_of(resource):
			EditorInterface.call(&"set_object_edited", part, false)
			ids.append(part.get_instance_id())
		_known_parts[resource.get_instance_id()] = ids


static func is_plain_text(path: String) -> bool:
	var extensions := str(EditorInterface.get_editor_settings().get_setting("docks/filesystem/textfile_extensions"))
	return path.get_extension() in (extensions + ",json").split(",")


## Before Godot 4.6 the only trace of an edited resource is in the global history.
func _hides_edits() -> bool:
	return not _knows_edited and _global_history.get_version() != _saved_global_version


## Godot marks every sub-resource of a text file as edited when it loads it, so the mark proves nothing.
func _differs(path: String) -> bool:
	var resource := ResourceLoader.get_cached_ref(path)
	if not _knows_edited or resource is PackedScene or not _is_marked(resource):
		return false
	if not FileAccess.file_exists(path) or FileAccess.file_exists(path + ".import"):
		return false
	if resource is Script or path.get_extension() in _SHADER_EXTENSIONS:
		if str(resource.get(&"source_code" if resource is Script else &"code")).replace("\r", "") != text_of(path):
			return true
	else:
		var stored := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		if not stored or McpDigest.of_resource(stored) != McpDigest.of_resource(resource):
			return true
	mark_saved(resource)
	return false


func _is_marked(resource: Resource) -> bool:
	var id := resource.get_instance_id()
	if not _known_parts.has(id):
		_known_parts[id] = PackedInt64Array(parts_of(resource).keys().map(func(part: Resource) -> int: return part.get_instance_id()))
	return _any_edited(_known_parts[id])


func _any_edited(parts: PackedInt64Array) -> bool:
	for part in parts:
		if is_instance_id_valid(part) and EditorInterface.call(&"is_object_edited", instance_from_id(part)):
			return true
	return false


## Gives the set of a resource and those that are built into it.
static func parts_of(resource: Resource) -> Dictionary:
	var parts := {resource: true}
	var values: Array = [] if resource is Script else Lines.snapshot(resource).values()
	while values:
		var value: Variant = values.pop_back()
		if value is Array:
			values.append_array(value)
		elif value is Dictionary:
			values.append_array(value.keys() + value.values())
		elif value is Resource and value.is_built_in() and not parts.has(value):
			parts[value] = true
			values.append_array(Lines.snapshot(value).values())
	return parts


func _list(folder: EditorFileSystemDirectory) -> void:
	for i in folder.get_file_count():
		var path := folder.get_file_path(i)
		if folder.get_file_type(i) != &"PackedScene" and not FileAccess.file_exists(path + ".import"):
			_savable[path] = true
	for i in folder.get_subdir_count():
		_list(folder.get_subdir(i))


## The editor is about to save the edited resources too, and to clear their marks.
func _on_scene_saved() -> void:
	_saved_global_version = _global_history.get_version()
	for id: int in _known_parts.keys():
		if not is_instance_id_valid(id) or _any_edited(_known_parts[id]):
			_known_parts.erase(id)


func _on_resource_saved(resource: Resource) -> void:
	_known_parts.erase(resource.get_instance_id())
	if not _savable.has(resource.resource_path):
		forget_files()
