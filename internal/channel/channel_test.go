package channel

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

var currentProtocol = fmt.Sprint(contract.BridgeSubprotocolPrefix, contract.BridgeVersion)

func listen(t *testing.T, config Config) *Listener {
	t.Helper()
	l, err := Listen(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return l
}

// dial goes through the handshake as the add-on does, and returns how it ended.
func dial(t *testing.T, l *Listener, protocol, secret, project string) (*websocket.Conn, error) {
	t.Helper()
	dialer := websocket.Dialer{Subprotocols: []string{protocol}}
	socket, response, err := dialer.Dial(l.Endpoint()+"/?nonce=n", nil)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	t.Cleanup(func() { _ = socket.Close() })
	var challenge api.ChannelChallenge
	if err := socket.ReadJSON(&challenge); err != nil {
		return nil, err
	}
	_ = socket.WriteJSON(&api.ChannelGreeting{Proof: proof(secret, "dialler", "n", challenge.Nonce), Project: project, Hello: []byte("{}")})
	_, _, err = socket.ReadMessage()
	return socket, err
}

func connect(t *testing.T, config Config) (*websocket.Conn, *Conn) {
	t.Helper()
	l := listen(t, config)
	socket, err := dial(t, l, currentProtocol, l.Secret(), "")
	if err != nil {
		t.Fatal(err)
	}
	conn, err := l.Accept(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return socket, conn
}

func TestRefusals(t *testing.T) {
	project := t.TempDir()
	l := listen(t, Config{Project: project})
	for _, c := range []struct{ protocol, secret, project, want string }{
		{currentProtocol, "stale", project, "no proof"},
		{currentProtocol, l.Secret(), t.TempDir(), "another project"},
		{contract.BridgeSubprotocolPrefix + "0", l.Secret(), project, "update the add-on"},
		{contract.BridgeSubprotocolPrefix + "999", l.Secret(), project, "update the server"},
		{"chat", l.Secret(), project, currentProtocol},
	} {
		if _, err := dial(t, l, c.protocol, c.secret, c.project); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want a close that says %q", err, c.want)
		}
	}
	_, response, err := websocket.DefaultDialer.Dial(l.Endpoint(), http.Header{"Origin": {"http://127.0.0.1"}})
	if err == nil || response.StatusCode != http.StatusForbidden {
		t.Fatalf("a request with an Origin got %v", err)
	}
	_ = response.Body.Close()
}

func TestCallTellsItsOutcome(t *testing.T) {
	socket, conn := connect(t, Config{})
	go func() {
		defer socket.Close()
		for _, failure := range []string{`{"code":"conflict","message":"no"}`, `{"code":"unavailable","message":"","notReady":"scanning"}`} {
			var request api.ChannelRequest
			_ = socket.ReadJSON(&request)
			_ = socket.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"id":%d,"ok":false,"error":%s}`, request.ID, failure))
		}
		_, _, _ = socket.ReadMessage()
	}()
	call := func(ctx context.Context) error { return conn.Call(ctx, "any", &api.CommandError{}, nil) }
	if err := call(t.Context()); !fault.Is(err, contract.CodeConflict) {
		t.Errorf("a refusal gave %v", err)
	}
	for _, want := range []error{NotReady("scanning"), ErrNoAnswer, ErrNotSent} {
		if err := call(t.Context()); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestSilenceEndsAConnection(t *testing.T) {
	l := listen(t, Config{Heartbeat: time.Millisecond, Silence: 5 * time.Millisecond})
	socket, err := dial(t, l, currentProtocol, l.Secret(), "")
	for err == nil {
		_, _, err = socket.ReadMessage()
	}
	if !websocket.IsCloseError(err, websocket.CloseAbnormalClosure) {
		t.Errorf("the connection ended with %v", err)
	}
}
