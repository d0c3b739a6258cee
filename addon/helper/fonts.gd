extends RefCounted
## Keeps the files of fonts from one request to the next, by the server's keys.

const _MOST_BYTES := 256 << 20

var _files: Dictionary[String, PackedByteArray] = {}
var _bytes := 0


## Takes in all the fonts of one request, as base64.
func keep(sent: Dictionary) -> void:
	if sent and _bytes > _MOST_BYTES:
		_files.clear()
		_bytes = 0
	for key: String in sent:
		if not _files.has(key):
			_files[key] = Marshalls.base64_to_raw(sent[key])
			_bytes += _files[key].size()


## Gives an empty file for a font that has not been sent.
func file_of(key: String) -> PackedByteArray:
	return _files.get(key, PackedByteArray())
