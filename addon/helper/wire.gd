extends RefCounted
## Frames requests and replies.
##
## Replies go to stderr with Godot's own errors, so the server sees which step printed which error.
## Each line of ours begins with a token that no text in a request can guess.

const Codec := preload("../gen/codec.gd")

const _END_OF_REQUEST := "\u001e"
const _READ_BYTES := 65536
## Godot on Windows cuts what one call prints at 16 KiB.
const _LINE_CHARACTERS := 4000

var _token: String


func _init(token: String) -> void:
	_token = token


## Waits for a request. An empty one means that the server has gone.
func receive() -> Dictionary:
	var pieces := PackedStringArray([""])
	while not pieces[-1].ends_with(_END_OF_REQUEST):
		var piece := OS.read_string_from_stdin(_READ_BYTES)
		# One empty read may be the newline that ended the last request.
		if piece.is_empty() and pieces.size() > 1 and pieces[-1].is_empty():
			return {}
		pieces.append(piece)
	mark("begin")
	return JSON.parse_string("".join(pieces).left(-1))


## Tells the server that a step begins.
func mark(step: String) -> void:
	printerr(_token, step)


func send(reply: Dictionary) -> void:
	var text := Codec.stringify(reply)
	var at := 0
	while text.length() - at > _LINE_CHARACTERS:
		printerr(_token, "part ", text.substr(at, _LINE_CHARACTERS))
		at += _LINE_CHARACTERS
	printerr(_token, "end ", text.substr(at))
