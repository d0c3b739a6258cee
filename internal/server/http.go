package server

import (
	"context"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

const (
	headerTime = 10 * time.Second
	// A client that vanishes does not end its session.
	idleSessionTime = 24 * time.Hour
)

// ListenLoopback refuses any address that another machine could reach. Without a host it takes 127.0.0.1.
func ListenLoopback(address string) (net.Listener, error) {
	const example = "Give one such as 127.0.0.1:8765."
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fault.Invalid("--http: %w", err).Next(example)
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); err != nil || !ip.IsLoopback() {
		return nil, fault.Denied("--http: %s is not a loopback address", host).Next(example + " To reach it from another machine, forward the port over SSH.")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fault.Unavailable("--http: %w", err).Next("Choose another port, or 0 for any free one.")
	}
	return listener, nil
}

// ServeListener speaks streamable HTTP until ctx is done. An empty token lets in any local program.
func (s *Server) ServeListener(ctx context.Context, listener net.Listener, token string) error {
	// The SDK itself refuses a Host that is not local, which stops DNS rebinding.
	handler := http.NewCrossOriginProtection().Handler(requiringToken(token, s.parcels.wrapping(s.byRevision())))
	web := &http.Server{Handler: handler, ReadHeaderTimeout: headerTime}
	defer context.AfterFunc(ctx, func() { web.Close() })()
	err := web.Serve(listener)
	s.jobs.cancelAll()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// byRevision keeps sessions for the revisions that have them, which cancellation and dynamic
// toolsets need there. The SDK serves the later ones only without.
func (s *Server) byRevision() http.Handler {
	handler := func(stateless bool, server func() *mcp.Server) http.Handler {
		return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server() }, &mcp.StreamableHTTPOptions{
			Stateless: stateless, SessionTimeout: idleSessionTime,
			MaxRequestBodyBytes: contract.MaxRequestBytes, PropagateRequestCancellation: true,
		})
	}
	open := new(sessions)
	withSessions := open.watching(handler(false, func() *mcp.Server {
		server := s.mcpServer()
		server.AddReceivingMiddleware(open.admitting)
		return server
	}))
	without := handler(true, sync.OnceValue(s.mcpServer))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= statelessRevision && r.Header.Get(sessionHeader) == "" {
			without.ServeHTTP(w, r)
		} else {
			withSessions.ServeHTTP(w, r)
		}
	})
}

func requiringToken(token string, next http.Handler) http.Handler {
	if token == "" {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "Send the server's token in the header Authorization: Bearer TOKEN.", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
