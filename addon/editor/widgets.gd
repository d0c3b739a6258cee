@tool
extends RefCounted
## Finds the parts of the editor that its API does not hand out. All that relies on its insides is here.

signal debugger_found(debugger: Node)

const _CLASSES: Array[String] = [
	"ProgressDialog", "EditorTitleBar", "EditorAutoloadSettings", "ScriptEditorDebugger", "TextShaderEditor",
]

var _root := EditorInterface.get_base_control().get_tree().root
## By class, a set of instance ids.
var _found := {}


func start() -> void:
	for type in _CLASSES:
		_found[type] = {}
	for node in _root.find_children("*", "", true, false):
		_notice(node)
	_root.get_tree().node_added.connect(_notice)


## Whether the editor is in the middle of some work, and runs the main loop only to draw its progress.
func shows_progress() -> bool:
	return all("ProgressDialog").any(func(node: Node) -> bool: return node.get(&"visible"))


## Gives the modal dialog that is open, or null.
func dialog() -> Window:
	var window := _root.get_last_exclusive_window()
	return window if window != _root else null


## Closes the dialog in which the editor has reported a failure, and gives what it said.
func dismiss_dialog() -> String:
	var window := dialog()
	if not window:
		return ""
	window.hide()
	var text: Variant = window.get(&"dialog_text")
	return text if text else window.title if window.title else window.get_class()


## Presses the item of the main menu that has an input action's shortcut.
func press(action: StringName) -> bool:
	var events := InputMap.action_get_events(action)
	for bar in all("EditorTitleBar"):
		for menu: PopupMenu in bar.find_children("*", "PopupMenu", true, false):
			for i in menu.item_count:
				var shortcut := menu.get_item_shortcut(i)
				if shortcut and events.any(shortcut.matches_event):
					menu.id_pressed.emit(menu.get_item_id(i))
					return true
	return false


## Gives the file of a tab of the script editor, or nothing if the list of tabs is filtered.
func path_of_tab(tab: Control) -> String:
	for list: ItemList in EditorInterface.get_script_editor().find_children("*", "ItemList", true, false):
		for i in list.item_count:
			if is_same(list.get_item_metadata(i), tab.get_index()) and list.get_item_tooltip(i).begins_with("res://"):
				return list.get_item_tooltip(i)
	return ""


func shader_buffers() -> Array[CodeEdit]:
	var buffers: Array[CodeEdit] = []
	for editor in all("TextShaderEditor"):
		buffers.append_array(editor.find_children("*", "CodeEdit", true, false))
	return buffers


func all(type: String) -> Array[Node]:
	var nodes: Array[Node] = []
	var ids: Dictionary = _found[type]
	for id: int in ids.keys():
		if is_instance_id_valid(id):
			nodes.append(instance_from_id(id))
		else:
			ids.erase(id)
	return nodes


func _notice(node: Node) -> void:
	var type := node.get_class()
	if _found.has(type) and not _found[type].has(node.get_instance_id()):
		_found[type][node.get_instance_id()] = true
		if type == "ScriptEditorDebugger":
			debugger_found.emit(node)
