extends SceneTree
## Stands in for GUT's command line: the same configuration, output, report and exit status.


class Errors extends Logger:
	var last := ""

	func _log_error(_function: String, _file: String, _line: int, code: String, _rationale: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		last = code


var _errors := Errors.new()
var _failed := false


func _initialize() -> void:
	OS.add_logger(_errors)
	var config: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_args()[-1].trim_prefix("-gconfig=")))
	var paths: Array = config.get("tests", [])
	for folder: String in config.get("dirs", []):
		for file in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				paths.append(folder.path_join(file))
	var cases := ""
	for path: String in paths:
		var script: GDScript = load(path)
		if script.can_instantiate():
			cases += _run(script, str(config.unit_test_name))
	FileAccess.open(str(config.junit_xml_file), FileAccess.WRITE).store_string("<testsuites><testsuite>%s</testsuite></testsuites>" % cases)
	OS.remove_logger(_errors)
	quit(1 if _failed else 0)


func _run(script: GDScript, wanted: String) -> String:
	print(script.resource_path)
	var cases := ""
	for method in script.get_script_method_list():
		var test := str(method.name)
		if test != "before_all" and not (test.begins_with("test_") and (wanted == "" or wanted in test)):
			continue
		print("* ", test)
		var suite: GutTest = script.new()
		_errors.last = ""
		suite.call(test)
		if _errors.last:
			suite.failures.append("Unexpected Errors:\n    [1] <engine-2>%s\n      at line -1" % _errors.last)
		var body := "<skipped/>" if suite.is_pending else ""
		for failure in suite.failures:
			print("    [Failed]:  ", failure)
			body = '<failure message="failed"><![CDATA[%s]]></failure>' % suite.failures[0]
			_failed = true
		if test != "before_all":
			cases += '<testcase name="%s" classname="%s">%s</testcase>' % [test, script.resource_path.trim_prefix("res://"), body]
		suite.free()
	return cases
