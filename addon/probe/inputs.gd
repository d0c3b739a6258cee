extends RefCounted
## Turns a step's inputs into events.
##
## Events wait in [Input]'s buffer until the engine flushes it before the next frame, as those of a
## real device do. So that frame's polling and handlers both see them, in physics too.

const Contract := preload("../gen/contract.gd")
const ProbePointer := preload("pointer.gd")
const ProbeWorld := preload("world.gd")

const _NEVER := 1 << 62
const _MODIFIERS := {KEY_MASK_CTRL: KEY_CTRL, KEY_MASK_SHIFT: KEY_SHIFT, KEY_MASK_ALT: KEY_ALT, KEY_MASK_META: KEY_META}
const _MODIFIER_FIELDS := {
	KEY_MASK_CTRL: "ctrl_pressed", KEY_MASK_SHIFT: "shift_pressed", KEY_MASK_ALT: "alt_pressed", KEY_MASK_META: "meta_pressed",
}
const _TYPED_KEYS := {"\n": KEY_ENTER, "\t": KEY_TAB}

var _world: ProbeWorld
var _pointer: ProbePointer
## The inputs to come, the last first, and the frame that theirs count from.
var _planned := []
var _began := 0
## The ends of taps, by frame. They outlast the step, so that it does not matter where steps end.
var _releases: Dictionary[int, Array] = {}
var _held_modifiers := 0


func _init(world: ProbeWorld, owns_display: bool) -> void:
	_world = world
	_pointer = ProbePointer.new(world, owns_display)


func plan(inputs: Array) -> void:
	for input: Dictionary in inputs:
		if input.has("action") and not InputMap.has_action(input["action"]):
			var hint := _world.hint(input["action"], InputMap.get_actions())
			_world.fail(Contract.CODE_NOT_FOUND, "the game has no action %s%s" % [input["action"], hint])
		elif input.has("key") and OS.find_keycode_from_string(input["key"]) & KEY_CODE_MASK == KEY_NONE:
			_world.fail(Contract.CODE_INVALID_INPUT, "%s is not a key's name, such as A, Space, Left, Escape or Ctrl+S" % input["key"])
		elif input.has("click") and not input.get("frame"):
			_pointer.control(input["click"])
	_planned = inputs
	_planned.reverse()
	_began = Engine.get_process_frames()


func drop() -> void:
	_planned = []


func take_notes() -> Array:
	return _pointer.take_notes()


func next_due() -> int:
	return mini(_next_planned(), _releases.keys().min() if _releases else _NEVER)


## Sends what the next frame is to see. After a failure, which the world holds, nothing was sent.
func deliver() -> bool:
	var frame := Engine.get_process_frames()
	if next_due() > frame:
		return true
	var due := []
	while _next_planned() <= frame:
		due.append(_aimed(_planned.pop_back()))
	if _world.error:
		return false
	for input: Dictionary in due:
		if input.has("to"):
			_pointer.warp(input["to"])
	var accumulates := Input.use_accumulated_input
	Input.use_accumulated_input = true
	for input: Dictionary in _releases.get(frame, []):
		_send(input, false)
	_releases.erase(frame)
	for input: Dictionary in due:
		_begin(input)
	Input.use_accumulated_input = accumulates
	return true


func _next_planned() -> int:
	return _began + int(_planned[-1].get("frame", 0)) if _planned else _NEVER


## Adds where the mouse goes, and the control that is to be there.
func _aimed(input: Dictionary) -> Dictionary:
	var control := _pointer.control(input["click"]) if input.has("click") else null
	if control:
		input.merge({"control": control, "to": _pointer.middle_of(control)})
	elif input.has("mouse") and input.has("position"):
		input["to"] = _pointer.point(input["position"])
	return input


func _begin(input: Dictionary) -> void:
	if input.has("text"):
		_type(input["text"])
		return
	if input.has("to"):
		_pointer.move_to(input["to"])
	elif input.has("relative"):
		_pointer.move_by(input["relative"])
	if input.has("control"):
		_pointer.expect(input["control"])
	if input.get("mouse") == "move":
		return
	_send(input, input.get("pressed", true))
	if input.has("pressed") or (input.has("joyAxis") and not input.has("hold")):
		return
	if input.has("click") and not input.has("hold"):
		_send(input, false)
	else:
		var ends: Array = _releases.get_or_add(Engine.get_process_frames() + int(input.get("hold", 1)), [])
		ends.append(input)


func _send(input: Dictionary, pressed: bool) -> void:
	var strength := _world.number(input.get("strength", 1.0)) if pressed else 0.0
	if input.has("key"):
		_press_chord(OS.find_keycode_from_string(input["key"]), pressed)
	elif input.has("touch"):
		_pointer.touch(input["touch"], input.get("position"), pressed)
	elif input.has("action"):
		ProbePointer.emit(InputEventAction.new(), {"action": input["action"], "pressed": pressed, "strength": strength})
	elif input.has("joyButton"):
		ProbePointer.emit(InputEventJoypadButton.new(), {"device": input.get("device", 0), "button_index": input["joyButton"], "pressed": pressed})
	elif input.has("joyAxis"):
		ProbePointer.emit(InputEventJoypadMotion.new(), {"device": input.get("device", 0), "axis": input["joyAxis"], "axis_value": strength})
	else:
		_pointer.press(input.get("mouse", "left"), pressed)


func _type(text: String) -> void:
	for character in text:
		var key: int = _TYPED_KEYS.get(character, character.to_upper().unicode_at(0))
		for pressed: bool in [true, false]:
			_press_key(key, pressed, 0 if _TYPED_KEYS.has(character) else character.unicode_at(0))


func _press_chord(chord: int, pressed: bool) -> void:
	var keys := [chord & KEY_CODE_MASK]
	for mask: int in _MODIFIERS:
		if chord & mask and _MODIFIERS[mask] not in keys:
			keys.insert(0 if pressed else keys.size(), _MODIFIERS[mask])
	for key: int in keys:
		var mask: Variant = _MODIFIERS.find_key(key)
		if mask:
			_held_modifiers = _held_modifiers | mask if pressed else _held_modifiers & ~mask
			_pointer.modifiers = _modifier_fields()
		var character := 0
		if key < KEY_SPECIAL and not _held_modifiers & ~KEY_MASK_SHIFT:
			character = key if _held_modifiers else char(key).to_lower().unicode_at(0)
		_press_key(key, pressed, character)


func _press_key(key: int, pressed: bool, character: int) -> void:
	var fields := {"keycode": key, "physical_keycode": key, "key_label": key, "unicode": character, "pressed": pressed}
	ProbePointer.emit(InputEventKey.new(), fields.merged(_modifier_fields(key)))


## A modifier's own event does not have it set.
func _modifier_fields(key: int = KEY_NONE) -> Dictionary:
	var fields := {}
	for mask: int in _MODIFIERS:
		fields[_MODIFIER_FIELDS[mask]] = _held_modifiers & mask != 0 and _MODIFIERS[mask] != key
	return fields
