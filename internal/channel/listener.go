// Package channel is the authenticated WebSocket connection that a Godot dials: the editor's add-on or
// a game's probe. addon/channel/dialler.gd is its other end, and spec/channel.yaml has its messages.
package channel

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"net"
	"net/http"
	"time"

	"github.com/go-faster/jx"
)

// Config says whom a listener takes, and how it treats them.
type Config struct {
	// Project is the folder that the dialler must have open. Empty takes any.
	Project string
	// Heartbeat is the time between heartbeats, and Silence how long a peer may say nothing. With no
	// Heartbeat a peer may be silent for ever.
	Heartbeat, Silence time.Duration
	// OnEvent gets each event before any later reply is delivered, so it must not wait on the peer.
	OnEvent func(name string, data jx.Raw)
	// OnRefusal learns why a dialler was turned away.
	OnRefusal func(Refusal)
}

// Listener takes connections on an ephemeral loopback port.
type Listener struct {
	config   Config
	endpoint string
	secret   string
	server   *http.Server
	proven   chan *Conn
	// life ends with Close, and takes every connection with it.
	life context.Context
	end  context.CancelFunc
}

// Listen makes a fresh secret, and listens.
func Listen(config Config) (*Listener, error) {
	socket, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	l := &Listener{config: config, endpoint: "ws://" + socket.Addr().String(), secret: randomHex(), proven: make(chan *Conn)}
	l.life, l.end = context.WithCancel(context.Background())
	l.server = &http.Server{Handler: http.HandlerFunc(l.serve), ReadHeaderTimeout: handshakeTime}
	go func() { _ = l.server.Serve(socket) }()
	return l, nil
}

// Endpoint is the URL to dial.
func (l *Listener) Endpoint() string { return l.endpoint }

// Secret is what a dialler must know. It never crosses the connection.
func (l *Listener) Secret() string { return l.secret }

// Accept waits for a peer that has proved itself. After Close it returns net.ErrClosed.
func (l *Listener) Accept(ctx context.Context) (*Conn, error) {
	select {
	case conn := <-l.proven:
		return conn, nil
	case <-l.life.Done():
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close stops listening, and closes the connections.
func (l *Listener) Close() error {
	l.end()
	return l.server.Close()
}

func (l *Listener) serve(w http.ResponseWriter, r *http.Request) {
	socket, err := upgrade(w, r)
	if err != nil {
		return
	}
	defer socket.Close()
	defer context.AfterFunc(l.life, func() { _ = socket.Close() })()
	hello, refusal := l.handshake(socket, r.URL.Query().Get("nonce"))
	if refusal != nil {
		if l.config.OnRefusal != nil {
			l.config.OnRefusal(*refusal)
		}
		dismiss(socket, refusal.Reason)
		drain(socket)
		return
	}
	conn := newConn(socket, hello, l.config)
	if conn.write(heartbeat) != nil {
		return
	}
	go func() {
		select {
		case l.proven <- conn:
		case <-conn.done:
		}
	}()
	conn.run()
}

func randomHex() string {
	var bits [32]byte
	_, _ = rand.Read(bits[:])
	return hex.EncodeToString(bits[:])
}
