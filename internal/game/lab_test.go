package game_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// Drawn games get an Xvfb of their own, even on a desktop.
func TestMain(m *testing.M) {
	_, _ = os.Unsetenv("DISPLAY"), os.Unsetenv("WAYLAND_DISPLAY")
	os.Exit(m.Run())
}

// lab is a client of a server on testdata/lab.txtar.
type lab struct {
	*mcptest.Client
	t *testing.T
}

func labProject(t *testing.T) *mcptest.Project {
	t.Helper()
	archive, err := os.ReadFile("testdata/lab.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return mcptest.NewProject(t, string(archive))
}

func serve(t *testing.T, p *mcptest.Project) lab {
	t.Helper()
	return lab{p.Serve(mcptest.WithGodot(testkit.Godot(t)), mcptest.WithProfile(contract.ProfileFull)), t}
}

func newLab(t *testing.T) lab {
	t.Helper()
	t.Parallel()
	return serve(t, labProject(t))
}

// playing gives a lab whose main scene runs headless.
func playing(t *testing.T) lab {
	t.Helper()
	l := newLab(t)
	l.start(`{"headless":true}`)
	return l
}

func (l lab) start(arguments string) *api.GameStartResult {
	l.t.Helper()
	started := mcptest.As[api.GameStartResult](l.Call("game_start", arguments))
	if len(started.Errors) > 0 {
		l.t.Fatalf("the start raised %+v", started.Errors)
	}
	return started
}

// step fails the test if the game raises an error.
func (l lab) step(format string, args ...any) *api.GameStepResult {
	l.t.Helper()
	result := mcptest.As[api.GameStepResult](l.Call("game_step", fmt.Sprintf(format, args...)))
	if len(result.Errors) > 0 {
		l.t.Fatalf("the step raised %+v", result.Errors)
	}
	return result
}

func (l lab) invoke(method string, arguments ...any) mcptest.Result {
	l.t.Helper()
	return l.Call("game_node_patch", mcptest.Args{"node": ".", "method": method, "arguments": append([]any{}, arguments...)})
}

func (l lab) eachFrame(method string) {
	l.t.Helper()
	l.Call("game_node_patch", mcptest.Args{"node": ".", "properties": mcptest.Args{"each_frame": mcptest.Tagged("String", method)}})
}

// read gives a value with no tags, as fmt prints it.
func (l lab) read(address string) string {
	l.t.Helper()
	return plain(l.step(`{"frames":0,"watch":[%q]}`, address).Values[address])
}

func (l lab) has(address, want string) {
	l.t.Helper()
	if got := l.read(address); got != want {
		l.t.Errorf("%s is %s, want %s", address, got, want)
	}
}

func plain(tagged []byte) string {
	var value struct {
		Type  string
		Value json.RawMessage
	}
	var items []json.RawMessage
	if _ = json.Unmarshal(tagged, &value); value.Type != "Array" || json.Unmarshal(value.Value, &items) != nil {
		return strings.Trim(string(value.Value), `"`)
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = plain(item)
	}
	return "[" + strings.Join(texts, "|") + "]"
}
