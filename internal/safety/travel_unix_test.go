//go:build unix

package safety_test

import (
	"os"
	"path/filepath"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// written returns a running server that has made one write, with that call and its revert.
func written(t *testing.T) (c *mcptest.Process, write, revert args) {
	c = mcptest.NewProject(t, three).Start()
	write = rewriteThree(c.Project, "id", "new\n")
	return c, write, args{"transactionId": c.Write("transaction_apply", write).TransactionId.Value}
}

// hasTheHistory starts a server, which must know the write and be able to undo it.
func hasTheHistory(t *testing.T, p *mcptest.Project, write, revert args) {
	t.Helper()
	c := p.Start()
	if !c.Write("transaction_apply", write).Replayed.Value {
		t.Error("the write was not recognised")
	}
	c.Call("journal_revert", revert)
	c.Call("file_get", args{"path": "a/a.txt"}).Says(p.Sum("a/a.txt"))
	holdsThree(t, p, "a\n", "b\n", "c\n")
	c.Stop()
}

func TestACopyHasTheHistoryAndLeavesTheOriginalAlone(t *testing.T) {
	t.Parallel()
	for name, how := range map[string]struct {
		running bool
		flags   string
	}{"stopped": {false, "-R"}, "running": {true, "-R"}, "by hard links": {false, "-Rl"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, write, revert := written(t)
			if !how.running {
				c.Stop()
			}
			copied := at(t, c.Project, c.Dir+" copy")
			run(t, "cp", how.flags, c.Dir, copied.Dir)
			if how.running { // This one never owns the copy, so it meets the original's rendezvous file.
				copied.Put("only.txt", "in the copy")
				copied.Start("--profile", "read").Call("file_get", args{"path": "only.txt"})
			}
			hasTheHistory(t, copied, write, revert)
			holdsThree(t, c.Project, "new\n")
			hasTheHistory(t, c.Project, write, revert)
		})
	}
}

func TestAMovedProjectHasTheHistory(t *testing.T) {
	t.Parallel()
	for name, running := range map[string]bool{"stopped": false, "running": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, write, revert := written(t)
			if !running {
				c.Stop()
			}
			moved := at(t, c.Project, c.Dir+" moved")
			testkit.Must(t, os.Rename(c.Dir, moved.Dir))
			hasTheHistory(t, moved, write, revert)
		})
	}
}

func TestAServerWhoseProjectWasReplacedSaysSo(t *testing.T) {
	t.Parallel()
	c, write, revert := written(t)
	moved := at(t, c.Project, c.Dir+" moved")
	testkit.Must(t, os.Rename(c.Dir, moved.Dir))
	run(t, "cp", "-R", moved.Dir, c.Dir)
	for _, q := range []question{{"file_get", args{"path": "a/a.txt"}}, {"journal_revert", revert}, {"project_create", args{"name": "Other"}}} {
		c.Refused(q.tool, q.arguments, contract.CodeUnavailable, "moved or replaced", "Start godot-mcp again")
	}
	hasTheHistory(t, c.Project, write, revert)
	holdsThree(t, moved, "new\n")
}

func TestDeletingTwoNamesOfOneFileDeletesBoth(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, three).Serve()
	testkit.Must(t, os.Link(filepath.Join(c.Dir, "a/a.txt"), filepath.Join(c.Dir, "a/twin.txt")))
	before := c.Files()
	listing := mcptest.As[struct{ SHA256 string }](c.Call("project_files_list", args{"path": "a"}))
	deleted := c.Write("file_delete", args{"path": "a", "expectedSha256": listing.SHA256, "confirm": true})
	if left := treeOf(t, c.Dir).below("a/"); len(left) > 0 {
		t.Errorf("%q is left", left)
	}
	c.Call("journal_revert", args{"transactionId": deleted.TransactionId.Value})
	c.Holds(before)
}
