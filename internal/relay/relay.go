// Package relay lets many processes serve one project. The first to take the journal's lock is the
// owner, and listens on loopback. The others send it their calls, and one takes over when it goes.
package relay

import (
	"context"
	"encoding/gob"
	"errors"
	"net"
	"sync"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
)

// protocolVersion covers the rendezvous file, the handshake and the messages. Adding a field to a
// message needs no new version, since gob skips what it does not know.
const protocolVersion = 1

const (
	heartbeat = 2 * time.Second
	// silence is how long a peer may neither speak nor listen before it counts as gone.
	silence = 15 * time.Second
)

var (
	// ErrNotTaken says that the owner did not begin a call, so it is safe to send again.
	ErrNotTaken = errors.New("the owner did not take the call")
	// ErrLost says that a call was sent and no answer came.
	ErrLost = errors.New("the owner went before it answered")
)

// Call is a tool call with the limits of the process that took it.
type Call struct {
	Tool          string
	Arguments     []byte
	IdempotencyID string
	Profile       contract.Profile
	Toolsets      []string
}

// Handler runs a relayed call in the owner.
type Handler func(context.Context, *Call) (registry.Result, error)

// request starts a call, or without one cancels the call of that ID.
type request struct {
	ID   uint64
	Call *Call
}

// reply has at most one of its other fields. With no ID it is a heartbeat.
type reply struct {
	ID       uint64
	Progress string
	Result   *registry.Result
	Fault    *fault.Error
	NotTaken bool
}

// wire carries messages between two processes that have proved themselves.
type wire struct {
	conn    net.Conn
	in      *gob.Decoder
	sending sync.Mutex
	out     *gob.Encoder
}

func newWire(conn net.Conn) *wire {
	return &wire{conn: conn, in: gob.NewDecoder(conn), out: gob.NewEncoder(conn)}
}

// send closes a connection that has failed, which is how its reader learns of it.
func (w *wire) send(message any) {
	w.sending.Lock()
	defer w.sending.Unlock()
	if w.conn.SetWriteDeadline(time.Now().Add(silence)) != nil || w.out.Encode(message) != nil {
		w.conn.Close()
	}
}
