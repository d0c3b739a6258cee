package safety_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// audit is every change and connection that a server asks the system for.
type audit struct {
	mu     sync.Mutex
	events []event
}

func (a *audit) observe(e event, _ func()) func() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.events = append(a.events, e)
	return nil
}

// beyond returns the addresses that were dialled, and the paths that were changed outside dir or in its .git.
func (a *audit) beyond(t *testing.T, dir string) (reached []string) {
	dir, err := filepath.EvalSymlinks(dir)
	testkit.Must(t, err)
	for _, e := range a.events {
		for _, path := range []string{e.path, e.to} {
			if path != "" && !strings.HasPrefix(path+"/", dir+"/") || strings.HasPrefix(path, dir+"/.git/") {
				reached = append(reached, path)
			}
		}
	}
	return slices.Compact(reached)
}

func TestLinksInAForeignFolderLeadNowhere(t *testing.T) {
	t.Parallel()
	const upload = "\x00 an upload"
	uploaded := "uploads/" + project.Sum([]byte(upload))
	layers := map[string][]string{
		"top": {
			".gitignore", ".gdignore", "format", "lock", "unclean", "tally", "builds", "journal", "journal.damaged", "contents", "staging", "uploads", "yards",
			"owner.rendezvous", "editor-bridge.rendezvous", "owner.rendezvous.new", "editor-bridge.rendezvous.new",
		},
		"inside": {
			"journal/MANIFEST", "journal/KEYREGISTRY", "journal/DISCARD", "journal/00001.mem", "journal/000001.vlog", "journal/000001.sst",
			"staging/1", "staging/2", "contents/" + project.Sum([]byte("a\n")), "contents/" + project.Sum([]byte("new\n")), uploaded + "/data",
		},
	}
	plants := map[string]func(outside, name string) error{
		"link to a file":   func(outside, name string) error { return os.Symlink(outside+"/file", name) },
		"link to a folder": func(outside, name string) error { return os.Symlink(outside+"/folder", name) },
		"link to nothing":  func(outside, name string) error { return os.Symlink(outside+"/absent", name) },
		"hard link":        func(outside, name string) error { return os.Link(outside+"/file", name) },
		"pipe":             func(_, name string) error { return syscall.Mkfifo(name, 0o600) },
		"link into .git": func(_, name string) error {
			_, below, _ := strings.Cut(name, state)
			return os.Symlink(strings.Repeat("../", 1+strings.Count(below, "/"))+".git/hooks", name)
		},
	}
	for layer, names := range layers {
		for kind, plant := range plants {
			t.Run(layer+"/"+kind, func(t *testing.T) {
				t.Parallel()
				p, outside := mcptest.NewProject(t, three+"-- .git/hooks/hook --\nmine\n"), mcptest.NewProject(t, "-- file --\nmine\n-- folder/file --\nmine\n")
				theirs := outside.Files()
				if layer == "inside" {
					p.Put(state+uploaded+"/record", fmt.Sprintf(`{"format":1,"path":"up.bin","sha256":%q,"size":%d,"touched":%q}`, filepath.Base(uploaded), len(upload), time.Now().Format(time.RFC3339)))
				}
				for _, name := range names {
					testkit.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(p.Dir, state, name)), 0o700))
					testkit.Must(t, plant(outside.Dir, filepath.Join(p.Dir, state, name)))
				}
				var seen audit
				s := launch(t, p, seen.observe)
				c := s.client()
				made := c.Write("transaction_apply", rewriteThree(p, "id", "new\n"))
				c.Call("journal_revert", args{"transactionId": made.TransactionId.Value})
				c.Call("asset_put", asset("up.bin", upload, 0, 4, tree{}))
				c.Call("asset_put", asset("up.bin", upload, 4, len(upload), tree{}))
				s.stop()
				if reached := seen.beyond(t, p.Dir); len(reached) > 0 || p.Read("up.bin") != upload || p.Read(".git/hooks/hook") != "mine\n" {
					t.Errorf("the server reached %q, and wrote %q", reached, p.Read("up.bin"))
				}
				holdsThree(t, p, "a\n", "b\n", "c\n")
				outside.Holds(theirs)
			})
		}
	}
}

// decoy listens at one port on the only address that may be dialled, and on another of this machine's
// that stands for all the rest. It returns what each connection sent.
func decoy(t *testing.T) (port int, heard <-chan []byte) {
	allowed, err := net.Listen("tcp4", "127.0.0.1:0")
	testkit.Must(t, err)
	port = allowed.Addr().(*net.TCPAddr).Port
	other, err := net.Listen("tcp4", fmt.Sprint("127.0.0.2:", port))
	testkit.Must(t, err)
	said := make(chan []byte, 16)
	for _, listener := range []net.Listener{allowed, other} {
		t.Cleanup(func() { listener.Close() })
		go func() {
			for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
				_, _ = conn.Write(make([]byte, 64))
				data, _ := io.ReadAll(conn)
				conn.Close()
				said <- data
			}
		}()
	}
	return port, said
}

func TestAForeignRendezvousLeadsNowhere(t *testing.T) {
	t.Parallel()
	port, heard := decoy(t)
	elsewhere := fmt.Sprint("127.0.0.2:", port)
	for name, locked := range map[string]bool{"nobody has the lock": false, "somebody has the lock": true} {
		t.Run(name, func(t *testing.T) {
			p := mcptest.NewProject(t, three)
			p.Put(state+"owner.rendezvous", fmt.Sprintf(`{"protocol":1,"contract":%q,"pid":1,"port":%d,"secret":"known","host":"127.0.0.2","address":%q}`, contract.Version, port, elsewhere))
			p.Put(state+"lock", "")
			var want []string
			if lock := flock.New(filepath.Join(p.Dir, state, "lock")); locked {
				testkit.Must(t, lock.Lock())
				defer lock.Close()
				want = []string{fmt.Sprint("127.0.0.1:", port)}
			}
			var seen audit
			s := launch(t, p, seen.observe, "--profile", "read")
			s.client().Call("file_get", args{"path": "a/a.txt"}).Says(p.Sum("a/a.txt"))
			s.stop()
			if reached := seen.beyond(t, p.Dir); !slices.Equal(reached, want) {
				t.Fatalf("the server reached %q, want %q", reached, want)
			}
			if locked && len(<-heard) != 64 {
				t.Error("a stranger got more than a nonce and a proof")
			}
		})
	}
}

func withAddon(t *testing.T) *mcptest.Project {
	testkit.Godot(t)
	c := mcptest.NewProject(t, "").Serve()
	c.Call("editor_addon_install", args{})
	return c.Project
}

func TestTheAddonDialsOnlyLoopback(t *testing.T) {
	t.Parallel()
	p := withAddon(t)
	port, _ := decoy(t)
	var endpoints []string
	for _, form := range []string{
		"ws://127.0.0.2:%d", "127.0.0.2:%d", "ws://localhost:%d", "wss://127.0.0.1:%d", "ws://127.0.0.1:%d@127.0.0.2:%[1]d",
		"ws://127.0.0.1:%d/path", "ws://127.0.0.1:%d\r\nHost: 127.0.0.2", "ws://127.0.0.1:%d",
	} {
		endpoints = append(endpoints, fmt.Sprintf(form, port))
	}
	list, _ := json.Marshal(endpoints)
	output := p.Script(`
func run() -> void:
	for endpoint: String in ` + string(list) + `:
		FileAccess.open("res://.godot-mcp/editor-bridge.rendezvous", FileAccess.WRITE).store_string(JSON.stringify({"endpoint": endpoint}))
		var link: RefCounted = load("res://addons/godot_mcp/editor/link.gd").new({})
		link._redial(0)
		if link.dialler._socket:
			print(endpoint)
`)
	if want := endpoints[len(endpoints)-1]; strings.TrimSpace(output) != want {
		t.Errorf("it dialled:\n%s\nwant only %s", output, want)
	}
}

func TestTheAddonLeavesItsSignInsideTheProject(t *testing.T) {
	t.Parallel()
	p, outside := withAddon(t), mcptest.NewProject(t, "-- settings.json --\n{}\n-- other.editor --\n{}\n")
	theirs := outside.Files()
	p.Put(".godot/.gdignore", "")
	testkit.Must(t, os.Symlink(outside.Dir, filepath.Join(p.Dir, ".godot/godot_mcp")))
	output := p.Script(`
func run() -> void:
	var kept: RefCounted = load("res://addons/godot_mcp/editor/sign.gd").new("session")
	print(DirAccess.get_files_at("res://.godot/godot_mcp"))
`)
	if outside.Holds(theirs); strings.TrimSpace(output) != `["session.editor"]` {
		t.Error(output)
	}
}
