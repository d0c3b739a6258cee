package safety_test

import (
	"regexp"
	"sync"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

// meddled returns a client whose first write finds some files saved by another program, just after its
// first file is in place.
func meddled(t *testing.T, victims ...string) (*mcptest.Client, args) {
	p := mcptest.NewProject(t, three)
	var once sync.Once
	return launch(t, p, func(e event, _ func()) func() {
		if !e.publishes() {
			return nil
		}
		return func() {
			once.Do(func() {
				for _, name := range victims {
					p.Put(name, "theirs\n")
				}
			})
		}
	}).client(), rewriteThree(p, "id", "ours\n")
}

func TestASaveAheadOfTheWriteTakesItBack(t *testing.T) {
	t.Parallel()
	c, write := meddled(t, "c/c.txt")
	c.Try("transaction_apply", write).Says("conflict: another program changed res://c/c.txt", "Read it again")
	holdsThree(t, c.Project, "a\n", "b\n", "theirs\n")
	c.Call("transaction_apply", rewriteThree(c.Project, "id", "ours\n"))
}

func TestASaveBehindTheWriteStays(t *testing.T) {
	t.Parallel()
	c, write := meddled(t, "a/a.txt")
	made := c.Write("transaction_apply", write)
	holdsThree(t, c.Project, "theirs\n", "ours\n", "ours\n")
	c.Refused("journal_revert", args{"transactionId": made.TransactionId.Value}, contract.CodeConflict, "a/a.txt")
}

// As a git checkout does, which rewrites the files on both sides of the one that the write has reached.
func TestSavesOnBothSidesOfTheWriteStay(t *testing.T) {
	t.Parallel()
	c, write := meddled(t, "a/a.txt", "c/c.txt")
	c.Try("transaction_apply", write).Says("conflict: another program changed res://c/c.txt")
	holdsThree(t, c.Project, "theirs\n", "b\n", "theirs\n")
	c.Call("transaction_apply", rewriteThree(c.Project, "id", "ours\n"))
}

func TestASaveAfterADeathIsQuarantined(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, three)
	dying := launch(t, p, killAt(2, event.publishes))
	_ = dying.ask("transaction_apply", rewriteThree(p, "id", "ours\n"), new(any))
	dying.stop()
	p.Put("c/c.txt", "theirs\n")

	c := p.Start()
	blocked := c.Try("file_create", args{"path": "next.txt", "content": ""})
	blocked.Says("quarantined: ", "Changed by something else since: res://c/c.txt")
	holdsThree(t, p, "ours\n", "b\n", "theirs\n")
	resolved := c.Write("journal_resolve", regexp.MustCompile(`\{[^{]*"rollback"[^}]*\}`).FindString(blocked.Text))
	holdsThree(t, p, "a\n", "b\n", "c\n")
	c.Call("journal_revert", args{"transactionId": resolved.TransactionId.Value})
	holdsThree(t, p, "ours\n", "b\n", "theirs\n")
}
