class_name GutTest
extends Node
## Stands in for GUT's base class, with what the tests use of it.

var failures: Array[String] = []
var is_pending := false


func assert_eq(got: Variant, expected: Variant) -> void:
	if got != expected:
		failures.append("[%s] expected to equal [%s]:  \n      at line %d" % [got, expected, get_stack()[1].line])


func pending() -> void:
	is_pending = true
