package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/server"
	"godot-mcp/internal/tools"
	"godot-mcp/internal/workspace"
)

const rendezvous = ".godot-mcp/owner.rendezvous"

// peer stands for one process. File locks keep two apart even within a process.
type peer struct {
	api.Handler
	t         *testing.T
	name      string
	server    *server.Server
	workspace *workspace.Workspace
	exit      func()
	// afterCreate runs once a file_create has been committed here.
	afterCreate func(context.Context) error
}

func startPeer(t *testing.T, p *mcptest.Project, name string, profile contract.Profile) *peer {
	w := workspace.New(workspace.Config{Project: p.Dir, WorkDir: p.Dir, Godot: mcptest.NoGodot, Profile: profile})
	started := &peer{Handler: tools.New(w), t: t, name: name, workspace: w}
	started.server = server.New(server.Gate{Profile: profile}, started, server.Sharing(w))
	started.exit = sync.OnceFunc(func() {
		started.server.Close()
		if err := w.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(started.exit)
	return started
}

// FileGet tells which peer ran it.
func (p *peer) FileGet(ctx context.Context, in *api.FileGetInput) (*api.FileGetResult, error) {
	progress.Reportf(ctx, "in %s", p.name)
	if in.Path == "forever" {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return &api.FileGetResult{Path: p.name}, nil
}

func (p *peer) FileCreate(ctx context.Context, in *api.FileCreateInput) (*api.WriteResult, error) {
	result, err := p.Handler.FileCreate(ctx, in)
	if err == nil && p.afterCreate != nil {
		err = p.afterCreate(ctx)
	}
	return result, err
}

func (p *peer) try(ctx context.Context, name, arguments string) (registry.Result, error) {
	tool, err := server.Lookup(name)
	if err != nil {
		p.t.Fatal(err)
	}
	return p.server.Call(ctx, tool, []byte(arguments))
}

func (p *peer) tryCreate(path string) (registry.Result, error) {
	return p.try(p.t.Context(), contract.ToolFileCreate, fmt.Sprintf(`{"path":%q,"content":%q}`, path, p.name))
}

func (p *peer) create(path string) *api.WriteResult {
	p.t.Helper()
	result, err := p.tryCreate(path)
	written := new(api.WriteResult)
	if err != nil || json.Unmarshal(result.Structured, written) != nil {
		p.t.Fatalf("%s creating %s: %v", p.name, path, err)
	}
	return written
}

func (p *peer) readsIn(want string) {
	p.t.Helper()
	result, err := p.try(p.t.Context(), contract.ToolFileGet, `{"path":"x"}`)
	if err != nil || !strings.HasPrefix(result.Text, want) {
		p.t.Fatalf("want the read of %s to run in %s, got %q, %v", p.name, want, result.Text, err)
	}
}

func isOwned(p *peer) bool {
	view, err := p.workspace.View()
	return err == nil && journal.IsOwned(view.Root)
}

func editRendezvous(t *testing.T, p *mcptest.Project, fields map[string]any) {
	t.Helper()
	var record map[string]any
	if err := json.Unmarshal([]byte(p.Read(rendezvous)), &record); err != nil {
		t.Fatal(err)
	}
	for name, value := range fields {
		record[name] = value
	}
	text, _ := json.Marshal(record)
	p.Put(rendezvous, string(text))
}

func TestCallsRunInTheOwnerUnderTheCallersProfile(t *testing.T) {
	p := mcptest.NewProject(t, "")
	first, second := startPeer(t, p, "first", contract.ProfileEditor), startPeer(t, p, "second", contract.ProfileEditor)
	reader := startPeer(t, p, "reader", contract.ProfileRead)
	first.create("a.txt")
	second.create("b.txt")
	second.readsIn("first")
	reader.readsIn("first")
	if _, err := reader.tryCreate("c.txt"); !fault.Is(err, contract.CodePermissionDenied) {
		t.Errorf("a reader wrote through the owner: %v", err)
	}
	if _, err := second.tryCreate("a.txt"); !fault.Is(err, contract.CodeConflict) || fault.From(err).Advice == "" {
		t.Errorf("want the owner's conflict with its advice, got %v", err)
	}
	if info, err := os.Stat(filepath.Join(p.Dir, rendezvous)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the secret is not private: %v, %v", info, err)
	}

	first.exit()
	reader.readsIn("reader")
	second.create("d.txt")
	reader.readsIn("second")
}

func TestOnlyAWriteThatHappensCreatesTheStateFolder(t *testing.T) {
	p := mcptest.NewProject(t, "")
	reader, command := startPeer(t, p, "reader", contract.ProfileRead), startPeer(t, p, "command", contract.ProfileEditor)
	reader.server.StandBy()
	reader.readsIn("reader")
	command.readsIn("command")
	if _, err := command.try(t.Context(), contract.ToolFileCreate, `{"path":"a.txt","content":"","dryRun":true}`); err != nil {
		t.Fatal(err)
	}
	if _, err := command.tryCreate("broken.tscn"); !fault.Is(err, contract.CodeInvalidInput) {
		t.Fatal(err)
	}
	if _, err := os.Lstat(filepath.Join(p.Dir, ".godot-mcp")); err == nil {
		t.Error(".godot-mcp/ was created")
	}
}

func TestAServerTakesOverWithoutACall(t *testing.T) {
	p := mcptest.NewProject(t, "")
	first, second := startPeer(t, p, "first", contract.ProfileEditor), startPeer(t, p, "second", contract.ProfileEditor)
	first.create("a.txt")
	second.server.StandBy()
	second.readsIn("first")
	first.exit()
	for _, err := os.Stat(filepath.Join(p.Dir, rendezvous)); err != nil; _, err = os.Stat(filepath.Join(p.Dir, rendezvous)) {
		runtime.Gosched()
	}
	if !isOwned(second) {
		t.Error("the rendezvous file was written without the lock")
	}
}

func TestAWriteWhoseAnswerIsLostIsNotAppliedTwice(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, "")
	first, second := startPeer(t, p, "first", contract.ProfileEditor), startPeer(t, p, "second", contract.ProfileEditor)
	first.create("a.txt")
	first.afterCreate = func(ctx context.Context) error {
		go first.exit()
		<-ctx.Done()
		return ctx.Err()
	}
	if result := second.create("b.txt"); !result.Replayed.Value {
		t.Errorf("want the recorded result, got %+v", result)
	}
}

func TestProgressAndCancellationCrossTheRelay(t *testing.T) {
	p := mcptest.NewProject(t, "")
	first, second := startPeer(t, p, "first", contract.ProfileEditor), startPeer(t, p, "second", contract.ProfileEditor)
	first.create("a.txt")
	ctx, cancel := context.WithCancel(t.Context())
	var report string
	_, err := second.try(progress.Listen(ctx, func(message string) { report = message; cancel() }), contract.ToolFileGet, `{"path":"forever"}`)
	if report != "in first" || !fault.Is(err, contract.CodeCancelled) {
		t.Errorf("got the report %q, and %v", report, err)
	}
}

func TestARelayNeedsTheSecret(t *testing.T) {
	p := mcptest.NewProject(t, "")
	startPeer(t, p, "owner", contract.ProfileEditor).create("a.txt")
	editRendezvous(t, p, map[string]any{"secret": "a guess"})
	startPeer(t, p, "reader", contract.ProfileRead).readsIn("reader")

	// The owner hangs up after the challenge and its own proof, on one that does not care for either.
	var owner struct{ Port int }
	if err := json.Unmarshal([]byte(p.Read(rendezvous)), &owner); err != nil {
		t.Fatal(err)
	}
	conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", owner.Port))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := conn.Write(make([]byte, 64)); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(conn); len(got) != 64 || err != nil {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func TestACopyOfAProjectNeverReachesTheOriginalsOwner(t *testing.T) {
	original, copied := mcptest.NewProject(t, ""), mcptest.NewProject(t, "")
	startPeer(t, original, "original", contract.ProfileEditor).create("a.txt")
	copied.Put(rendezvous, original.Read(rendezvous))
	copied.Put(".godot-mcp/lock", "")
	reader := startPeer(t, copied, "reader", contract.ProfileRead)
	reader.readsIn("reader")

	// Nor in the moment in which the copy has an owner, which has yet to write the file.
	owner := startPeer(t, copied, "copy", contract.ProfileEditor)
	if err := owner.workspace.Own(t.Context()); err != nil {
		t.Fatal(err)
	}
	reader.readsIn("reader")
	owner.create("b.txt")
	reader.readsIn("copy")
}

func TestAnOwnerOfAnotherVersion(t *testing.T) {
	p := mcptest.NewProject(t, "")
	startPeer(t, p, "owner", contract.ProfileEditor).create("a.txt")
	published := p.Read(rendezvous)
	major, _, _ := strings.Cut(contract.Version, ".")
	for _, other := range []map[string]any{{"contract": "99.0.0", "version": "v9"}, {"protocol": 99, "version": "v9"}} {
		p.Put(rendezvous, published)
		editRendezvous(t, p, other)
		caller := startPeer(t, p, "caller", contract.ProfileEditor)
		caller.readsIn("caller")
		if _, err := caller.tryCreate("b.txt"); !fault.Is(err, contract.CodeUnsupported) || !strings.Contains(err.Error(), "godot-mcp v9") {
			t.Errorf("%v: %v", other, err)
		}
	}
	p.Put(rendezvous, published)
	editRendezvous(t, p, map[string]any{"contract": major + ".99.0"})
	startPeer(t, p, "caller", contract.ProfileEditor).create("b.txt")
}

func TestOwnershipSurvivesDeletingTheStateFolder(t *testing.T) {
	p := mcptest.NewProject(t, "")
	first, second := startPeer(t, p, "first", contract.ProfileEditor), startPeer(t, p, "second", contract.ProfileEditor)
	first.create("a.txt")
	second.create("b.txt")
	if err := os.RemoveAll(filepath.Join(p.Dir, ".godot-mcp")); err != nil {
		t.Fatal(err)
	}
	startPeer(t, p, "third", contract.ProfileEditor).create("c.txt")
	second.create("d.txt")
	first.create("e.txt")
	first.readsIn("third")
	second.readsIn("third")
}
