package editor_test

import (
	"fmt"
	"net"
	"reflect"
	"testing"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/bridge"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/workspace"
)

func TestEveryWriterRespectsAHeldPath(t *testing.T) {
	d, f := withFake(t)
	earlier := d.Write("file_patch", d.rewrite("part.tscn", "(1, 1)", "(2, 2)"))
	f.hold("res://part.tscn", "open_scene")
	sum := d.Sum("part.tscn")
	for tool, arguments := range map[string]args{
		"file_patch":        d.rewrite("part.tscn", "(2, 2)", "(3, 3)"),
		"file_move":         {"path": "part.tscn", "to": "moved.tscn", "expectedSha256": sum},
		"journal_revert":    {"transactionId": earlier.TransactionId.Value},
		"transaction_apply": {"steps": []args{{"tool": "scene_batch_apply", "arguments": d.batch("part.tscn", add("A"))}}},
	} {
		d.Refused(tool, arguments, contract.CodeConflict, "res://part.tscn is open")
	}
	if closed := d.Write("scene_batch_apply", d.batch("main.tscn", add("A"))); closed.Backend.Value != api.WriteResultBackendHeadless {
		t.Errorf("got %+v", closed)
	}
	if told := f.inputs(contract.CommandBridgeTakeUp); len(told) != 2 {
		t.Errorf("the editor was told %v", told)
	}
}

func TestAWaitingEditorStillHoldsItsScenes(t *testing.T) {
	d, older := withFake(t)
	older.answer(contract.CommandBridgeSelect, `{"scene":"older"}`)
	d.Call("editor_selection_set", args{"nodes": []string{}}).Says("older")
	newer := older.office.start("b")
	newer.answer(contract.CommandBridgeSelect, `{"scene":"newer"}`)
	newer.hold("res://other.tscn", "open_scene")
	newer.connect()
	d.Call("editor_selection_set", args{"nodes": []string{}}).Says("newer")
	d.Refused("scene_batch_apply", d.batch("other.tscn", add("A")), contract.CodeConflict, "is open")
	newer.die()
	d.Call("editor_selection_set", args{"nodes": []string{}}).Says("older")
}

func TestTheGuardNeverFailsOpen(t *testing.T) {
	d, f := withFake(t)
	d.Call("editor_addon_install", args{"enable": true})
	write := d.rewrite("notes.txt", "first", "second")
	f.on(contract.CommandBridgeHeld, func(args) string { return "" })
	d.Refused("file_patch", write, contract.CodeUnavailable, "editor: ")
	f.disconnect()
	d.Refused("file_patch", write, contract.CodeUnavailable, "did not connect")
	d.Call("editor_status_get", args{}).Says("No editor is connected", "did not connect")
	d.Put("addons/godot_mcp/plugin.gd", "too old to connect")
	d.Call("editor_addon_update", args{})
	f.die()
	d.Call("file_patch", write)
}

func TestTheAddonsOwnFilesCanBeHeld(t *testing.T) {
	const plugin = "addons/godot_mcp/plugin.gd"
	d, f := withFake(t)
	d.Call("editor_addon_install", args{})
	d.Put(plugin, "edited")
	f.hold("res://"+plugin, "unsaved")
	d.Refused("editor_addon_update", args{}, contract.CodeConflict, "unsaved edits")
	d.Refused("file_patch", d.rewrite(plugin, "edited", "extends Node"), contract.CodeConflict, "unsaved edits")
}

func TestAMissedWriteIsTakenUpAfterAReconnect(t *testing.T) {
	d, f := withFake(t)
	f.on(contract.CommandBridgeTakeUp, func(args) string { f.disconnect(); return "" })
	d.Call("file_patch", d.rewrite("notes.txt", "first", "second"))
	f.answer(contract.CommandBridgeTakeUp, "{}")
	f.connect()
	d.Call("file_patch", d.rewrite("curve.tres", "50", "60"))
	if told := f.inputs(contract.CommandBridgeTakeUp); len(told) != 3 || !reflect.DeepEqual(told[0], told[1]) {
		t.Errorf("the editor was told %v", told)
	}
}

func TestASignCountsWhileItsPortIsHeld(t *testing.T) {
	p := mcptest.NewProject(t, studio)
	d := desk{Client: p.Serve(func(c *workspace.Config) { c.Bridge = bridge.Options{Patience: time.Millisecond} }), T: t}
	lock, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	sign := func(project string) {
		p.Put(".godot/godot_mcp/a.editor", fmt.Sprintf(`{"version":1,"project":%q,"port":%d}`, project, lock.LocalAddr().(*net.UDPAddr).Port))
	}
	sign(t.TempDir()) // as in a copy of a project whose editor is open
	d.Call("file_patch", d.rewrite("notes.txt", "first", "second"))
	sign(p.Dir)
	d.Refused("file_patch", d.rewrite("notes.txt", "second", "third"), contract.CodeUnavailable, "did not connect")
	_ = lock.Close()
	d.Call("file_patch", d.rewrite("notes.txt", "second", "third"))
}
