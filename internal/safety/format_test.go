package safety_test

import (
	"archive/zip"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// testdata/format-1.zip is a project with a journal in format 1, and must never be made again. One server
// created and deleted a file. The next moved one, took a part of an upload, and was killed between the
// two files of a transaction. So it has records in a table and in a log.
func TestAJournalInFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	archive, err := zip.OpenReader("testdata/format-1.zip")
	testkit.Must(t, err)
	defer archive.Close()
	p := at(t, mcptest.NewProject(t, ""), t.TempDir())
	testkit.Must(t, os.CopyFS(p.Dir, archive))
	// The upload would have expired.
	record := state + "uploads/" + project.Sum([]byte("\x00 an upload")) + "/record"
	p.Put(record, regexp.MustCompile(`\d{4}-\d\d-\d\dT[^"]*`).ReplaceAllString(p.Read(record), time.Now().Format(time.RFC3339)))

	c := p.Start()
	history := mcptest.As[api.JournalListResult](c.Call("journal_list", args{})).Transactions
	var got []string
	for _, tx := range history {
		got = append(got, tx.IdempotencyId+" "+tx.Tool+" "+string(tx.State)+" "+tx.Files[0].Path)
	}
	if want := []string{
		"half made transaction_apply committed res://a/a.txt", "move file_move committed res://d/c.txt",
		"delete file_delete committed res://notes/gone.txt", "create file_create committed res://notes/gone.txt",
	}; !slices.Equal(got, want) || p.Read("b/b.txt") != "new\n" {
		t.Fatalf("the history is %q, and b.txt holds %q", got, p.Read("b/b.txt"))
	}
	c.Call("file_create", args{"path": "notes/gone.txt", "content": "gone\n", "idempotencyId": "create"}).Says(history[3].TransactionId, "+gone")
	c.Call("asset_status", args{"path": "up.bin"}).Says("4 of 11")

	// Only the last is a real write, since it starts the pruning of all that is 30 days old.
	c.Call("journal_revert", args{"transactionId": history[2].TransactionId, "dryRun": true}).Says("+gone")
	c.Call("journal_revert", args{"transactionId": history[1].TransactionId, "dryRun": true}).Says("rename to c/c.txt")
	c.Call("journal_revert", args{"transactionId": history[0].TransactionId})
	if got := p.Read("a/a.txt") + p.Read("b/b.txt"); got != "a\nb\n" {
		t.Errorf("the revert left %q", got)
	}
}
