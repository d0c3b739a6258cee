package acceptance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

func replace(name, old, content string) args {
	return args{"path": name, "expectedSha256": project.Sum([]byte(old)), "change": args{"content": content}}
}

func TestAWriteNamesWhatItReplaces(t *testing.T) {
	c := mcptest.NewProject(t, notes).Serve()
	c.Refused("file_patch", replace("notes.txt", "stale", "new"), contract.CodeConflict)
	c.Refused("file_create", args{"path": "notes.txt", "content": "new"}, contract.CodeConflict)

	original := c.Files()
	first := c.Write("file_patch", replace("notes.txt", original["notes.txt"], "a\n"))
	second := c.Write("file_patch", args{"path": "notes.txt", "expectedSha256": first.SHA256.Value, "change": args{"content": "b\n"}})
	c.Refused("journal_revert", args{"transactionId": first.TransactionId.Value}, contract.CodeConflict)
	c.Call("journal_revert", args{"transactionId": second.TransactionId.Value})
	c.Call("journal_revert", args{"transactionId": first.TransactionId.Value})
	c.Holds(original)
}

func TestARepeatReturnsTheRecordedResult(t *testing.T) {
	p := mcptest.NewProject(t, "")
	create := args{"path": "a.txt", "content": "a", "idempotencyId": "once"}
	wire := open(t, p)
	const copies = 8
	for range copies {
		line, _ := callLine(wire, "file_create", create)
		wire.Send(line)
	}
	transactions, replays := map[string]bool{}, 0
	for range copies {
		reply, _ := wire.Next()
		result := mcptest.As[api.WriteResult](wire.Tool(reply))
		transactions[result.TransactionId.Value] = true
		if result.Replayed.Value {
			replays++
		}
	}
	if len(transactions) != 1 || replays != copies-1 {
		t.Errorf("racing copies gave %v, with %d replays", transactions, replays)
	}
	wire.Kill()

	c := p.Start()
	if again := c.Write("file_create", create); !again.Replayed.Value || !transactions[again.TransactionId.Value] {
		t.Errorf("after a restart: %+v", again)
	}
	c.Refused("file_create", args{"path": "b.txt", "content": "a", "idempotencyId": "once"}, contract.CodeConflict, "once")
}

func TestADryRunValidatesAndWritesNothing(t *testing.T) {
	c := mcptest.NewProject(t, notes).Serve()
	before := c.Files()
	patch := replace("notes.txt", before["notes.txt"], "one\n2\nthree\n")
	patch["dryRun"] = true
	preview := c.Write("file_patch", patch)
	c.Holds(before)
	c.Refused("file_create", args{"path": "notes.txt", "content": "", "dryRun": true}, contract.CodeConflict)
	delete(patch, "dryRun")
	if done := c.Write("file_patch", patch); preview.TransactionId.Set || preview.Diff != done.Diff || !strings.Contains(done.Diff, "-two\n+2\n") {
		t.Errorf("previewed %+v, and did %+v", preview, done)
	}
}

func TestPathsStayInTheProject(t *testing.T) {
	p := mcptest.NewProject(t, "-- .git/config --\n-- real/a.txt --\n-- ../outside.txt --\n")
	if err := os.Symlink("real", filepath.Join(p.Dir, "link")); err != nil {
		t.Fatal(err)
	}
	c := p.Serve()
	for _, path := range []string{
		"../outside.txt", "res://real/../../outside.txt", `..\outside.txt`, filepath.Join(p.Dir, "..", "outside.txt"), `C:\outside.txt`,
		"link/a.txt", ".git/config", ".GIT/config", ".godot-mcp/a.txt", "res://.Godot-MCP/a.txt",
	} {
		c.Refused("file_get", args{"path": path}, contract.CodePermissionDenied)
		c.Refused("file_create", args{"path": path, "content": "x"}, contract.CodePermissionDenied)
		c.Refused("file_patch", replace(path, "", "x"), contract.CodePermissionDenied)
	}
	if got := p.Read("../outside.txt"); got != "" {
		t.Errorf("the file outside holds %q", got)
	}
}

// ledger is a project whose files always change together, from one version to the next.
type ledger struct {
	*mcptest.Project
	t *testing.T
}

const ledgerFiles = 6

func page(version int) string { return strings.Repeat(fmt.Sprintf("version %d\n", version), 200) }

func newLedger(t *testing.T) ledger {
	l := ledger{mcptest.NewProject(t, ""), t}
	for i := range ledgerFiles {
		l.Put(fmt.Sprint(i, ".txt"), page(0))
	}
	return l
}

func (l ledger) advance(from int) args {
	var steps []args
	for i := range ledgerFiles {
		steps = append(steps, args{"tool": "file_patch", "arguments": replace(fmt.Sprint(i, ".txt"), page(from), page(from+1))})
	}
	return args{"steps": steps}
}

// advanced counts the files that hold the version after from. The others must hold from, whole.
func (l ledger) advanced(from int) (count int) {
	l.t.Helper()
	for i := range ledgerFiles {
		switch content := l.Read(fmt.Sprint(i, ".txt")); content {
		case page(from + 1):
			count++
		case page(from):
		default:
			l.t.Fatalf("%d.txt is neither version %d nor the next: %.40q, %d bytes", i, from, content, len(content))
		}
	}
	return count
}

// settled returns the one version that the files hold, where a write from the given one was interrupted.
func (l ledger) settled(from int) int {
	l.t.Helper()
	count := l.advanced(from)
	if count%ledgerFiles != 0 || len(l.Files()) != ledgerFiles+1 {
		l.t.Fatalf("%d of %d files advanced, and the project has %d", count, ledgerFiles, len(l.Files()))
	}
	return from + count/ledgerFiles
}

// interrupt starts a write, and returns at a point of it that depends on the round: at once, while
// it is planned, or as soon as its first file has changed.
func (l ledger) interrupt(wire *mcptest.Wire, from, round int) (id int) {
	line, id := callLine(wire, "transaction_apply", l.advance(from))
	wire.Send(line)
	polls := []int{0, 5 * round, 200_000}[round%3]
	for i := 0; i < polls && l.advanced(from) == 0; i++ {
		continue
	}
	return id
}

func TestTheEndOfStdinLetsAWriteFinishAndAnswer(t *testing.T) {
	l := newLedger(t)
	for version := range 3 {
		wire := open(t, l.Project)
		l.interrupt(wire, version, version)
		wire.In.Close()
		reply, _ := wire.Next()
		if result := wire.Tool(reply); result.IsError || wire.Cmd.Wait() != nil || l.settled(version) != version+1 {
			t.Fatalf("%s: %s", wire.Cmd.ProcessState, result.Text)
		}
	}
}

func TestCancellationNeverTearsAWrite(t *testing.T) {
	l, version := newLedger(t), 0
	for round := range 9 {
		wire := open(t, l.Project)
		id := l.interrupt(wire, version, round)
		wire.Send(fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`, id))
		wire.In.Close()
		reply, answered := wire.Next()
		if err := wire.Cmd.Wait(); err != nil {
			t.Fatal(err)
		}
		// No start comes between, so recovery cannot be what makes the files agree.
		now := l.settled(version)
		if answered && reply.Error == nil && wire.Tool(reply).IsError != (now == version) {
			t.Fatalf("version %d became %d, and the answer was: %s", version, now, wire.Tool(reply).Text)
		}
		version = now
	}
}
