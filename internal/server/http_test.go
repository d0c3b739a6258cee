package server_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/server"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/tools"
	"godot-mcp/internal/workspace"
)

const (
	httpToken       = "open sesame"
	sessionRevision = "2025-11-25"
	initializeBody  = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
)

func serveHTTP(t *testing.T, p *mcptest.Project, gate server.Gate, token string) (url string) {
	t.Helper()
	listener, err := server.ListenLoopback(":0")
	if err != nil {
		t.Fatal(err)
	}
	w := workspace.New(workspace.Config{Project: p.Dir, WorkDir: p.Dir, Godot: mcptest.NoGodot, Profile: gate.Profile})
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.New(gate, tools.New(w)).ServeListener(ctx, listener, token) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
		w.Close()
	})
	return "http://" + listener.Addr().String() + "/mcp"
}

type bearing struct{}

func (bearing) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+httpToken)
	return http.DefaultTransport.RoundTrip(request)
}

func dialHTTP(t *testing.T, url, revision string, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options).Connect(t.Context(),
		&mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: bearing{}}}, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	if got := session.InitializeResult().ProtocolVersion; got != revision {
		t.Fatalf("asked for revision %s, and got %s", revision, got)
	}
	return session
}

func textOfCall(t *testing.T, session *mcp.ClientSession, tool string, arguments mcptest.Args) string {
	t.Helper()
	reply, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		t.Fatal(err)
	}
	return reply.Content[0].(*mcp.TextContent).Text
}

func listsTool(t *testing.T, session *mcp.ClientSession, name string) bool {
	t.Helper()
	list, err := session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(list.Tools, func(tool *mcp.Tool) bool { return tool.Name == name })
}

func TestHTTPServesEveryRevision(t *testing.T) {
	p := mcptest.NewProject(t, "")
	url := serveHTTP(t, p, server.Gate{Profile: contract.ProfileEditor}, httpToken)
	for _, revision := range mcp.SupportedProtocolVersions() {
		session := dialHTTP(t, url, revision, nil)
		for name, content := range map[string]string{revision + ".txt": revision, revision + " long.txt": longText} {
			if text := textOfCall(t, session, contract.ToolFileCreate, mcptest.Args{"path": name, "content": content}); p.Read(name) != content {
				t.Errorf("%s: %.200s", name, text)
			}
		}
	}
}

func TestHTTPServerOwnsTheProjectOnceItGivesItsAddress(t *testing.T) {
	p := mcptest.NewProject(t, "")
	command := p.Command("serve", "--http", "127.0.0.1:0")
	messages, err := command.StderrPipe()
	testkit.Must(t, err)
	testkit.Must(t, command.Start())
	defer func() { _, _ = command.Process.Kill(), command.Wait() }()
	line, err := bufio.NewReader(messages).ReadString('\n')
	testkit.Must(t, err)
	if owner := p.Read(".godot-mcp/owner.rendezvous"); !strings.Contains(owner, fmt.Sprintf(`"pid":%d,`, command.Process.Pid)) {
		t.Errorf("after %q the owner is %s", line, owner)
	}
}

func TestHTTPKeepsStrangersOut(t *testing.T) {
	url := serveHTTP(t, mcptest.NewProject(t, ""), readGate, httpToken)
	for _, test := range []struct {
		header, value, body string
		want                int
	}{
		{"Origin", strings.TrimSuffix(url, "/mcp"), initializeBody, http.StatusOK},
		{"Authorization", "", initializeBody, http.StatusUnauthorized},
		{"Authorization", "Bearer open", initializeBody, http.StatusUnauthorized},
		{"Origin", "https://site.test", initializeBody, http.StatusForbidden},
		{"Sec-Fetch-Site", "cross-site", initializeBody, http.StatusForbidden},
		{"Host", "rebound.test", initializeBody, http.StatusForbidden},
		{"X-Size", "allowed", strings.Repeat(" ", 5<<20) + initializeBody, http.StatusOK},
		{"X-Size", "too large", strings.Repeat(" ", contract.MaxRequestBytes) + initializeBody, http.StatusRequestEntityTooLarge},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(test.body))
		request.Header = http.Header{
			"Authorization": {"Bearer " + httpToken}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		}
		request.Header.Set(test.header, test.value)
		request.Host = request.Header.Get("Host")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != test.want {
			t.Errorf("%s: %s: want %d, got %s", test.header, test.value, test.want, response.Status)
		}
	}
}

func TestHTTPListensOnlyOnLoopback(t *testing.T) {
	for address, want := range map[string]contract.Code{
		"0.0.0.0:0": contract.CodePermissionDenied, "[::]:0": contract.CodePermissionDenied,
		"host.test:0": contract.CodePermissionDenied, "8765": contract.CodeInvalidInput,
	} {
		if _, err := server.ListenLoopback(address); !fault.Is(err, want) {
			t.Errorf("%s: want %s, got %v", address, want, err)
		}
	}
}

func TestHTTPEndsTheSessionsThatWereAbandonedFirst(t *testing.T) {
	url := serveHTTP(t, mcptest.NewProject(t, ""), readGate, httpToken)
	post := func(session, body string) *http.Response {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session}}
		response, err := bearing{}.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		_, _ = io.Copy(io.Discard, response.Body)
		return response
	}
	begin := func() string { return post("", initializeBody).Header.Get("Mcp-Session-Id") } //nolint:bodyclose // post closes it.
	ping := func(session string) int {
		return post(session, `{"jsonrpc":"2.0","id":2,"method":"ping"}`).StatusCode //nolint:bodyclose // post closes it.
	}
	listening, used, abandoned := dialHTTP(t, url, sessionRevision, nil), begin(), begin()
	for range 2 * contract.MaxIdleSessions {
		if begin(); ping(used) != http.StatusOK {
			t.Fatal("a session that is in use was ended")
		}
	}
	if status := ping(abandoned); status != http.StatusNotFound {
		t.Errorf("an abandoned session answers %d", status)
	}
	if err := listening.Ping(t.Context(), nil); err != nil {
		t.Errorf("a client that listens lost its session: %v", err)
	}
}
