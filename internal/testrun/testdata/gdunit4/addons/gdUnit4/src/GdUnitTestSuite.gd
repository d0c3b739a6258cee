class_name GdUnitTestSuite
extends Node
## Stands in for gdUnit4's base class, with what the tests use of it.

## Each is a line and a message.
var failures: Array[Array] = []
var _got: String


func assert_str(got: String) -> GdUnitTestSuite:
	_got = got
	return self


func is_equal(expected: String) -> void:
	if _got != expected:
		failures.append([get_stack()[1].line, "Expecting:\n '%s'\n but was\n '%s'" % [expected, _got]])
