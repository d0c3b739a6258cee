@tool
extends RefCounted
## The undo history of the scene in front.

const Contract := preload("../gen/contract.gd")
const McpEdit := preload("edit.gd")
const Problem := preload("problem.gd")
const McpWidgets := preload("widgets.gd")

var _manager: EditorUndoRedoManager
var _widgets: McpWidgets
## By an UndoRedo's id. Godot's own version comes back after an undo and another action.
var _versions := {}
## Starts anywhere, so that a version from before a restart is not taken for one of these.
var _last_version := randi_range(1, 999) * 1000


func _init(plugin: EditorPlugin, widgets: McpWidgets) -> void:
	_manager = plugin.get_undo_redo()
	_widgets = widgets


func version() -> int:
	var history := _of_scene()
	var id := history.get_instance_id()
	if not _versions.has(id):
		history.version_changed.connect(_advance.bind(id))
		_advance(id)
	return _versions[id]


func describe() -> Dictionary:
	var described := {"version": version()}
	if _can(_of_scene(), false):
		described["undo"] = next_action(false)
	if _can(_of_scene(), true):
		described["redo"] = next_action(true)
	return described


func next_action(redo: bool) -> String:
	var history := _of_scene()
	return history.get_action_name(history.get_current_action() + int(redo))


## Adds an edit that has been applied.
func commit(action: String, edit: McpEdit) -> void:
	_manager.create_action(action, UndoRedo.MERGE_DISABLE, EditorInterface.get_edited_scene_root())
	_manager.add_do_method(edit, &"redo")
	_manager.add_undo_method(edit, &"undo")
	for node in edit.created:
		_manager.add_do_reference(node)
	for node in edit.removed:
		_manager.add_undo_reference(node)
	_manager.commit_action(false)


## Gives what keeps the editor's Undo or Redo from taking a step of this scene, and of no other history.
func obstacle(redo: bool, expected_version: Variant) -> Dictionary:
	var verb := "redo" if redo else "undo"
	if expected_version != null and expected_version != version():
		return Problem.conflict("the scene's history has moved on to version %d" % version(),
				"See with %s whose action is next, before you %s it." % [Contract.TOOL_EDITOR_STATUS_GET, verb])
	if not _can(_of_scene(), redo):
		return Problem.conflict("the scene has nothing to %s" % verb, "Its history starts when it is opened.")
	for id: int in [EditorUndoRedoManager.GLOBAL_HISTORY, EditorUndoRedoManager.REMOTE_HISTORY]:
		var printing := Engine.print_error_messages
		Engine.print_error_messages = false # Asking for a history that was never used is an error.
		var other := _manager.get_history_undo_redo(id)
		Engine.print_error_messages = printing
		if other and _can(other, redo):
			return Problem.conflict("the editor's %s history also has a step to %s: %s" % [
				"global" if id == EditorUndoRedoManager.GLOBAL_HISTORY else "remote", verb,
				other.get_action_name(other.get_current_action() + int(redo)),
			], "Make the opposite change with %s, or ask the person to %s." % [Contract.TOOL_SCENE_BATCH_APPLY, verb])
	return {}


## Goes through the menu: stepping an UndoRedo directly puts the editor's own record out of step.
func step(redo: bool) -> Dictionary:
	var before := version()
	if _widgets.press(&"ui_redo" if redo else &"ui_undo") and version() != before:
		return {}
	return Problem.unavailable("its Scene menu did not take the step", "Undo and Redo need a shortcut in the editor's settings.")


func _of_scene() -> UndoRedo:
	return _manager.get_history_undo_redo(_manager.get_object_history_id(EditorInterface.get_edited_scene_root()))


func _can(history: UndoRedo, redo: bool) -> bool:
	return history.has_redo() if redo else history.has_undo()


func _advance(id: int) -> void:
	_last_version += 1
	_versions[id] = _last_version
