package stress_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sys/unix"
	"golang.org/x/tools/txtar"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var full = flag.Bool("full", false, "try every wrong argument, and the inputs that are large or slow")

// These catch a server that runs away. The time is the processor's, which a busy machine does not stretch.
const (
	memoryCap = 2 << 30
	timeCap   = 45 * time.Second
)

// rig is the real binary under the caps, with a real Godot, on a project that has some of everything.
type rig struct {
	*mcptest.Project
	caller
	pid int
	// transaction is the last one that a preparing call made.
	transaction string
}

func archive(t *testing.T, name string) []txtar.File {
	parsed, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Files
}

func newRig(t *testing.T) *rig {
	p := mcptest.Example(t)
	for _, file := range archive(t, "rig.txtar") {
		p.Put(file.Name, string(file.Data))
	}
	if err := os.CopyFS(p.Dir, os.DirFS("../testrun/testdata/gut")); err != nil {
		t.Fatal(err)
	}
	r := serveCapped(t, p)
	for _, s := range seedsOf(t)["rig"] {
		r.prepare(s)
	}
	return r
}

func serveCapped(t *testing.T, p *mcptest.Project) *rig {
	command := p.Command("serve", "--profile", "full", "--godot", testkit.Godot(t), "--dynamic-toolsets", "--toolsets", strings.Join(contract.Toolsets, ","))
	command.Env = append(command.Env, "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_DATA_HOME="+t.TempDir(), "TMPDIR="+t.TempDir())
	command.Stderr = &firstLines{t: t}
	// Only a revision with sessions has toolsets_set.
	session, err := mcp.NewClient(&mcp.Implementation{Name: "rig"}, nil).
		Connect(t.Context(), &mcp.CommandTransport{Command: command}, &mcp.ClientSessionOptions{ProtocolVersion: sessionRevision})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	r := &rig{Project: p, caller: caller{t: t, session: session}, pid: command.Process.Pid}
	// The race detector maps many times what a program uses.
	if !testkit.Racing() {
		if err := unix.Prlimit(r.pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: memoryCap, Max: memoryCap}, nil); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

// firstLines logs why a server died, without the stack of its every goroutine.
type firstLines struct {
	t       *testing.T
	written int
}

func (w *firstLines) Write(data []byte) (int, error) {
	if room := 5000 - w.written; room > 0 {
		w.t.Logf("%.*s", room, data)
	}
	w.written += len(data)
	return len(data), nil
}

func (r *rig) prepare(s seed) {
	got := r.capped("", s.tool, r.arguments(s))
	if r.transaction = got.TransactionID; got.failed {
		r.t.Fatalf("%s: %s", s.tool, got.text)
	}
}

var hashOf = regexp.MustCompile(`"#[^"]*"`)

func (r *rig) arguments(s seed) args {
	return decode(r.t, hashOf.ReplaceAllStringFunc(s.arguments, func(token string) string {
		if name := strings.Trim(token, `"#`); strings.Contains(name, ".") {
			return `"` + r.Sum(name) + `"`
		} else if name == "" {
			return `"` + r.transaction + `"`
		}
		return token
	}))
}

func decode(t *testing.T, text string) (decoded args) {
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return decoded
}

// capped follows a call that becomes a job, for as long as it is within the cap on time.
func (r *rig) capped(what, tool string, arguments any) answer {
	r.t.Helper()
	began := processorTime(r.pid)
	got := r.once(r.t.Context(), tool, arguments)
	for job := jobNamed.FindString(got.text); ; got = r.once(r.t.Context(), contract.ToolJobGet, args{"jobId": job}) {
		spent := processorTime(r.pid) - began
		if spent > timeCap && !testkit.Racing() {
			r.t.Fatalf("%s %s has taken %v: %.200s", tool, what, spent, got.text)
		}
		if !got.isRunning() {
			if spent > time.Second/2 {
				r.t.Logf("%s %s took %v: %.100q", tool, what, spent, got.text)
			}
			return got
		}
	}
}

// press makes a call that may fail, but only with a cause and a next step, and without a change. It
// takes back a write that succeeds.
func (r *rig) press(what, tool string, arguments any) answer {
	r.t.Helper()
	before := r.Files()
	got := r.capped(what, tool, arguments)
	switch {
	case strings.HasPrefix(got.text, "no result: "):
		r.t.Errorf("%s %s: %.300s", tool, what, got.text)
		if r.session.Ping(r.t.Context(), nil) != nil {
			r.t.FailNow()
		}
	case got.size > contract.MaxResultChars:
		r.t.Errorf("%s %s: a result of %d characters: %.200s", tool, what, got.size, got.text)
	case strings.Contains(got.text, "This is a fault in godot-mcp"), got.failed && !strings.Contains(strings.TrimSpace(got.text), "\n"):
		r.t.Errorf("%s %s is internal, or has no next step: %.300s", tool, what, got.text)
	}
	if got.TransactionID != "" {
		r.call(contract.ToolJournalRevert, args{"transactionId": got.TransactionID})
	}
	// A run may have Godot import the project before it fails.
	if got.TransactionID != "" || got.failed && safetyOf(tool) != contract.SafetyRuntime {
		r.Holds(before)
	}
	return got
}
