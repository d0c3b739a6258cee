@tool
extends "../gen/commands.gd"
## Stops the game between frames, and serves the server there.
##
## A frozen game's main thread stays in [method _wait], so nothing runs whatever its process mode,
## and [member SceneTree.paused] is left to the game.

const ProbeDialler := preload("../channel/dialler.gd")
const ProbeInputs := preload("inputs.gd")
const ProbeMarks := preload("marks.gd")
const ProbeStep := preload("step.gd")
const ProbeWorld := preload("world.gd")

const _OPTIONS := "GODOT_MCP_PROBE"
## A step reports this often, which shows that the game is alive and lets the server cancel.
const _REPORT_MSEC := 200
const _IDLE_USEC := 1000000
## Deferred calls defer others: a layout takes two rounds for each level of containers.
const _SETTLING_ROUNDS := 32

var _tree: SceneTree
var _options: Dictionary
var _real_time: bool
var _dialler := ProbeDialler.new()
var _marks: ProbeMarks
var _world: ProbeWorld
var _inputs: ProbeInputs
var _step: ProbeStep
## The request that waits for the step's report.
var _asking := {}
var _report_at := 0
## The next frame after which there is something to do.
var _due := 0
var _shares_display := false
var _frozen := false
var _changed := false
var _quitting := false
var _stopped_at := 0


func _init(tree: SceneTree) -> void:
	_tree = tree
	_options = JSON.parse_string(OS.get_environment(_OPTIONS))
	OS.unset_environment(_OPTIONS)
	seed(int(_options["seed"]))
	_real_time = _options["realTime"]
	for uid: String in _options["uids"]:
		ResourceUID.add_id(ResourceUID.text_to_id(uid), _options["uids"][uid])
	# The project's settings may have silenced the game.
	Engine.print_to_stdout = true
	Engine.print_error_messages = true
	_marks = ProbeMarks.new(_options["token"])
	OS.add_logger(_marks)
	_world = ProbeWorld.new(tree)
	_inputs = ProbeInputs.new(_world, _options["virtual"])
	tree.process_frame.connect(_on_process_frame)
	if DisplayServer.get_name() == "headless":
		tree.root.tree_entered.connect(_size_window, CONNECT_ONE_SHOT)
	elif not _real_time and not _options["virtual"]:
		_shares_display = true
		# The person's keys and mouse would change the game, and losing the focus releases held inputs.
		DisplayServer.window_set_flag(DisplayServer.WINDOW_FLAG_NO_FOCUS, true)
		DisplayServer.window_set_flag(DisplayServer.WINDOW_FLAG_MOUSE_PASSTHROUGH, true)


func finish() -> void:
	_freeze(false)
	OS.remove_logger(_marks)
	_marks.put(_stopped_at if _quitting else Engine.get_process_frames() - 1)


# With no display the window would be 64 pixels wide, and every layout with it.
func _size_window() -> void:
	var size := Vector2i()
	for axis in 2:
		var side: String = ["width", "height"][axis]
		size[axis] = ProjectSettings.get_setting_with_override("display/window/size/window_%s_override" % side)
		if size[axis] <= 0:
			size[axis] = ProjectSettings.get_setting_with_override("display/window/size/viewport_" + side)
	_tree.root.size = size


# A call that a timer defers comes after the frame's nodes, timers, tweens and deletions.
func _on_process_frame() -> void:
	if Engine.get_process_frames() >= _due or Time.get_ticks_msec() >= _report_at:
		_tree.create_timer(0.0).timeout.connect(_settle.bind(_SETTLING_ROUNDS, _end_frame), CONNECT_DEFERRED)


func _settle(rounds: int, then: Callable) -> void:
	if rounds > 0:
		_settle.call_deferred(rounds - 1, then)
	else:
		then.call()


func _end_frame() -> void:
	if Engine.get_process_frames() == 0:
		_draw_roughly(true)
		_dial()
	elif _step:
		_step.observe()
	_serve()


func _dial() -> void:
	_freeze(not _real_time)
	_dialler.dial(_options["endpoint"], _options["secret"], {"viewport": _world.viewport_size(), "mark": _marks.settle()})
	while _dialler.state in [ProbeDialler.State.DIALLING, ProbeDialler.State.GREETED]:
		OS.delay_usec(100)
		_dialler.poll()


## Answers requests until one needs a frame to run.
func _serve() -> void:
	while not _quitting:
		if _asking and (_step.done or Time.get_ticks_msec() >= _report_at):
			_answer(_asking, {"result": _step.report()})
			_asking = {}
		elif _asking:
			if _inputs.deliver():
				break
			_step.abort()
			continue
		var request := _wait()
		if request.is_empty():
			if not _inputs.deliver():
				_step.abort()
			break
		_handle(request)
		if _changed:
			# What a change defers, such as drawing, happens only once this call has returned.
			_changed = false
			_settle(_SETTLING_ROUNDS, _serve)
			return
	_freeze(false)
	_due = mini(_step.next_due(), _inputs.next_due()) if _asking and not _real_time else 0


## Gives the next request. It is empty if the game runs in real time and there is none.
func _wait() -> Dictionary:
	_freeze(not _real_time)
	var since := Time.get_ticks_usec()
	while true:
		_dialler.poll()
		if _dialler.state == ProbeDialler.State.CLOSED:
			_probe_quit({})
		var request := _dialler.take()
		if request or _quitting or (_real_time and not _dialler.is_sending()):
			return request
		if _shares_display and Time.get_ticks_usec() - since > _IDLE_USEC:
			# A desktop offers to kill a window that does not answer it.
			DisplayServer.process_events()
		# A burst of calls is answered at once, and an idle game costs next to nothing.
		@warning_ignore("integer_division")
		OS.delay_usec(clampi((Time.get_ticks_usec() - since) / 1000, 20, 10000))
	return {}


func _handle(request: Dictionary) -> void:
	_asking = {}
	if _step and request["command"] != "probe.wait":
		_step = null
		_inputs.drop()
	var reply := dispatch(request)
	if _world.error:
		reply = {"error": _world.take_error()}
	if _step and reply.has("result"):
		_asking = request
		_report_at = Time.get_ticks_msec() + _REPORT_MSEC
	else:
		_step = null
		_answer(request, reply)


func _answer(request: Dictionary, reply: Dictionary) -> void:
	var result: Dictionary = reply.get("result", {})
	if result.has("mark"):
		result["mark"] = _marks.settle()
	_dialler.answer(request, reply)


# The mixer has a thread of its own, which waits for this lock.
func _freeze(frozen: bool) -> void:
	if frozen and not _frozen:
		AudioServer.lock()
	elif _frozen and not frozen:
		AudioServer.unlock()
	_frozen = frozen


# Every frame is drawn, since particles and on-screen notifiers live by that. But where nobody sees
# them, 3D frames need few pixels, and in software each one costs.
func _draw_roughly(roughly: bool) -> void:
	if _options["virtual"]:
		var root := _tree.root
		RenderingServer.viewport_set_scaling_3d_scale(root.get_viewport_rid(), 0.1 if roughly else root.scaling_3d_scale)
		RenderingServer.viewport_set_msaa_3d(root.get_viewport_rid(), int(Viewport.MSAA_DISABLED if roughly else root.msaa_3d))


## Loads a part that most games never need, and that would slow each start.
func _part(file: String) -> Variant:
	return _tree.call(&"load_part", file).new(_world)


func _probe_step(input: Dictionary) -> Dictionary:
	_step = ProbeStep.new(_world, _inputs, input)
	return {}


func _probe_wait(_input: Dictionary) -> Dictionary:
	return {} if _step else fail(Contract.CODE_CONFLICT, "the step was abandoned")


func _probe_tree(input: Dictionary) -> Dictionary:
	return _part("survey.gd").list(input["query"], input["skip"], input["limit"])


func _probe_patch(input: Dictionary) -> Dictionary:
	_changed = true
	return _part("patch.gd").apply(input)


func _probe_stage(input: Dictionary) -> Dictionary:
	_changed = true
	return _part("stage.gd").arrange(input)


func _probe_picture(_input: Dictionary) -> Dictionary:
	_draw_roughly(false)
	RenderingServer.force_draw(true, 0.0)
	var image := _tree.root.get_texture().get_image()
	_draw_roughly(true)
	if _tree.root.use_hdr_2d:
		image.convert(Image.FORMAT_RGBA8)
		image.linear_to_srgb()
	image.convert(Image.FORMAT_RGB8)
	return {
		"frame": Engine.get_process_frames(),
		"png": Marshalls.raw_to_base64(image.save_png_to_buffer()),
		"viewport": _world.viewport_size(),
	}


func _probe_quit(_input: Dictionary) -> Dictionary:
	_quitting = true
	_stopped_at = Engine.get_process_frames()
	_tree.quit()
	return {}
