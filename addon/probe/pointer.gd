extends RefCounted
## The mouse and the fingers. Requests give points of the root viewport, and events those of the window.

const Contract := preload("../gen/contract.gd")
const ProbeWorld := preload("world.gd")

## How long the display may take to report a move of its pointer.
const _WARP_MSEC := 500
const _MOST_NOTES := 10
const _BUTTONS := {
	"left": MOUSE_BUTTON_LEFT,
	"right": MOUSE_BUTTON_RIGHT,
	"middle": MOUSE_BUTTON_MIDDLE,
	"wheel_up": MOUSE_BUTTON_WHEEL_UP,
	"wheel_down": MOUSE_BUTTON_WHEEL_DOWN,
}

## The fields of an event that say which modifier keys are down.
var modifiers := {}

var _world: ProbeWorld
var _owns_display: bool
var _at := Vector2()
var _buttons := 0
var _fingers: Dictionary[int, Vector2] = {}
## The controls that the clicks under way are meant for.
var _aims := []
var _notes := []


## Swallows events before any node of the game sees them.
class ProbeSink extends Node:
	var heard := false

	func _input(event: InputEvent) -> void:
		heard = heard or event is InputEventMouseMotion
		get_viewport().set_input_as_handled()


func _init(world: ProbeWorld, owns_display: bool) -> void:
	_world = world
	_owns_display = owns_display


static func emit(event: InputEvent, fields: Dictionary) -> void:
	for field: String in fields:
		event.set(field, fields[field])
	Input.parse_input_event(event)


## The text that a control shows, if any.
static func text_of(shown: Control) -> String:
	if shown is RichTextLabel:
		return (shown as RichTextLabel).get_parsed_text()
	return shown.atr(shown.get("text")) if shown.get("text") is String else ""


## Where a control is in the window, through any embedded window or viewport container.
static func window_rect(shown: Control) -> Rect2:
	return shown.get_viewport().get_screen_transform() * shown.get_global_transform_with_canvas() * Rect2(Vector2(), shown.size)


func take_notes() -> Array:
	var taken := _notes
	_notes = []
	return taken


func point(given: Array) -> Vector2:
	return _world.tree.root.get_final_transform() * Vector2(_world.number(given[0]), _world.number(given[1]))


## Finds the control that a path or a text names, and fails unless a person could click it.
func control(name: String) -> Control:
	var found := _world.find(name) as Control
	if not found or not found.is_visible_in_tree():
		found = _showing(name, found)
	if not found:
		return null
	if found is BaseButton and (found as BaseButton).disabled:
		return _world.fail(Contract.CODE_CONFLICT, "%s is disabled, so it cannot be clicked" % _world.path_of(found))
	if not window_rect(found).intersects(Rect2(Vector2(), _world.tree.root.size)):
		return _world.fail(Contract.CODE_CONFLICT, "%s is outside the window, so it cannot be clicked" % _world.path_of(found))
	return found


func middle_of(target: Control) -> Vector2:
	return window_rect(target).intersection(Rect2(Vector2(), _world.tree.root.size)).get_center()


## Notes it if the next press does not reach the control.
func expect(target: Control) -> void:
	if not _world.tree.root.window_input.is_connected(_check_aim):
		_world.tree.root.window_input.connect(_check_aim)
	_aims.append([target, _world.path_of(target), _at])


## As a captured mouse moves: the display's pointer stays where it is.
func move_by(given: Array) -> void:
	move_to(_at + point(given) - point([0, 0]))


func move_to(to: Vector2) -> void:
	emit(InputEventMouseMotion.new(), _mouse_fields(to).merged({"relative": to - _at, "screen_relative": to - _at}))
	_at = to


## Moves the display's own pointer, which is what a viewport asks for the mouse's position. The motion
## that the display reports would double ours, so the game does not get it. It flushes [Input]'s buffer.
func warp(to: Vector2) -> void:
	if not _owns_display or Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		return
	var window := Rect2i(DisplayServer.window_get_position(), DisplayServer.window_get_size())
	var pixel := Vector2i(to.round()).clamp(Vector2i.ZERO, window.size - Vector2i.ONE)
	if DisplayServer.mouse_get_position() == window.position + pixel:
		return
	var sink := ProbeSink.new()
	sink.process_mode = Node.PROCESS_MODE_ALWAYS
	_world.tree.root.add_child(sink, false, Node.INTERNAL_MODE_BACK)
	DisplayServer.warp_mouse(pixel)
	var give_up := Time.get_ticks_msec() + _WARP_MSEC
	while not sink.heard and Time.get_ticks_msec() < give_up:
		DisplayServer.process_events()
		OS.delay_usec(50)
	sink.free()


func press(button: String, pressed: bool) -> void:
	var index: int = _BUTTONS[button]
	if index <= MOUSE_BUTTON_MIDDLE:
		_buttons = _buttons | 1 << (index - 1) if pressed else _buttons & ~(1 << (index - 1))
	emit(InputEventMouseButton.new(), _mouse_fields(_at).merged({"button_index": index, "pressed": pressed}))


## A finger that is down already is dragged.
func touch(finger: int, given: Variant, pressed: bool) -> void:
	var from: Vector2 = _fingers.get(finger, Vector2())
	var to := point(given) if given else from
	if pressed and _fingers.has(finger):
		emit(InputEventScreenDrag.new(), {"index": finger, "position": to, "relative": to - from, "screen_relative": to - from})
	else:
		emit(InputEventScreenTouch.new(), {"index": finger, "position": to, "pressed": pressed})
	if pressed:
		_fingers[finger] = to
	else:
		_fingers.erase(finger)


func _mouse_fields(at: Vector2) -> Dictionary:
	return modifiers.merged({"position": at, "global_position": at, "button_mask": _buttons})


func _showing(text: String, hidden: Control) -> Control:
	var texts := []
	var matches: Array[Control] = []
	for shown: Control in _world.tree.root.find_children("*", "Control", true, false):
		if shown.is_visible_in_tree() and text_of(shown):
			texts.append(text_of(shown))
			if text in [text_of(shown).strip_edges(), shown.get("text")]:
				matches.append(shown)
	if matches.any(func(shown: Control) -> bool: return shown is BaseButton):
		matches = matches.filter(func(shown: Control) -> bool: return shown is BaseButton)
	if matches.size() == 1:
		return matches[0]
	if matches:
		var paths := ", ".join(matches.slice(0, 10).map(_world.path_of))
		return _world.fail(Contract.CODE_CONFLICT, "several controls show \"%s\", so click one by its path: %s" % [text, paths])
	if hidden:
		return _world.fail(Contract.CODE_CONFLICT, "%s is hidden, so it cannot be clicked" % text)
	return _world.fail(Contract.CODE_NOT_FOUND, "no visible control has the path or text \"%s\"%s" % [text, _world.hint(text, texts)])


# The press comes after the motion, so by now the viewport knows what is under the pointer.
func _check_aim(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	if not button or _aims.is_empty() or button.position != _aims[0][2]:
		return
	var aim: Array = _aims.pop_front()
	if not is_instance_valid(aim[0]) or not aim[0].is_inside_tree():
		return
	var target: Control = aim[0]
	var hit := target.get_viewport().gui_get_hovered_control()
	if not hit and target.mouse_filter == Control.MOUSE_FILTER_IGNORE:
		return
	if _notes.size() >= _MOST_NOTES:
		return
	if not hit or not (hit == target or hit.is_ancestor_of(target) or target.is_ancestor_of(hit)):
		_notes.append("the click on %s landed on %s" % [aim[1], _world.path_of(hit) if hit else "no control of its window"])
