extends SceneTree
## Sends each request's input back, as an event and as the result. Prints why the connection ended.

const Dialler := preload("channel/dialler.gd")

var _dialler := Dialler.new()


func _initialize() -> void:
	_dialler.dial(OS.get_cmdline_user_args()[0], OS.get_cmdline_user_args()[1], {"name": "echo"})


func _process(_delta: float) -> bool:
	_dialler.poll()
	var request := _dialler.take()
	if request:
		var input: Dictionary = request["input"]
		_dialler.send_event("heard", input)
		_dialler.answer(request, {"result": input})
	if _dialler.state == Dialler.State.CLOSED:
		print("closed: ", _dialler.reason)
	return _dialler.state == Dialler.State.CLOSED
