package server

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
)

const sessionHeader = "Mcp-Session-Id"

// sessions bounds what HTTP clients leave behind, since one that is killed does not end its session.
type sessions struct {
	mu  sync.Mutex
	all []*session // the last used comes last
}

type session struct {
	*mcp.ServerSession
	// requests counts those that are open, such as the stream on which a live client listens.
	requests int
}

// admitting is middleware that notes each session from its start to its end.
func (s *sessions) admitting(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if begun, ok := request.GetSession().(*mcp.ServerSession); ok && method == "initialize" && err == nil {
			for _, abandoned := range s.add(&session{ServerSession: begun}) {
				// Closing waits for the calls that the client left running.
				go abandoned.Close()
			}
		}
		return result, err
	}
}

// add returns the sessions that have to make room.
func (s *sessions) add(begun *session) (abandoned []*session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.all = append(s.all, begun)
	go func() {
		_ = begun.Wait()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.remove(begun)
	}()
	idle := slices.DeleteFunc(slices.Clone(s.all), func(one *session) bool { return one.requests > 0 })
	abandoned = idle[:max(0, len(idle)-contract.MaxIdleSessions)]
	s.remove(abandoned...)
	return abandoned
}

func (s *sessions) remove(gone ...*session) {
	s.all = slices.DeleteFunc(s.all, func(one *session) bool { return slices.Contains(gone, one) })
}

// watching counts the open requests of each session.
func (s *sessions) watching(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := r.Header.Get(sessionHeader)
		s.use(id, 1)
		defer s.use(id, -1)
		next.ServeHTTP(w, r)
	})
}

func (s *sessions) use(id string, requests int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.all, func(one *session) bool { return one.ID() == id }); at >= 0 {
		used := s.all[at]
		used.requests += requests
		s.all = append(slices.Delete(s.all, at, at+1), used)
	}
}
