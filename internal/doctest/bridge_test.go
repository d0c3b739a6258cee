package doctest_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// This file is a third party: it speaks the protocol from docs/bridge.md, with none of the product's code.

const (
	rendezvousFile = ".godot-mcp/editor-bridge.rendezvous"
	signFile       = ".godot/godot_mcp/SESSION.editor"
	subprotocol    = "godot-mcp-bridge.v1"
)

type side string

const (
	theServer side = "server"
	theAddon  side = "add-on"
)

// end is the test's end of a connection to one of the real sides.
type end struct {
	*mcptest.Project
	t      *testing.T
	socket *websocket.Conn
	plays  side

	secret, addonNonce, serverNonce string
	sent                            any
}

// conversation has a page's messages with the real add-on. The real server has it too, on a project of
// its own, for as long as it speaks unprompted: up to the answer to its first request.
type conversation struct {
	withAddon, withServer *end
	prompted              bool
}

func (r *reader) bridge() *conversation {
	if r.talk == nil {
		r.talk = &conversation{withAddon: listenForAddon(r.t), withServer: r.dialServer()}
	}
	return r.talk
}

func (c *conversation) say(speaker side, message string) answer {
	got := c.withAddon.say(speaker, message)
	if !c.prompted && !got.trouble {
		got = c.withServer.say(speaker, message)
	}
	c.prompted = c.prompted || strings.Contains(message, `"ok"`)
	return got
}

// holds compares a file with the one that the real side wrote.
func (c *conversation) holds(name, shown string) answer {
	writer := map[string]*end{rendezvousFile: c.withServer, signFile: c.withAddon}[name]
	files, _ := filepath.Glob(filepath.Join(writer.Dir, strings.Replace(name, "SESSION", "*", 1)))
	if len(files) != 1 {
		return answer{fmt.Sprint("the files are ", files), true}
	}
	text := string(testkit.Read(writer.t, files[0]))
	return answer{text, !fits(decoded(writer.t, text), decoded(writer.t, shown))}
}

func listenForAddon(t *testing.T) *end {
	e, dialled := &end{Project: mcptest.Example(t), t: t, plays: theServer, secret: "a secret", serverNonce: "the server's"}, make(chan *end, 1)
	testkit.Must(t, e.Command("call", contract.ToolEditorAddonInstall, `{"enable": true}`).Run())
	e.OpenEditor()
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := (&websocket.Upgrader{Subprotocols: []string{subprotocol}}).Upgrade(w, r, nil); err == nil {
			select {
			case dialled <- &end{socket: socket, addonNonce: r.URL.Query().Get("nonce")}:
			default:
			}
		}
	}))
	t.Cleanup(listener.Close)
	e.Put(rendezvousFile, fmt.Sprintf(`{"version": 1, "endpoint": "ws://%s", "secret": %q, "project": %q}`, listener.Listener.Addr(), e.secret, e.Dir))
	select {
	case first := <-dialled:
		e.socket, e.addonNonce = first.socket, first.addonNonce
	case <-time.After(testkit.GodotPatience):
		t.Fatal("the add-on did not dial")
	}
	t.Cleanup(func() { _ = e.socket.Close() })
	return e
}

func (r *reader) dialServer() *end {
	r.server().Call(contract.ToolEditorStatusGet, args{})
	var rendezvous struct{ Endpoint, Secret string }
	testkit.Must(r.t, json.Unmarshal([]byte(r.Read(rendezvousFile)), &rendezvous))
	e := &end{Project: r.Project, t: r.t, plays: theAddon, secret: rendezvous.Secret, addonNonce: "0123"}
	socket, reply, err := (&websocket.Dialer{Subprotocols: []string{subprotocol}}).Dial(rendezvous.Endpoint+"/?nonce="+e.addonNonce, nil)
	testkit.Must(r.t, err)
	defer reply.Body.Close()
	r.t.Cleanup(func() { _ = socket.Close() })
	e.socket = socket
	return e
}

func (e *end) proof(of side) string {
	mac := hmac.New(sha256.New, []byte(e.secret))
	fmt.Fprintf(mac, "%s\n%s\n%s", map[side]string{theServer: "server", theAddon: "dialler"}[of], e.addonNonce, e.serverNonce)
	return hex.EncodeToString(mac.Sum(nil))
}

// say sends a message of the test's side, or expects one of the other.
func (e *end) say(speaker side, message string) answer {
	shown := decoded(e.t, message).(args)
	if speaker == e.plays {
		e.fill(shown)
		if command, isRequest := shown["command"].(string); isRequest {
			pointer := filepath.Join(testkit.Repo(), "gen", "schema.json") + "#/properties/commands/properties/" + command + "/properties/input"
			testkit.Must(e.t, jsonschema.MustCompile(pointer).Validate(shown["params"]))
		}
		e.send(shown)
		return answer{}
	}
	got := e.receive(len(shown) == 0)
	for problem, _ := got["error"].(args); problem["notReady"] != nil; problem, _ = got["error"].(args) {
		e.send(e.sent)
		got = e.receive(false)
	}
	if nonce, ok := got["nonce"].(string); ok {
		e.serverNonce = nonce
	}
	text, _ := json.Marshal(got)
	return answer{string(text), !fits(got, shown) || got["proof"] != nil && got["proof"] != e.proof(speaker)}
}

func (e *end) fill(message args) {
	for name, value := range message {
		if inner, ok := value.(args); ok {
			e.fill(inner)
		} else if value == blank {
			path, _ := message["path"].(string)
			message[name] = map[string]func() string{
				"nonce":   func() string { return e.serverNonce },
				"proof":   func() string { return e.proof(e.plays) },
				"project": func() string { return e.Dir },
				"session": func() string { return "a-session" },
				"sha256":  func() string { return e.Sum(strings.TrimPrefix(path, "res://")) },

				"godotVersion":  func() string { return "4.6" },
				"pluginVersion": func() string { return "0.0.0" },
			}[name]()
		}
	}
}

func (e *end) send(message any) {
	e.sent = message
	testkit.Must(e.t, e.socket.WriteJSON(message))
}

// receive passes over heartbeats, unless it waits for one.
func (e *end) receive(heartbeat bool) args {
	for {
		var message args
		testkit.Must(e.t, e.socket.SetReadDeadline(time.Now().Add(testkit.GodotPatience)))
		testkit.Must(e.t, e.socket.ReadJSON(&message))
		if heartbeat || len(message) > 0 {
			return message
		}
	}
}

// fits compares JSON values. A blank is any value, or any part of a string.
func fits(got, shown any) bool {
	switch shown := shown.(type) {
	case args:
		fields, ok := got.(args)
		for name, value := range shown {
			field, has := fields[name]
			ok = ok && has && fits(field, value)
		}
		return ok && len(fields) == len(shown)
	case []any:
		items, ok := got.([]any)
		for i := range shown {
			ok = ok && len(items) == len(shown) && fits(items[i], shown[i])
		}
		return ok && len(items) == len(shown)
	case string:
		text, ok := got.(string)
		return shown == blank || ok && reads(text, shown)
	}
	return got == shown
}

// interruptASave leaves a quarantine: it plays an editor that dies halfway through saving a scene.
func (r *reader) interruptASave() {
	e := r.dialServer()
	e.say(theServer, `{"nonce": "…", "proof": "…"}`)
	e.say(theAddon, `{"proof": "…", "project": "…", "hello": {"session": "…", "godotVersion": "…", "pluginVersion": "…"}}`)
	request, saved := e.receive(false), make(chan struct{})
	go func() {
		defer close(saved)
		_, _ = r.server().Session.CallTool(r.t.Context(), &mcp.CallToolParams{Name: contract.ToolEditorSceneSave, Arguments: args{"path": "main.tscn"}})
	}()
	for ; request["command"] != contract.CommandBridgeSave; request = e.receive(false) {
		e.send(args{"id": request["id"], "ok": true, "result": args{"held": []args{{"path": "res://main.tscn", "why": "open_scene"}}}})
	}
	r.Put("main.tscn", r.Read("main.tscn")[:100])
	_ = e.socket.Close()
	<-saved
}
