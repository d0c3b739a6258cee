package stress_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const (
	sessionRevision   = "2025-11-25"
	statelessRevision = "2026-07-28"
)

func (s *soak) furnish() {
	s.project.Put("rig.gd", `extends Node

func spawn() -> void:
	print("spawned ", OS.create_process("sleep", ["600"]))

func stall(seconds: int) -> void:
	OS.delay_msec(seconds * 1000)

func crash() -> void:
	OS.kill(OS.get_process_id())
`)
	s.project.Put("rig.tscn", `[gd_scene format=3]

[ext_resource type="Script" path="res://rig.gd" id="1"]

[node name="Rig" type="Node"]
script = ExtResource("1")
`)
	s.project.Put("broken.gd", "extends Node\n\nvar count: int = \"many\"\n")
}

// round is a burst of every kind of quick call, and then the work that starts or ends a process.
func (s *soak) round() {
	s.rounds++
	relayed := s.project.Command(s.serve()...)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "soak"}, nil).Connect(s.Context(), &mcp.CommandTransport{Command: relayed}, nil)
	if err != nil {
		s.Fatal(err)
	}
	visitor, leave := s.dial([]string{sessionRevision, statelessRevision}[s.rounds%2])
	clients := []caller{s.direct, s.byWeb, s.counted(session), visitor}
	kinds := []func(caller, string){s.read, s.inspect, s.mistake, s.editText, s.editScene, s.upload, s.transact, s.cancel}
	passes := len(clients)
	if *soakTime == 0 {
		passes = 1
	}
	for pass := range passes {
		atOnce(burst, func(i int) {
			kinds[i%len(kinds)](clients[(i/len(kinds)+pass)%len(clients)], fmt.Sprintf("work/r%d_%d_%d", s.rounds, pass, i))
		})
	}
	s.killEngine()
	s.wakeEngine()
	s.play(clients[s.rounds%len(clients)])
	s.abandonSession()
	leave()

	// The relayed client is killed with calls under way, or leaves in peace.
	atOnce(8, func(i int) {
		if i == 0 && s.rounds%2 == 0 {
			clients[2].call("project_info_get", args{})
			_ = relayed.Process.Kill()
		} else {
			clients[2].try(s.Context(), "project_check", args{})
		}
	})
	_ = session.Close()
}

func (s *soak) read(c caller, _ string) {
	c.call("file_get", args{"path": "player.gd"}, "move_and_slide")
	c.call("scene_tree_get", args{"path": "main.tscn", "properties": true}, "Coin3")
	c.call("resource_get", args{"path": "player_stats.tres"}, "speed")
	c.call("script_outline_get", args{"path": "player.gd"}, "_physics_process")
	c.call("project_settings_get", args{"search": "main_scene"}, "main_scene")
	c.call("asset_status", args{"path": "icon.svg"}, "texture")
	c.call("journal_list", args{"limit": 3}, "tx-")
}

func (s *soak) inspect(c caller, _ string) {
	c.call("project_info_get", args{}, "main.tscn")
	c.call("project_files_list", args{"glob": "*.svg"}, "coin.svg")
	c.call("project_search", args{"text": "show_win"}, "hud.gd")
	c.call("project_references_get", args{"path": "coin.tscn"}, "main.tscn")
	c.call("docs_get", args{"class": "Timer"}, "wait_time")
	c.call("editor_status_get", args{})
}

func (s *soak) mistake(c caller, name string) {
	c.refused("file_get", args{"path": name}, contract.CodeNotFound)
	c.refused("file_get", args{"pth": name}, contract.CodeInvalidInput, "path")
	c.refused("file_create", args{"path": "../" + name, "content": ""}, contract.CodePermissionDenied)
	c.refused("file_patch", args{"path": "main.gd", "expectedSha256": sum(name), "change": args{"content": ""}}, contract.CodeConflict)
	c.refused("docs_get", args{"class": name}, contract.CodeNotFound)
	c.refused("editor_undo", args{"expectedHistoryVersion": 1}, contract.CodeUnavailable)
	c.refused("job_get", args{"jobId": name}, contract.CodeNotFound)
}

func (s *soak) editText(c caller, name string) {
	create := args{"path": name + ".txt", "content": name, "idempotencyId": sum(name)}
	c.call("file_create", create)
	again := c.call("file_create", create)
	c.expect(again.Replayed, "a repeat", again, nil)
	patched := c.call("file_patch", args{"path": name + ".txt", "expectedSha256": sum(name), "change": args{"content": "new " + name}})
	c.call("file_get", args{"path": name + ".txt"}, "new "+name)
	c.call("journal_revert", args{"transactionId": patched.TransactionID})
	c.call("file_move", args{"path": name + ".txt", "to": name + ".md", "expectedSha256": sum(name)})
	c.call("file_delete", args{"path": name + ".md", "expectedSha256": sum(name), "confirm": true})
}

// Only the helper knows what these properties become.
var turned = args{"op": "add_node", "parent": ".", "type": "Node3D", "name": "Turned", "properties": args{"rotation_degrees": mcptest.Tagged("Vector3", []int{0, 90, 0})}}

func (s *soak) editScene(c caller, name string) {
	path := name + ".tscn"
	created := c.call("scene_create", args{"path": path, "rootType": "Node3D"})
	edited := c.call("scene_batch_apply", args{"path": path, "expectedSha256": created.Sha256, "operations": []args{turned}}, "Transform3D(")
	c.call("scene_tree_get", args{"path": path}, "Turned")
	c.call("file_delete", args{"path": path, "expectedSha256": edited.Sha256, "confirm": true})
}

func (s *soak) upload(c caller, name string) {
	content := strings.Repeat(name, 2000)
	chunk := func(from, to int) answer {
		return c.call("asset_put", args{
			"path": name + ".bin", "content": base64.StdEncoding.EncodeToString([]byte(content[from:to])),
			"offset": from, "size": len(content), "sha256": sum(content),
		})
	}
	first := chunk(0, 1000)
	c.expect(first.NextOffset == 1000, "the first chunk", first, nil)
	chunk(1000, len(content))
	c.call("asset_delete", args{"path": name + ".bin", "expectedSha256": sum(content), "confirm": true})
}

func (s *soak) transact(c caller, name string) {
	done := c.call("transaction_apply", args{"steps": []args{
		{"tool": "file_create", "arguments": args{"path": name + ".txt", "content": name}},
		{"tool": "resource_create", "arguments": args{"path": name + ".tres", "type": "CircleShape2D", "properties": args{"radius": mcptest.Tagged("float", 7)}}},
	}}, "radius = 7.0")
	c.call("journal_revert", args{"transactionId": done.TransactionID})
}

// cancel gives up on a call at a moment that differs from one to the next.
func (s *soak) cancel(c caller, name string) {
	moment, _ := strconv.ParseInt(sum(name)[:3], 16, 64)
	ctx, cancel := context.WithTimeout(s.Context(), time.Duration(moment)*10*time.Microsecond)
	defer cancel()
	got := c.try(ctx, "project_search", args{"text": "show_win"})
	c.expect(!got.failed || ctx.Err() != nil, "a call that was not cancelled", got, nil)
}

// killEngine crashes the helper, and now and then the editor that checks scripts, which is slow to start.
func (s *soak) killEngine() {
	for _, pid := range descendants(s.owner.cmd.Process.Pid) {
		command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		if strings.Contains(string(command), "helper/main.gd") || strings.Contains(string(command), "--lsp-port") && s.rounds%8 == 0 {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			eventually(s.T, func() bool { return len(stat(pid)) == 0 })
		}
	}
}

func (s *soak) wakeEngine() {
	s.direct.call("scene_create", args{"path": "unsaved.tscn", "rootType": "Node3D", "operations": []args{turned}, "dryRun": true}, "Transform3D(")
	s.direct.call("script_check", args{"path": "broken.gd"}, "broken.gd:3")
}

var spawned = regexp.MustCompile(`spawned (\d+)`)

func (s *soak) play(c caller) {
	if s.rounds%4 == 3 {
		c.call("playtest_run", args{"playtest": args{"version": 1, "timeoutSeconds": 120, "steps": []args{{"frames": 10, "expect": []args{{"node": "Player"}}}}}}, "1 passed, 0 failed")
	}
	id := c.call("game_start", args{"scene": "rig.tscn", "headless": true, "timeoutSeconds": 120}).GameID
	c.call("game_node_patch", args{"gameId": id, "node": ".", "method": "spawn"})
	stepped := c.call("game_step", args{"gameId": id, "frames": 30, "inputs": []args{{"action": "move_right"}}, "watch": []string{".:name"}}, "Rig")
	c.expect(stepped.Frame == 30, "a step", stepped, nil)
	c.call("game_tree_get", args{"gameId": id}, "rig.gd")
	ctx, cancel := context.WithTimeout(s.Context(), 20*time.Millisecond)
	defer cancel()
	c.try(ctx, "game_step", args{"gameId": id, "frames": contract.MaxStepFrames})
	if s.rounds%2 == 0 {
		c.refused("game_node_patch", args{"gameId": id, "node": ".", "method": "crash"}, contract.CodeUnavailable, "crashed")
	} else {
		c.call("game_stop", args{"gameId": id})
	}
	if program := spawned.FindStringSubmatch(c.call("game_logs_get", args{"gameId": id}, "spawned").text); program != nil {
		if pid, _ := strconv.Atoi(program[1]); !gone(pid) {
			s.Errorf("process %d has outlived its game", pid)
		}
	}
}

// job makes a call that outlasts the limit, and then waits for its result or cancels it.
func (s *soak) job(c caller, cancelled bool) {
	id := c.call("game_start", args{"scene": "rig.tscn", "headless": true, "timeoutSeconds": 120}).GameID
	stall := args{"gameId": id, "node": ".", "method": "stall", "arguments": []args{mcptest.Tagged("int", contract.MaxCallSeconds+30)}}
	handle := c.once(s.Context(), "game_node_patch", stall)
	c.expect(handle.is(contract.CodeTimeout) && handle.isRunning(), "a long call", handle, nil)
	job := jobNamed.FindString(handle.text)
	if cancelled {
		c.refused("job_get", args{"jobId": job, "cancel": true}, contract.CodeCancelled)
	} else {
		got := c.call("job_get", args{"jobId": job})
		c.expect(got.State == "done", "a job", got, nil)
	}
	c.call("game_stop", args{"gameId": id})
}

// oneUse leaves no idle connection to be counted as the server's descriptor.
var oneUse = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func (s *soak) dial(revision string) (c caller, leave func()) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "soak"}, nil).Connect(s.Context(),
		&mcp.StreamableClientTransport{Endpoint: s.url, HTTPClient: oneUse}, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		s.Fatal(err)
	}
	return s.counted(session), func() { _ = session.Close() }
}

// abandonSession does what a client does that is killed: it drops a call, and never ends its session.
func (s *soak) abandonSession() {
	post := func(session, method, params string) *http.Response {
		request, _ := http.NewRequestWithContext(s.Context(), http.MethodPost, s.url,
			strings.NewReader(fmt.Sprintf(`{"jsonrpc":"2.0","id":%q,"method":%[1]q,"params":%s}`, method, params)))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session}}
		response, err := oneUse.Do(request)
		if err != nil || response.StatusCode != http.StatusOK {
			s.Fatalf("%s: %v %v", method, response, err)
		}
		return response
	}
	begun := post("", "initialize", `{"protocolVersion":"`+sessionRevision+`","capabilities":{},"clientInfo":{"name":"killed","version":"1"}}`)
	defer begun.Body.Close()
	_, _ = io.Copy(io.Discard, begun.Body)
	_ = post(begun.Header.Get("Mcp-Session-Id"), "tools/call", `{"name":"file_get","arguments":{"path":"main.gd"}}`).Body.Close()
}
