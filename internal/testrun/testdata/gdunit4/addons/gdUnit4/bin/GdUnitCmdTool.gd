extends SceneTree
## Stands in for gdUnit4's command line: the same flags, output, report and exit status.


class Errors extends Logger:
	var last := ""

	func _log_error(function: String, file: String, line: int, code: String, _rationale: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		last = "Godot Runtime Error !\n\t'at: %s (%s:%d)'\nError: '%s'" % [function, file, line, code]


var _errors := Errors.new()
var _failed := false


func _initialize() -> void:
	OS.add_logger(_errors)
	var cases := ""
	for path in _values("-a"):
		var script: GDScript = load(path)
		if script.can_instantiate():
			cases += _run(script)
	if cases:
		var folder := _values("-rd")[0].path_join("report_1")
		DirAccess.make_dir_recursive_absolute(folder)
		FileAccess.open(folder.path_join("results.xml"), FileAccess.WRITE).store_string("<testsuites><testsuite>%s</testsuite></testsuites>" % cases)
	OS.remove_logger(_errors)
	quit(100 if _failed else 0)


func _values(flag: String) -> Array[String]:
	var values: Array[String] = []
	var arguments := OS.get_cmdline_args()
	for i in arguments.size():
		if arguments[i] == flag:
			values.append(arguments[i + 1])
	return values


func _run(script: GDScript) -> String:
	var path := script.resource_path
	var suite: GdUnitTestSuite = script.new()
	var cases := ""
	for method in script.get_script_method_list():
		var test := str(method.name)
		if not test.begins_with("test_") or path + ":" + test in _values("-i"):
			continue
		print("  %s > %s STARTED" % [path, test])
		var arguments: Array = method.args
		var body := "<skipped/>" if arguments else _test(suite, path, test)
		cases += '<testcase name="%s" classname="%s">%s</testcase>' % [test, path.get_file().get_basename(), body]
	if suite.has_method("before") and _test(suite, path, "before"):
		print("%s:finalze\n  Report:\n    line %d: %s" % [path.get_file().get_basename(), suite.failures[0][0], str(suite.failures[0][1]).replace("\n", "\n    ")])
	suite.free()
	return cases


func _test(suite: GdUnitTestSuite, path: String, test: String) -> String:
	_errors.last = ""
	suite.failures.clear()
	suite.call(test)
	var body := '<error message="ERROR: %s:1"><![CDATA[%s]]></error>' % [path, _errors.last] if _errors.last else ""
	for failure in suite.failures:
		body += '<failure message="FAILED: %s:%d">\n<![CDATA[\n%s\n]]>\n</failure>' % [path, failure[0], failure[1]]
	_failed = _failed or body != ""
	return body
