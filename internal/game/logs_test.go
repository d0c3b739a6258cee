package game_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func (l lab) logs(arguments any) *api.GameLogsGetResult {
	l.t.Helper()
	return mcptest.As[api.GameLogsGetResult](l.Call("game_logs_get", arguments))
}

func TestAScriptErrorIsSeenAndStopsNothing(t *testing.T) {
	l := playing(t)
	l.step(`{"frames":4}`)
	l.eachFrame("stumble")
	got := mcptest.As[api.GameStepResult](l.Call("game_step", `{"frames":30}`))
	if got.Frame != 34 || len(got.Errors) != 1 {
		t.Fatalf("got %+v", got)
	}
	line := 1 + slices.Index(strings.Split(l.Read("main.gd"), "\n"), "\tnode.get_name()")
	e := got.Errors[0]
	if e.Count != 30 || e.Frame.Value != 5 || e.File.Value != "res://main.gd" || e.Line.Value != line || len(e.Stack) != 3 || !strings.HasPrefix(e.Stack[1], "stumble") {
		t.Errorf("got %+v, want line %d", e, line)
	}
	cursor := l.logs(`{}`).Cursor
	l.Call("game_step", `{"frames":2}`)
	if since := l.logs(mcptest.Args{"cursor": cursor}).Entries; len(since) != 1 || since[0].Count != 2 || since[0].Frame.Value != 35 {
		t.Errorf("since the cursor: %+v", since)
	}
}

func TestOutputIsToldFromErrors(t *testing.T) {
	l := playing(t)
	l.invoke("talk")
	l.step(`{"frames":1}`)
	l.Call("game_logs_get", `{}`).Says("[0] ERROR: only words\n[0] again x2\n[0] warning: two\nlines (res://main.gd:", "[0] no newline\n")
	if entries := l.logs(`{"level":"warning"}`).Entries; len(entries) != 1 {
		t.Errorf("the warnings are %+v", entries)
	}
}

func TestAFloodOfOutputIsBoundedAndHidesNoError(t *testing.T) {
	l := playing(t)
	l.Call("game_node_patch", `{"node":".","method":"stumble"}`).Says("null value")
	l.eachFrame("babble")
	l.step(`{"frames":60}`)
	first := l.logs(`{}`)
	next := l.logs(mcptest.Args{"cursor": first.Cursor})
	if first.Dropped.Value == 0 || !first.More.Value || next.Dropped.Set || next.Entries[0].Message == first.Entries[0].Message {
		t.Errorf("dropped %d, then %d", first.Dropped.Value, next.Dropped.Value)
	}
}

func TestTheLogOutlastsTheGame(t *testing.T) {
	l := playing(t)
	l.step(`{"frames":6}`)
	l.eachFrame("leave")
	if got := l.step(`{"frames":100}`); got.Frame != 7 || got.Exit.Value.Code != 3 {
		t.Errorf("quitting gave %+v", got)
	}
	l.Refused("game_step", `{}`, contract.CodeUnavailable, "has ended", "exit status 3")

	l.start(`{"headless":true}`)
	l.eachFrame("crash")
	l.Refused("game_step", `{}`, contract.CodeUnavailable, "crashed")
	l.Call("game_logs_get", `{}`).Says("last words", "the game has ended")
	l.Call("playtest_save", `{"path":"crash.playtest.yaml"}`)
	l.Call("playtest_run", `{}`).Says("1 failed", "crashed")
}

func TestAnEndlessLoopTimesOut(t *testing.T) {
	l := newLab(t)
	l.start(`{"headless":true,"timeoutSeconds":3}`)
	l.eachFrame("spin")
	mentions := []string{"endless loop"}
	if runtime.GOOS == "linux" {
		mentions = append(mentions, "in spin (res://main.gd:")
	}
	l.Refused("game_step", `{}`, contract.CodeTimeout, mentions...)
	l.Call("game_logs_get", `{}`).Says(append(mentions, "the game has ended")...)
}

func TestABrokenSceneSaysWhy(t *testing.T) {
	l := newLab(t)
	l.Refused("game_start", `{"headless":true,"scene":"broken.tscn"}`, contract.CodeUnavailable, "Failed loading scene")
	l.Refused("game_step", `{}`, contract.CodeUnavailable, "has ended")
	l.Call("game_logs_get", `{}`).Says("broken.tscn", "exit status 1")
	l.Call("game_start", `{"headless":true,"scene":"typo.tscn"}`).Says(`"prnt()" not found`, "res://typo.gd:4")
}
