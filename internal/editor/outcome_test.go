package editor_test

import (
	"fmt"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

const savedByEditor = "[gd_scene format=3]\n\n[node name=\"Other\" type=\"Node2D\"]\n\n[node name=\"A\" type=\"Node2D\" parent=\".\" unique_id=7]\n"

var receipt = fmt.Sprintf(`{"scene":"res://other.tscn","sha256":%q}`, project.Sum([]byte(savedByEditor)))

func (d desk) lastState() api.TransactionState {
	d.Helper()
	return mcptest.As[api.JournalListResult](d.Call("journal_list", args{"limit": 1})).Transactions[0].State
}

func (d desk) isIn(want api.TransactionState) {
	d.Helper()
	if got := d.lastState(); got != want {
		d.Errorf("the last transaction is %s, want %s", got, want)
	}
}

// loseAnswer makes a batch that the fake gets and does not answer.
func loseAnswer(t *testing.T, saves bool) (desk, *fake, args) {
	d, f := withFake(t)
	f.on(contract.CommandBridgeEdit, func(args) string {
		if saves {
			d.Put("other.tscn", savedByEditor)
			f.answer(contract.CommandBridgeReceipt, `{"receipt":`+receipt+`}`)
		}
		f.disconnect()
		return ""
	})
	request := d.batch("other.tscn", add("A"))
	request["idempotencyId"] = "lost"
	for range 2 {
		d.Try("scene_batch_apply", request).Says("uncertain: ", `"lost"`)
	}
	d.isIn(api.TransactionStateQuarantined)
	d.Refused("file_patch", d.rewrite("notes.txt", "first", "second"), contract.CodeQuarantined, "once it has reconnected")
	t.Cleanup(func() {
		if sent := len(f.inputs(contract.CommandBridgeEdit)); sent != 1 {
			t.Errorf("the batch was sent %d times", sent)
		}
	})
	return d, f, request
}

func TestAReconnectBringsTheReceipt(t *testing.T) {
	d, f, request := loseAnswer(t, true)
	f.connect()
	d.isIn(api.TransactionStateCommitted)
	replayed := d.Write("scene_batch_apply", request)
	if !replayed.Replayed.Value || replayed.SHA256.Value != d.Sum("other.tscn") || !replayed.Editor.Set {
		t.Errorf("got %+v", replayed)
	}
	f.die()
	d.Call("journal_revert", args{"transactionId": replayed.TransactionId.Value})
	if d.Sum("other.tscn") != request["expectedSha256"] {
		t.Error("the revert did not restore the scene")
	}
}

func TestARequestThatWasDroppedIsNotSentAgain(t *testing.T) {
	for name, end := range map[string]func(*fake){"the editor reconnects": (*fake).connect, "the editor dies": (*fake).die} {
		t.Run(name, func(t *testing.T) {
			d, f, request := loseAnswer(t, false)
			end(f)
			d.isIn(api.TransactionStateAborted)
			d.Refused("scene_batch_apply", request, contract.CodeConflict, "new idempotencyId")
			d.Call("file_patch", d.rewrite("notes.txt", "first", "second"))
		})
	}
}

func TestASaveByAnEditorThatDiedNeedsAResolution(t *testing.T) {
	d, f, request := loseAnswer(t, true)
	f.die()
	d.Refused("file_patch", d.rewrite("notes.txt", "first", "second"), contract.CodeQuarantined, "res://other.tscn", "rollback")
	stuck := mcptest.As[api.JournalListResult](d.Call("journal_list", args{})).Transactions[0].TransactionId
	d.Call("journal_resolve", args{"transactionId": stuck, "resolution": "rollback", "confirm": true})
	if d.Sum("other.tscn") != request["expectedSha256"] {
		t.Error("the rollback did not restore the scene")
	}
	d.Refused("scene_batch_apply", request, contract.CodeConflict, "new idempotencyId")
}

func TestAShellResolvesAQuarantineUnderAnotherOwner(t *testing.T) {
	d, f, request := loseAnswer(t, true)
	f.die()
	stuck := mcptest.As[api.JournalListResult](d.Call("journal_list", args{})).Transactions[0].TransactionId
	p := mcptest.CopyProject(t, d.Dir) // This process keeps the lock of the first.
	p.Start().Refused("file_create", args{"path": "new.txt", "content": ""}, contract.CodeQuarantined)
	shell := func(succeeds bool, want string, arguments ...string) {
		t.Helper()
		if output, err := p.Command(arguments...).CombinedOutput(); (err == nil) != succeeds || !strings.Contains(string(output), want) {
			t.Errorf("%v: want %q, got %v:\n%s", arguments, want, err, output)
		}
	}
	shell(false, "owns the project", "doctor")
	shell(false, stuck, "doctor")
	shell(false, "res://other.tscn", "recover")
	shell(true, "res://other.tscn", "recover", stuck, "rollback")
	shell(true, "No write is unfinished", "recover")
	if p.Sum("other.tscn") != request["expectedSha256"] {
		t.Error("the rollback did not restore the scene")
	}
}

func TestALostChangeOfEditorStateBlocksNothing(t *testing.T) {
	d, f := withFake(t)
	f.on(contract.CommandBridgeSelect, func(args) string { return "" })
	f.on(contract.CommandBridgeReceipt, func(args) string { return "" })
	request := args{"nodes": []string{"."}, "idempotencyId": "lost"}
	for range 2 {
		d.Refused("editor_selection_set", request, contract.CodeUncertain)
	}
	d.isIn(api.TransactionStateUnresolved)
	d.Call("file_patch", d.rewrite("notes.txt", "first", "second"))
	f.answer(contract.CommandBridgeReceipt, `{"receipt":{"scene":"","selected":1}}`)
	d.Call("editor_selection_set", request).Says("Replayed", "1 selected")
	if sent := len(f.inputs(contract.CommandBridgeSelect)); sent != 1 {
		t.Errorf("it was sent %d times", sent)
	}
}

func TestARefusalIsNotStarted(t *testing.T) {
	d, f := withFake(t)
	request := d.batch("other.tscn", add("A"))
	request["idempotencyId"] = "again"
	f.on(contract.CommandBridgeEdit, func(args) string {
		return `{"ok":false,"error":{"code":"conflict","message":"its words","next":"its advice"}}`
	})
	d.Refused("scene_batch_apply", request, contract.CodeConflict, "its words\nits advice")
	d.isIn(api.TransactionStateAborted)

	const notReady = `{"ok":false,"error":{"code":"unavailable","message":"","notReady":"importing"}}`
	f.on(contract.CommandBridgeEdit, func(args) string { return notReady })
	d.Refused("scene_batch_apply", request, contract.CodeTimeout, "importing")

	f.on(contract.CommandBridgeEdit, func(args) string {
		d.Put("other.tscn", savedByEditor)
		return ok(receipt)
	})
	d.Call("scene_batch_apply", request).Says("unique_id=7", project.Sum([]byte(savedByEditor)))
	d.isIn(api.TransactionStateCommitted)
}

func TestAValueThatTheEditorSavedOtherwiseIsReported(t *testing.T) {
	d, f := withFake(t)
	f.on(contract.CommandBridgeEdit, func(args) string {
		d.Put("other.tscn", savedByEditor)
		return ok(receipt)
	})
	d.Call("scene_batch_apply", d.batch("other.tscn", add("A"), args{"op": "set_property", "node": "A", "property": "visible", "value": mcptest.Tagged("bool", false)})).
		Says("otherwise than planned", "A:visible")
}
