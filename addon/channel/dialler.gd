@tool
extends RefCounted
## One connection to the server. Nothing happens but in [method poll], and nothing blocks.

enum State { CLOSED, DIALLING, GREETED, OPEN }

const Codec := preload("../gen/codec.gd")
const Contract := preload("../gen/contract.gd")

var state := State.CLOSED
## Why the connection ended, if either side said.
var reason := ""
## When the server was last heard, by [method Time.get_ticks_msec].
var heard_msec := 0

var _socket: WebSocketPeer
var _secret := ""
var _nonce := ""
var _hello := {}
var _requests: Array[Dictionary] = []


func dial(endpoint: String, secret: String, hello := {}) -> void:
	close()
	_secret = secret
	_hello = hello
	_nonce = Crypto.new().generate_random_bytes(32).hex_encode()
	_socket = WebSocketPeer.new()
	_socket.supported_protocols = [Contract.BRIDGE_SUBPROTOCOL]
	_socket.inbound_buffer_size = Contract.MAX_MESSAGE_BYTES
	_socket.outbound_buffer_size = 2 * Contract.MAX_MESSAGE_BYTES
	heard_msec = Time.get_ticks_msec()
	if _socket.connect_to_url("%s/?nonce=%s" % [endpoint, _nonce]) == OK:
		state = State.DIALLING


## Ends the connection, and drops the requests that were not taken.
func close(why := "") -> void:
	if _socket:
		_socket.close(-1)
	_socket = null
	_requests.clear()
	state = State.CLOSED
	reason = why


func poll() -> void:
	if state == State.CLOSED:
		return
	_socket.poll()
	if _socket.get_ready_state() >= WebSocketPeer.STATE_CLOSING:
		close(_socket.get_close_reason())
	while state != State.CLOSED and _socket.get_available_packet_count() > 0:
		heard_msec = Time.get_ticks_msec()
		var json := JSON.new()
		if json.parse(_socket.get_packet().get_string_from_utf8()) == OK and json.data is Dictionary:
			var message: Dictionary = json.data
			_receive(message)
		else:
			close("the server sent a malformed message")


## Gives the oldest request, as the generated dispatch takes it, or an empty one.
func take() -> Dictionary:
	return _requests.pop_front() if _requests else {}


## Answers a request with what the generated dispatch returned.
func answer(request: Dictionary, reply: Dictionary) -> void:
	var id: int = request["id"]
	if not _send(reply.merged({"id": id, "ok": not reply.has("error")})):
		var error := {"code": Contract.CODE_UNSUPPORTED, "next": "Ask for less in one call.",
				"message": "the answer is over the limit of %d bytes" % Contract.MAX_MESSAGE_BYTES}
		_send({"id": id, "ok": false, "error": error})


func send_event(event: String, data: Dictionary) -> void:
	if state == State.OPEN:
		_send({"event": event, "data": data})


## Whether some of what was sent still waits for [method poll].
func is_sending() -> bool:
	return state == State.OPEN and _socket.get_current_outbound_buffered_amount() > 0


func _receive(message: Dictionary) -> void:
	if state == State.DIALLING:
		_greet(str(message.get("nonce")), str(message.get("proof")))
	elif state == State.GREETED:
		state = State.OPEN
	elif message.has_all(["id", "command", "params"]):
		_requests.append({"id": message["id"], "command": message["command"], "input": message["params"]})
	else:
		_send({})


func _greet(server_nonce: String, server_proof: String) -> void:
	if not Crypto.new().constant_time_compare(_proof("server", server_nonce), server_proof.to_utf8_buffer()):
		close("the server gave no proof that it knows the secret")
		return
	state = State.GREETED
	_socket.set_no_delay(true)
	_send({
		"proof": _proof("dialler", server_nonce).get_string_from_ascii(),
		"project": ProjectSettings.globalize_path("res://"),
		"hello": _hello,
	})


func _proof(side: String, server_nonce: String) -> PackedByteArray:
	var text := "\n".join([side, _nonce, server_nonce]).to_utf8_buffer()
	var digest := Crypto.new().hmac_digest(HashingContext.HASH_SHA256, _secret.to_utf8_buffer(), text)
	return digest.hex_encode().to_ascii_buffer()


## Gives false for a message that is too large to send.
func _send(message: Dictionary) -> bool:
	var bytes := Codec.stringify(message).to_utf8_buffer()
	if bytes.size() > Contract.MAX_MESSAGE_BYTES:
		return false
	if _socket and _socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		_socket.send(bytes, WebSocketPeer.WRITE_MODE_TEXT)
	return true
