@tool
extends "../gen/commands.gd"
## Serves the commands of spec/bridge.yaml. One that fails has changed nothing.

const McpBuffers := preload("buffers.gd")
const Classes := preload("classes.gd")
const McpDigest := preload("digest.gd")
const McpDrafts := preload("drafts.gd")
const McpEdit := preload("edit.gd")
const Expected := preload("expected.gd")
const McpHistory := preload("history.gd")
const McpLogs := preload("logs.gd")
const Outline := preload("outline.gd")
const Problem := preload("problem.gd")
const McpSaver := preload("saver.gd")
const McpTabs := preload("tabs.gd")
const McpTakeUp := preload("take_up.gd")
const McpWidgets := preload("widgets.gd")

## A save whose receipt is awaited blocks every later command, so that receipt is never pushed out.
const _MOST_RECEIPTS := 256

var served := true
var wants_reload := false

var _widgets := McpWidgets.new()
var _expected := Expected.new()
var _tabs: McpTabs
var _buffers: McpBuffers
var _drafts: McpDrafts
var _history: McpHistory
var _saver: McpSaver
var _take_up: McpTakeUp
var _logs: McpLogs
var _receipts: Dictionary
## The editor takes up a selection only at the end of the next frame. A change of tab before that loses it.
var _just_selected := false


func _init(plugin: EditorPlugin, memory: Dictionary) -> void:
	_tabs = McpTabs.new(plugin)
	_buffers = McpBuffers.new(plugin, _tabs, _widgets, memory.get_or_add("baselines", {}))
	_drafts = McpDrafts.new(plugin, _widgets)
	_history = McpHistory.new(plugin, _widgets)
	_saver = McpSaver.new(_buffers, _drafts, _widgets)
	_take_up = McpTakeUp.new(_tabs, _buffers, _drafts, _widgets)
	_logs = McpLogs.new(_widgets, memory.get_or_add("logs", {}))
	_receipts = memory.get_or_add("receipts", {})


func start() -> void:
	_widgets.start()


func stop() -> void:
	_logs.stop()


## Does work that is left from earlier, and tells whether that has used up this frame.
func catch_up() -> bool:
	if _just_selected:
		_just_selected = false
		return true
	return _tabs.go_back() or _buffers.catch_up() or _take_up.catch_up()


## Takes up what a server that has gone left untold.
func keep_up(connected: bool) -> void:
	if not connected:
		_expected.orphan()
	_take_up.add(_expected.changes(), false)


## Whether another request can be served before the editor has had a frame.
func can_go_on() -> bool:
	return not wants_reload and not _just_selected and not _tabs.is_visiting() and _buffers.is_settled() and _take_up.is_done()


func dispatch(request: Dictionary) -> Dictionary:
	if OS.get_thread_caller_id() != OS.get_main_thread_id():
		return {"error": Problem.unavailable("it was asked from another thread than its main one", "Repeat the call.")}
	var token: String = request["input"].get("token", "") if request["command"] != Contract.COMMAND_BRIDGE_RECEIPT else ""
	if token and _why_not_ready():
		return {"error": Problem.not_ready(_why_not_ready())}
	if request["command"] not in [Contract.COMMAND_BRIDGE_HELD, Contract.COMMAND_BRIDGE_EDIT]:
		_buffers.touch()
	var reply := super(request)
	if token and reply.has("result"):
		_receipts[token] = reply["result"]
		if _receipts.size() > _MOST_RECEIPTS:
			_receipts.erase(_receipts.keys()[0])
	return reply


## Makes a problem the reply, and tells whether there is one.
func _refuse(problem: Dictionary) -> bool:
	if _error.is_empty():
		_error = problem
	return not _error.is_empty()


func _why_busy() -> String:
	if _widgets.shows_progress():
		return "importing" if EditorInterface.get_resource_filesystem().is_scanning() else "working"
	if EditorInterface.get_resource_filesystem().is_scanning():
		return "scanning"
	return "" if _take_up.is_done() else "reloading"


func _why_not_ready() -> String:
	if _why_busy():
		return _why_busy()
	if _widgets.dialog():
		return "modal_dialog"
	return "dragging" if Input.get_mouse_button_mask() else ""


func _bridge_role(input: Dictionary) -> Dictionary:
	served = input["served"]
	return {}


func _bridge_ready(_input: Dictionary) -> Dictionary:
	_refuse(Problem.not_ready(_why_busy()))
	return {}


func _bridge_receipt(input: Dictionary) -> Dictionary:
	return {"receipt": _receipts[input["token"]]} if _receipts.has(input["token"]) else {}


func _bridge_status(_input: Dictionary) -> Dictionary:
	var status := {"openScenes": [], "selection": []}
	for path in EditorInterface.get_open_scenes():
		status["openScenes"].append({"path": path, "unsaved": McpTabs.is_unsaved(path)})
	var root := EditorInterface.get_edited_scene_root()
	if root:
		status.merge({"editedScene": root.scene_file_path, "history": _history.describe()})
		for node in EditorInterface.get_selection().get_selected_nodes():
			status["selection"].append(str(root.get_path_to(node)))
	if _why_not_ready():
		status["notReady"] = _why_not_ready()
	return status


func _bridge_held(input: Dictionary) -> Dictionary:
	keep_up(true)
	if _take_up.is_reloading() and _refuse(Problem.not_ready("reloading")):
		return {}
	var held: Array[Dictionary] = []
	var scenes := EditorInterface.get_open_scenes()
	var buffers := _drafts.buffers()
	for path: String in input["paths"]:
		var why := "open_scene" if scenes.has(path) else _drafts.hold_on(path, buffers)
		var user := "" if why else _unsaved_user_of(path)
		if why or user:
			held.append({"path": path, "why": why} if why else {"path": path, "why": "instanced", "by": user})
		if path == McpTakeUp.McpSettings.FILE:
			_take_up.settings.remember()
	var paths: Array = input["paths"]
	_expected.expect([] if held else paths)
	return {"held": held}


## Finds an open scene that would have to be reloaded, and would lose edits by that.
func _unsaved_user_of(path: String) -> String:
	for root in _tabs.roots():
		if McpTakeUp.is_made_of(root, path) and _buffers.differences(root, McpDigest.of_scene(root)):
			return root.scene_file_path if root.scene_file_path else "a new scene"
	return ""


func _bridge_take_up(input: Dictionary) -> Dictionary:
	if input["files"]:
		_expected.forget()
	_take_up.add(input["files"], input.get("scan", false))
	if _take_up.is_reloading():
		_take_up.catch_up()
	return {}


func _bridge_tree(input: Dictionary) -> Dictionary:
	var root := _tabs.root_of(input["path"])
	if not root:
		_refuse(McpTabs.require_open(input["path"]))
		_refuse(Problem.unavailable("this Godot shows a scene only once its tab has been in front", "Go to it with %s." % Contract.TOOL_EDITOR_SCENE_OPEN))
		return {}
	var top := _node_in(root, input["node"])
	var digest: McpDigest = McpDigest.of_scene(root)
	if not top or not digest:
		return fail(Contract.CODE_UNSUPPORTED, "the editor cannot pack %s" % root.scene_file_path)
	var outline := Outline.new(root, digest.state)
	return {
		"path": root.scene_file_path, "digest": digest.sum(), "unsaved": McpTabs.is_unsaved(root.scene_file_path),
		"matchesFile": _buffers.differences(root, digest).is_empty(),
		"nodes": outline.nodes(top, input), "connections": outline.connections(top),
	}


func _node_in(root: Node, path: String) -> Node:
	var node: Node = null if path.begins_with("/") else root.get_node_or_null(path)
	if node and (node == root or root.is_ancestor_of(node) and node.owner):
		return node
	_refuse(Problem.not_found("%s has no node \"%s\" in the editor" % [root.scene_file_path, path],
			"Give a path from the scene's root, which is itself \".\". %s lists them." % Contract.TOOL_EDITOR_SCENE_TREE_GET))
	return null


func _bridge_class(input: Dictionary) -> Dictionary:
	var described := Classes.new().describe(input["class"], input["inherited"])
	if described.is_empty():
		var nearest := Classes.nearest(input["class"])
		_refuse(Problem.not_found("the editor has no class \"%s\"" % input["class"],
				"Did you mean %s?" % Problem.listed(nearest) if nearest else "Give an engine class or a class_name."))
	return described


func _bridge_logs(input: Dictionary) -> Dictionary:
	return _logs.since(input["after"])


func _bridge_open(input: Dictionary) -> Dictionary:
	var path: String = input["path"]
	EditorInterface.open_scene_from_path(path)
	if McpTabs.edited_path() == path:
		return {"scene": path, "historyVersion": _history.version()}
	var complaint := _widgets.dismiss_dialog()
	if complaint.is_empty():
		_refuse(Problem.not_ready("changing_scene"))
	_refuse({"code": Contract.CODE_INVALID_INPUT, "message": "the editor cannot open %s: %s" % [path, complaint], "next": "%s has its errors." % Contract.TOOL_EDITOR_LOGS_GET})
	return {}


func _bridge_select(input: Dictionary) -> Dictionary:
	if _refuse(McpTabs.require_open(McpTabs.edited_path())):
		return {}
	var root := EditorInterface.get_edited_scene_root()
	var nodes: Array = input["nodes"].map(func(path: String) -> Node: return _node_in(root, path))
	if _error:
		return {}
	var selection := EditorInterface.get_selection()
	_just_selected = true
	selection.clear()
	for node: Node in nodes:
		selection.add_node(node)
	return {"scene": root.scene_file_path, "selected": selection.get_selected_nodes().size()}


func _bridge_save(input: Dictionary) -> Dictionary:
	var path: String = input["path"]
	if _refuse(_tabs.visit(path)) or _refuse(_saver.obstacle(path, input["sha256"], true)):
		return {}
	var receipt := {"scene": path, "historyVersion": _history.version()}
	if input["overwrite"] or not _refuse(_buffers.require_current(path)):
		_refuse(_saver.save(EditorInterface.get_edited_scene_root(), receipt))
	return receipt


func _bridge_step(input: Dictionary) -> Dictionary:
	var path: String = input["path"]
	var redo: bool = input["redo"]
	var saves := input.has("sha256")
	if _refuse(_tabs.visit(path)) or _refuse(_history.obstacle(redo, input.get("historyVersion"))):
		return {}
	if saves and (_refuse(_saver.obstacle(path, input["sha256"], false)) or _refuse(_buffers.require_current(path))):
		return {}
	var receipt := {"scene": path, "action": _history.next_action(redo)}
	if _refuse(_history.step(redo)):
		return {}
	var root := EditorInterface.get_edited_scene_root()
	if saves and root and _refuse(_saver.save(root, receipt)):
		_history.step(not redo)
	elif root and not saves:
		var digest: McpDigest = McpDigest.of_scene(root)
		receipt["digest"] = digest.sum() if digest else ""
	return receipt.merged({"historyVersion": _history.version()})


func _bridge_edit(input: Dictionary) -> Dictionary:
	var path: String = input["path"]
	if _refuse(_tabs.visit(path)):
		return {}
	var root := EditorInterface.get_edited_scene_root()
	var edit := McpEdit.new()
	if _refuse(_saver.obstacle(path, input["sha256"], false)) or _refuse(_buffers.require_saved(root)) or _refuse(edit.apply(root, input)):
		return {}
	_history.commit(input["action"], edit)
	var inspected := EditorInterface.get_inspector().get_edited_object()
	if inspected is Node and not (inspected as Node).is_inside_tree():
		EditorInterface.inspect_object(null)
	var receipt := {"scene": path, "action": input["action"], "historyVersion": _history.version()}
	if _refuse(_saver.save(root, receipt, edit)):
		_history.step(false)
	return receipt


func _bridge_reload(_input: Dictionary) -> Dictionary:
	wants_reload = true
	return {"scene": McpTabs.edited_path()}
