@tool
extends RefCounted
## The open scenes. The editor saves, and keeps a history for, only the one in front.

const Problem := preload("problem.gd")

## How long a tab stays in front for a command that does not come again.
const _VISIT_MSEC := 2000

## Before Godot 4.5 a root can be had only while its tab is in front.
var _seen := {}
var _return_to := ""
var _return_msec := 0


func _init(plugin: EditorPlugin) -> void:
	plugin.scene_changed.connect(_on_scene_changed)


static func edited_path() -> String:
	var root := EditorInterface.get_edited_scene_root()
	return root.scene_file_path if root else ""


## Gives null where the editor cannot tell.
static func is_unsaved(path: String) -> Variant:
	if EditorInterface.has_method(&"get_unsaved_scenes"):
		return path.is_empty() or path in EditorInterface.call(&"get_unsaved_scenes")
	return null


static func require_open(path: String) -> Dictionary:
	var open := EditorInterface.get_open_scenes()
	if open.has(path):
		return {}
	return Problem.not_found("%s is not open in the editor" % path if path else "the editor has no scene open",
			"The open scenes are: %s." % Problem.listed(open) if open else "Open a scene first.")


func roots() -> Array[Node]:
	var found: Array[Node] = []
	if EditorInterface.has_method(&"get_open_scene_roots"):
		found.assign(EditorInterface.call(&"get_open_scene_roots"))
		return found
	_on_scene_changed(EditorInterface.get_edited_scene_root())
	for path in EditorInterface.get_open_scenes():
		if is_instance_valid(_seen.get(path)):
			found.append(_seen[path])
	return found


## Gives an open scene's root, or null. An empty path means the edited scene.
func root_of(path: String) -> Node:
	if path.is_empty():
		return EditorInterface.get_edited_scene_root()
	for root in roots():
		if root.scene_file_path == path:
			return root
	return null


## Brings an open scene to the front for one command, which must be sent again: the scene dock loses
## track of nodes that change in the frame in which the tab does.
func visit(path: String) -> Dictionary:
	var front := edited_path()
	var problem := require_open(path)
	_return_msec = 0
	if problem or front == path:
		return problem
	EditorInterface.open_scene_from_path(path)
	_return_to = front
	_return_msec = Time.get_ticks_msec() + _VISIT_MSEC
	return Problem.not_ready("changing_scene")


func is_visiting() -> bool:
	return not _return_to.is_empty()


## Ends a visit that is over, and tells whether there was one.
func go_back() -> bool:
	if _return_to.is_empty() or Time.get_ticks_msec() < _return_msec:
		return false
	if EditorInterface.get_open_scenes().has(_return_to):
		EditorInterface.open_scene_from_path(_return_to)
	_return_to = ""
	return true


func _on_scene_changed(root: Node) -> void:
	if root:
		_seen[root.scene_file_path] = root
