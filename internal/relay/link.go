package relay

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"godot-mcp/gen/registry"
	"godot-mcp/internal/progress"
)

// Link is a connection to the owner. It is safe for concurrent use.
type Link struct {
	Owner Owner

	wire    *wire
	lastID  atomic.Uint64
	pending sync.Map // by ID
	lost    chan struct{}
}

// pendingCall keeps a caller that is slow to take its reports from holding up the others.
type pendingCall struct {
	reports chan string
	outcome chan reply
}

const queuedReports = 16

func dial(ctx context.Context, owner Owner, dir string) (*Link, error) {
	dialer := net.Dialer{Timeout: handshakeTime}
	conn, err := dialer.DialContext(ctx, "tcp4", netip.AddrPortFrom(loopback, owner.Port).String())
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	l := &Link{Owner: owner, wire: newWire(conn), lost: make(chan struct{})}
	if err = handshake(conn, owner.Secret, asRelay, asOwner); err == nil {
		l.wire.send(dir)
		err = l.wire.in.Decode(new(reply))
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	go l.receive()
	return l, nil
}

func (l *Link) receive() {
	defer close(l.lost)
	defer l.close()
	for {
		var r reply
		if l.wire.conn.SetReadDeadline(time.Now().Add(silence)) != nil || l.wire.in.Decode(&r) != nil {
			return
		}
		call, waiting := l.pending.Load(r.ID)
		switch {
		case !waiting:
		case r.Result != nil || r.Fault != nil || r.NotTaken:
			l.pending.Delete(r.ID)
			call.(pendingCall).outcome <- r
		default:
			select {
			case call.(pendingCall).reports <- r.Progress:
			default:
			}
		}
	}
}

// Call runs a call in the owner. Once ctx is done it asks the owner to cancel, and still waits, since
// only the owner knows whether a write had begun.
func (l *Link) Call(ctx context.Context, call *Call) (registry.Result, error) {
	if !l.alive() {
		return registry.Result{}, ErrNotTaken
	}
	id, pending := l.lastID.Add(1), pendingCall{make(chan string, queuedReports), make(chan reply, 1)}
	l.pending.Store(id, pending)
	l.wire.send(request{ID: id, Call: call})
	defer context.AfterFunc(ctx, func() { l.wire.send(request{ID: id}) })()
	for {
		select {
		case message := <-pending.reports:
			progress.Reportf(ctx, "%s", message)
		case r := <-pending.outcome:
			for range len(pending.reports) {
				progress.Reportf(ctx, "%s", <-pending.reports)
			}
			return r.outcome()
		case <-l.lost:
			if len(pending.outcome) == 0 {
				return registry.Result{}, ErrLost
			}
		}
	}
}

func (r reply) outcome() (registry.Result, error) {
	switch {
	case r.Result != nil:
		return *r.Result, nil
	case r.Fault != nil:
		return registry.Result{}, r.Fault
	}
	return registry.Result{}, ErrNotTaken
}

func (l *Link) alive() bool {
	select {
	case <-l.lost:
		return false
	default:
		return true
	}
}

func (l *Link) close() { l.wire.conn.Close() }
