@tool
extends RefCounted
## Shortens the editor's sleep between frames during a run of requests. Unfocused, it sleeps 100 ms.

const _SLEEP_USEC := 499
const _RUN_MSEC := 1000

var _usual_usec := 0
var _until_msec := 0


func hurry() -> void:
	_until_msec = Time.get_ticks_msec() + _RUN_MSEC
	if OS.low_processor_usage_mode_sleep_usec > _SLEEP_USEC:
		_usual_usec = OS.low_processor_usage_mode_sleep_usec
		OS.low_processor_usage_mode_sleep_usec = _SLEEP_USEC


func relax() -> void:
	if Time.get_ticks_msec() >= _until_msec:
		restore()


## Leaves alone a value that the editor has set meanwhile, as it does when the focus changes.
func restore() -> void:
	if _usual_usec > 0 and OS.low_processor_usage_mode_sleep_usec == _SLEEP_USEC:
		OS.low_processor_usage_mode_sleep_usec = _usual_usec
	_usual_usec = 0
