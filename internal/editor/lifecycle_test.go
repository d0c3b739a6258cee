package editor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

const (
	// The editor lets go of a dock's own nodes some frames after the dock.
	counts = `await frames(10)
return [Performance.get_monitor(Performance.OBJECT_NODE_COUNT), Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)]`
	// setEnabled saves at once, or the editor's timer would change project.godot during a later check.
	setEnabled = `EditorInterface.set_plugin_enabled("godot_mcp", %t)
ProjectSettings.save()`
	findPlugin = `var plugin: EditorPlugin = EditorInterface.get_base_control().get_parent().get_children().filter(
		func(node: Node) -> bool: return node.get_script() and node.get_script().resource_path == "res://addons/godot_mcp/plugin.gd")[0]
`
	// afterTheSave acts when the editor has written the scene and not yet answered.
	afterTheSave = findPlugin + `Engine.set_meta("job", self)
plugin.scene_saved.connect((func(_path: String) -> void: %s), CONNECT_ONE_SHOT)`
	// awaitRefusals returns once the server is polling: a batch asks only one thing before that.
	awaitRefusals = findPlugin + `var heard := {}
while heard.size() < 6:
	heard[plugin._session._pace._until_msec] = true
	await frames(1)`
)

func toolCall(name string, arguments args) *mcp.CallToolParams {
	return &mcp.CallToolParams{Name: name, Arguments: arguments}
}

func TestInterruptions(t *testing.T) {
	t.Parallel()
	d, server := openDeskWithProcess(t)
	d.open("other.tscn")
	once := func(name string) args {
		request := d.batch("other.tscn", add(name))
		request["idempotencyId"] = name
		return request
	}

	d.step("enabling, reloading and disabling leave nothing behind", func(d desk) {
		enabled := d.person.Do(counts)
		d.person.Do(setEnabled, false)
		disabled := d.person.Do(counts)
		d.Call("editor_status_get", args{}).Says("No editor is connected")
		d.person.Do(setEnabled, true)
		d.Put("addons/godot_mcp/editor/problem.gd", strings.Replace(d.Read("addons/godot_mcp/editor/problem.gd"), "CODE_NOT_FOUND", "CODE_UNSUPPORTED", 1))
		d.Refused("editor_types_get", args{"class": "Nothing"}, contract.CodeNotFound)
		d.Call("editor_addon_reload", args{})
		d.Refused("editor_types_get", args{"class": "Nothing"}, contract.CodeUnsupported)
		d.Call("editor_addon_update", args{})
		d.Call("editor_addon_reload", args{})
		d.sees(counts, enabled)
		d.person.Do(setEnabled, false)
		d.sees(counts, disabled)
		d.person.Do(setEnabled, true)
	})

	d.step("the connection drops after the save", func(d desk) {
		d.person.Do(afterTheSave, "plugin._session._link.dialler.close()")
		request := once("Dropped")
		d.Try("scene_batch_apply", request).Says("uncertain: ")
		d.Call("scene_batch_apply", request).Says("Replayed", `+[node name="Dropped"`)
	})

	restartServer := func() {
		server.Kill()
		server = d.Start()
		d.Client = server.Client
	}
	d.person.Do(afterTheSave, fmt.Sprintf("OS.kill(%d)", server.Cmd.Process.Pid))
	request := once("Orphaned")
	if _, err := server.Session.CallTool(t.Context(), toolCall("scene_batch_apply", request)); err == nil {
		t.Error("the server lived to answer")
	}
	restartServer()
	d.Call("scene_batch_apply", request).Says("Replayed", `+[node name="Orphaned"`)

	// The dialog keeps the editor from beginning, after the intent has been recorded.
	d.person.Do(`var dialog := AcceptDialog.new()
Engine.set_meta("dialog", dialog)
EditorInterface.popup_dialog_centered(dialog)`)
	request = once("Never")
	go func(session *mcp.ClientSession, call *mcp.CallToolParams) { _, _ = session.CallTool(t.Context(), call) }(server.Session, toolCall("scene_batch_apply", request))
	d.person.Do(awaitRefusals)
	restartServer()
	d.person.Do(`Engine.get_meta("dialog").queue_free()`)
	d.Refused("scene_batch_apply", request, contract.CodeConflict, "aborted", "new idempotencyId")

	d.person.Do(afterTheSave, "OS.kill(OS.get_process_id())")
	request = once("Last")
	d.Try("scene_batch_apply", request).Says("uncertain: ")
	d.person.Kill()
	d.isIn(api.TransactionStateQuarantined)
	stuck := mcptest.As[api.JournalListResult](d.Call("journal_list", args{})).Transactions[0].TransactionId
	d.Call("journal_resolve", args{"transactionId": stuck, "resolution": "keep", "confirm": true})
	d.Call("scene_batch_apply", d.batch("other.tscn", add("Headless")))
	for name, count := range map[string]int{"Dropped": 1, "Orphaned": 1, "Never": 0, "Last": 1, "Headless": 1} {
		if got := strings.Count(d.Read("other.tscn"), name); got != count {
			t.Errorf("%s is in the scene %d times", name, got)
		}
	}
}

func TestAnExportHoldsNothingOfOurs(t *testing.T) {
	t.Parallel()
	testkit.Godot(t)
	p := mcptest.NewProject(t, studio+`-- export_presets.cfg --
[preset.0]
name="Linux"
platform="Linux"
export_filter="all_resources"
include_filter="*"
exclude_filter=""
[preset.0.options]
`)
	server := p.Start()
	server.Call("editor_addon_install", args{"enable": true})
	pack := filepath.Join(t.TempDir(), "game.pck")
	p.Godot("--export-pack", "Linux", pack)
	data, err := os.ReadFile(pack)
	if err != nil || !strings.Contains(string(data), "notes.txt") {
		t.Fatalf("the pack lacks the project's own files: %v", err)
	}
	for _, name := range []string{".godot-mcp", "godot_mcp/plugin.gd", "godot_mcp/editor", "rendezvous"} {
		if strings.Contains(string(data), name) {
			t.Errorf("the pack has %s", name)
		}
	}
}

func TestTheNewestRealEditorIsServed(t *testing.T) {
	t.Parallel()
	d := openDesk(t, mcptest.NewProject(t, studio))
	d.open("other.tscn")
	d.Godot("--import")
	d.Call("editor_status_get", args{}).Says("edited res://other.tscn")
	newer := d.OpenEditor()
	d.Refused("file_patch", d.rewrite("other.tscn", "Other", "Another"), contract.CodeConflict, "is open") // waits for both
	d.open("part.tscn")
	d.sees("return root.scene_file_path", "res://other.tscn")
	newer.Kill()
	d.Call("file_patch", d.rewrite("part.tscn", "Part", "Piece"))
	d.Call("editor_status_get", args{}).Says("edited res://other.tscn")
	d.Call("editor_addon_remove", args{"confirm": true})
	d.sees("await frames()\nreturn EditorInterface.is_plugin_enabled(\"godot_mcp\")", "false")
}

func TestAGameIsImportedThroughTheEditor(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, studio)
	c := p.Serve(mcptest.WithGodot(testkit.Godot(t)), mcptest.WithProfile(contract.ProfileFull))
	c.Call("editor_addon_install", args{"enable": true})
	person := p.OpenEditor()
	person.Do(`EditorInterface.get_resource_filesystem().resources_reimported.connect(func(files: PackedStringArray) -> void: Engine.set_meta("imported", files))
Engine.set_meta("job", self)`)
	c.Call("editor_status_get", args{})
	p.Put("late.svg", p.Read("dot.svg"))
	c.Call("game_start", args{"scene": "other.tscn", "headless": true})
	if heard := person.Do("return Engine.get_meta(\"imported\", [])"); !strings.Contains(heard, "late.svg") {
		t.Errorf("the editor imported %s", heard)
	}
}
