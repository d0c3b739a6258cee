@tool
extends RefCounted
## Builds the error of a reply. An empty dictionary is no problem.

const Contract := preload("../gen/contract.gd")

const _MOST_LISTED := 10


static func conflict(message: String, next: String) -> Dictionary:
	return {"code": Contract.CODE_CONFLICT, "message": message, "next": next}


static func not_found(message: String, next: String) -> Dictionary:
	return {"code": Contract.CODE_NOT_FOUND, "message": message, "next": next}


static func unavailable(message: String, next: String) -> Dictionary:
	return {"code": Contract.CODE_UNAVAILABLE, "message": "editor: " + message, "next": next}


## Asks the server to try again. An empty reason is no problem.
static func not_ready(reason: String) -> Dictionary:
	return {"code": Contract.CODE_UNAVAILABLE, "message": "", "notReady": reason} if reason else {}


static func listed(names: PackedStringArray) -> String:
	var text := ", ".join(names.slice(0, _MOST_LISTED))
	return text + " and %d more" % (names.size() - _MOST_LISTED) if names.size() > _MOST_LISTED else text
