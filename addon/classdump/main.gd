@tool
extends MainLoop
## Describes one class for each line of JSON on stdin.
##
## Run with --editor: the editor's saver is the one to match, and it stores other properties than
## a game's. A main loop that is no SceneTree gets its rules without starting its interface.

const Subject := preload("subject.gd")
const Survey := preload("survey.gd")

## The surveys so far, by class. A subclass starts from that of its nearest ancestor.
var _surveys: Dictionary = {}


func _process(_delta: float) -> bool:
	# Godot puts theme items in the order of saving at the end of its first frame.
	if Engine.get_process_frames() == 0:
		return false
	# Setters complain about every value that they reject.
	Engine.print_error_messages = false
	print("@ready")
	var line := OS.read_string_from_stdin()
	while not line.strip_edges().is_empty():
		var request: Dictionary = JSON.parse_string(line)
		print("@class ", JSON.stringify(_describe(request), "", true, true))
		line = OS.read_string_from_stdin()
	return true


func _describe(request: Dictionary) -> Dictionary:
	var type: String = request["class"]
	if not request["instantiate"]:
		return {"properties": _declared(type)}
	var avoid: Array = request["avoid"]
	var survey := Survey.new(type, avoid)
	if request["probe"] and survey.has_defaults():
		survey.probe(_nearest_survey(type))
		_surveys[type] = survey
	return survey.report()


func _declared(type: String) -> Array[Dictionary]:
	if type.is_empty():
		return []
	var properties := _declared(ClassDB.get_parent_class(type))
	properties.append_array(ClassDB.class_get_property_list(type, true).filter(Subject.is_property))
	return properties


func _nearest_survey(type: String) -> Survey:
	while not type.is_empty() and not _surveys.has(type):
		type = ClassDB.get_parent_class(type)
	return _surveys.get(type)
