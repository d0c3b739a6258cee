package relay

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
)

// host is the owner's end.
type host struct {
	self     Owner
	root     *project.Root
	handle   Handler
	listener *net.TCPListener

	// working ends the calls, and connected then ends the connections.
	working, connected   context.Context
	stopWork, disconnect context.CancelFunc

	mu      sync.Mutex
	leaving bool
	calls   sync.WaitGroup
}

func listen(self Owner, root *project.Root, handle Handler) (*host, error) {
	listener, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(netip.AddrPortFrom(loopback, 0)))
	if err != nil {
		return nil, err
	}
	self.Port, self.Secret = listener.Addr().(*net.TCPAddr).AddrPort().Port(), rand.Text()+rand.Text()
	h := &host{self: self, root: root, handle: handle, listener: listener}
	h.connected, h.disconnect = context.WithCancel(context.Background())
	h.working, h.stopWork = context.WithCancel(h.connected)
	go h.accept()
	return h, nil
}

func (h *host) accept() {
	for {
		switch conn, err := h.listener.Accept(); {
		case err == nil:
			go h.serve(conn)
		case errors.Is(err, net.ErrClosed):
			return
		default: // Such as running out of descriptors, which passes.
			time.Sleep(longestPause)
		}
	}
}

func (h *host) serve(conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(h.connected, func() { conn.Close() })()
	if handshake(conn, h.self.Secret, asOwner, asRelay) != nil {
		return
	}
	w := newWire(conn)
	// A copy of a project has the rendezvous file of the original.
	var dir string
	if w.in.Decode(&dir) != nil || !project.SameFolder(dir, h.root.Dir()) || h.root.CheckPlace() != nil || conn.SetReadDeadline(time.Time{}) != nil {
		return
	}
	ctx, cancel := context.WithCancel(h.working)
	defer cancel()
	go beat(ctx, w)

	var cancels sync.Map
	for {
		var r request
		if w.in.Decode(&r) != nil {
			return
		}
		if r.Call == nil {
			if cancel, running := cancels.Load(r.ID); running {
				cancel.(context.CancelFunc)()
			}
			continue
		}
		ctx, cancel := context.WithCancel(ctx)
		cancels.Store(r.ID, cancel)
		go func() {
			defer cancel()
			defer cancels.Delete(r.ID)
			h.answer(ctx, w, r)
		}()
	}
}

// beat also welcomes the relay, with its first message.
func beat(ctx context.Context, w *wire) {
	for ctx.Err() == nil {
		w.send(reply{})
		pause(ctx, heartbeat)
	}
}

func (h *host) answer(ctx context.Context, w *wire, r request) {
	if !h.begin() {
		w.send(reply{ID: r.ID, NotTaken: true})
		return
	}
	defer h.calls.Done()
	result, err := h.handle(progress.Listen(ctx, func(message string) { w.send(reply{ID: r.ID, Progress: message}) }), r.Call)
	switch {
	case err == nil:
		w.send(reply{ID: r.ID, Result: &result})
	case errors.Is(err, ErrNotTaken):
		w.send(reply{ID: r.ID, NotTaken: true})
	case h.working.Err() != nil && fault.Is(err, contract.CodeCancelled):
		// Its caller did not cancel it, and will treat it as it would after a death.
	default:
		w.send(reply{ID: r.ID, Fault: fault.From(err)})
	}
}

func (h *host) begin() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.leaving {
		h.calls.Add(1)
	}
	return !h.leaving
}

// close gives the calls in flight some time to finish, and then cancels them.
func (h *host) close(grace time.Duration) {
	h.listener.Close()
	h.mu.Lock()
	h.leaving = true
	h.mu.Unlock()
	defer time.AfterFunc(grace, h.stopWork).Stop()
	h.calls.Wait()
	h.disconnect()
}
