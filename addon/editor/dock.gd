@tool
extends VBoxContainer
## Shows the connection, the project and the agent's recent actions.

const Contract := preload("../gen/contract.gd")

const _MOST_ACTIONS := 100
const _VERBS := {
	Contract.COMMAND_BRIDGE_OPEN: "Open",
	Contract.COMMAND_BRIDGE_SAVE: "Save",
	Contract.COMMAND_BRIDGE_EDIT: "Edit",
	Contract.COMMAND_BRIDGE_SELECT: "Select",
	Contract.COMMAND_BRIDGE_STEP: "Undo in",
	Contract.COMMAND_BRIDGE_TAKE_UP: "Write",
}

var _connection := Label.new()
var _actions := ItemList.new()


func _init() -> void:
	name = "MCP"
	_connection.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_connection.custom_minimum_size.x = 100
	_connection.text = "Starting"
	var project := Label.new()
	project.text = "Project: %s" % ProjectSettings.get_setting("application/config/name")
	project.tooltip_text = ProjectSettings.globalize_path("res://")
	project.mouse_filter = MOUSE_FILTER_PASS
	project.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var heading := Label.new()
	heading.text = "Recent actions"
	heading.theme_type_variation = &"HeaderSmall"
	_actions.size_flags_vertical = SIZE_EXPAND_FILL
	_actions.theme_type_variation = &"ItemListSecondary"
	for child: Control in [_connection, project, heading, _actions]:
		add_child(child)


func show_connection(connected: bool, served: bool, trouble: String) -> void:
	var text := "Connected"
	var color := &"success_color"
	if not connected:
		text = "Not connected: " + trouble if trouble else "Waiting for a godot-mcp server"
		color = &"error_color" if trouble else &"font_disabled_color"
	elif not served:
		text = "Waiting: a newer editor of this project is served"
		color = &"warning_color"
	if text != _connection.text:
		_connection.text = text
		_connection.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))


## Lists a request that changed something, or was refused.
func show_action(request: Dictionary, reply: Dictionary) -> void:
	var input: Dictionary = request["input"]
	var error: Dictionary = reply.get("error", {})
	var files: Array = input.get("files", [{"path": input.get("path", reply.get("result", {}).get("scene", ""))}])
	if not _VERBS.has(request["command"]) or error.has("notReady") or files.is_empty():
		return
	var path: String = files[0]["path"]
	var verb: String = "Redo in" if input.get("redo") else _VERBS[request["command"]]
	var text := "%s  %s %s" % [Time.get_time_string_from_system(), verb, path.get_file()]
	if files.size() > 1:
		text += " and %d more" % (files.size() - 1)
	var item := _actions.add_item(text, get_theme_icon(&"StatusError" if error else &"StatusSuccess", &"EditorIcons"), false)
	_actions.set_item_tooltip(item, "Refused: %s" % error["message"] if error else path)
	_actions.move_item(item, 0)
	_actions.item_count = mini(_actions.item_count, _MOST_ACTIONS)
