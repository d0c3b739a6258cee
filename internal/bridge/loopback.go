package bridge

import (
	"context"
	"io/fs"
	"sync"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/project"
)

const (
	rendezvousFile = project.StateFolder + "/editor-bridge.rendezvous"
	heartbeat      = 5 * time.Second
)

// Loopback returns the real Transport: a listener, and the file that tells the add-on of it.
func Loopback(root *project.Root) Transport { return &loopback{root: root} }

type loopback struct {
	root *project.Root

	mu       sync.Mutex
	listener *channel.Listener
	closed   bool
	refusal  string
}

func (l *loopback) Open(accept func(Peer)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return fs.ErrClosed
	}
	if l.listener == nil {
		listener, err := channel.Listen(channel.Config{
			Project: l.root.Dir(), Heartbeat: heartbeat, Silence: contract.MaxSilenceSeconds * time.Second,
			OnRefusal: func(refusal channel.Refusal) { l.setRefusal(refusal.Reason) },
		})
		if err != nil {
			return err
		}
		l.listener = listener
		go l.serve(listener, accept)
	}
	if l.published() {
		return nil
	}
	return l.root.PublishOwn(rendezvousFile, l.rendezvous())
}

func (l *loopback) serve(listener *channel.Listener, accept func(Peer)) {
	for {
		conn, err := listener.Accept(context.Background())
		if err != nil {
			return
		}
		l.setRefusal("")
		accept(conn)
	}
}

func (l *loopback) rendezvous() []byte {
	text, _ := (&api.BridgeRendezvous{
		Version: contract.BridgeVersion, Endpoint: l.listener.Endpoint(), Secret: l.listener.Secret(), Project: l.root.Dir(),
	}).MarshalJSON()
	return text
}

func (l *loopback) published() bool {
	text, _ := l.root.ReadOwn(rendezvousFile)
	return string(text) == string(l.rendezvous())
}

func (l *loopback) setRefusal(reason string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.refusal = reason
}

func (l *loopback) Refusal() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.refusal
}

func (l *loopback) Alive() []string { return aliveSessions(l.root) }

func (l *loopback) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed = true; l.listener == nil {
		return nil
	}
	// The next owner may already have written its own.
	if l.published() {
		_ = l.root.Disk().Remove(rendezvousFile)
	}
	return l.listener.Close()
}
