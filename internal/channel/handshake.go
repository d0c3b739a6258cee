package channel

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-faster/jx"
	"github.com/gorilla/websocket"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/project"
)

const (
	// An editor that is starting draws few frames, and answers only between them.
	handshakeTime = contract.MaxSilenceSeconds * time.Second
	greetingBytes = 1 << 20
	closingTime   = 2 * time.Second
	// closeCode is in the range for applications. The reason beside it says what happened.
	closeCode = 4000
)

// Refusal says why a dialler was turned away.
type Refusal struct {
	Reason string
	// Version is the dialler's version of the protocol, if that was the cause.
	Version int
}

// upgrade agrees to any version of the protocol, since Godot shows a dialler the reason of a close
// but not the body of an HTTP error. Only a browser sends an Origin.
func upgrade(w http.ResponseWriter, r *http.Request) (*websocket.Conn, error) {
	upgrader := websocket.Upgrader{
		HandshakeTimeout: handshakeTime,
		Subprotocols:     append(websocket.Subprotocols(r), contract.BridgeSubprotocolPrefix),
		CheckOrigin:      func(r *http.Request) bool { return len(r.Header.Values("Origin")) == 0 },
	}
	return upgrader.Upgrade(w, r, nil)
}

// handshake has each side prove that it knows the secret, and returns the dialler's hello.
func (l *Listener) handshake(socket *websocket.Conn, theirs string) (jx.Raw, *Refusal) {
	if refusal := checkVersion(socket.Subprotocol()); refusal != nil {
		return nil, refusal
	}
	ours := randomHex()
	socket.SetReadLimit(greetingBytes)
	_ = socket.NetConn().SetDeadline(time.Now().Add(handshakeTime))
	var greeting api.ChannelGreeting
	err := socket.WriteJSON(&api.ChannelChallenge{Nonce: ours, Proof: proof(l.secret, "server", theirs, ours)})
	if err == nil {
		err = socket.ReadJSON(&greeting)
	}
	if err != nil || !hmac.Equal([]byte(greeting.Proof), []byte(proof(l.secret, "dialler", theirs, ours))) {
		return nil, &Refusal{Reason: "the dialler gave no proof that it knows the secret"}
	}
	if l.config.Project != "" && !project.SameFolder(l.config.Project, greeting.Project) {
		return nil, &Refusal{Reason: "this server serves another project"}
	}
	socket.SetReadLimit(contract.MaxMessageBytes)
	_ = socket.NetConn().SetDeadline(time.Time{})
	return greeting.Hello, nil
}

func checkVersion(protocol string) *Refusal {
	digits, ours := strings.CutPrefix(protocol, contract.BridgeSubprotocolPrefix)
	version, err := strconv.Atoi(digits)
	stale := "add-on"
	switch {
	case !ours || err != nil:
		return &Refusal{Reason: fmt.Sprintf("the subprotocol must be %s%d", contract.BridgeSubprotocolPrefix, contract.BridgeVersion)}
	case version == contract.BridgeVersion:
		return nil
	case version > contract.BridgeVersion:
		stale = "server"
	}
	return &Refusal{
		Reason:  fmt.Sprintf("the add-on speaks protocol %d and the server %d: update the %s", version, contract.BridgeVersion, stale),
		Version: version,
	}
}

// proof names the side, so that neither can return the other's.
func proof(secret, side, diallerNonce, serverNonce string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(side + "\n" + diallerNonce + "\n" + serverNonce))
	return hex.EncodeToString(mac.Sum(nil))
}

func dismiss(socket *websocket.Conn, reason string) {
	_ = socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(closeCode, reason), time.Now().Add(closingTime))
}

// drain waits for the peer's own close: a socket closed with bytes unread is reset, and the reason lost.
func drain(socket *websocket.Conn) {
	_ = socket.SetReadDeadline(time.Now().Add(closingTime))
	for {
		if _, _, err := socket.NextReader(); err != nil {
			return
		}
	}
}
