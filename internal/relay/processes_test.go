package relay_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const (
	servers       = 8
	writesPerKill = 15
)

var writesEach = flag.Int("writes", 40, "the writes of each client while owners are killed")

// crowd is several clients, each of which restarts its own server when that dies.
type crowd struct {
	t       *testing.T
	project *mcptest.Project
	running sync.Map // by process id
	// acknowledged maps each file to the transaction that its client was told of.
	acknowledged  sync.Map
	writes, kills atomic.Int64
}

func (c *crowd) start() *mcptest.Process {
	server := c.project.Start()
	c.running.Store(server.Cmd.Process.Pid, server)
	return server
}

// killOwner leaves alone a process id that is not one of this test's servers.
func (c *crowd) killOwner() {
	var owner struct{ PID int }
	text, _ := os.ReadFile(filepath.Join(c.project.Dir, ".godot-mcp", "owner.rendezvous"))
	_ = json.Unmarshal(text, &owner)
	if server, ours := c.running.LoadAndDelete(owner.PID); ours && server.(*mcptest.Process).Cmd.Process.Kill() == nil {
		c.kills.Add(1)
	}
}

// write makes one client's writes. Without ids it relies on those that its server mints.
func (c *crowd) write(client int, withIDs bool) {
	server := c.start()
	for i := range *writesEach {
		path := fmt.Sprintf("res://%d/%d.txt", client, i)
		request := &mcp.CallToolParams{Name: contract.ToolFileCreate, Arguments: mcptest.Args{"path": path, "content": path}}
		if withIDs {
			request.Arguments.(mcptest.Args)[contract.FieldIdempotencyId] = path
		}
		reply, err := server.Session.CallTool(c.t.Context(), request)
		restarted := err != nil
		for ; err != nil; reply, err = server.Session.CallTool(c.t.Context(), request) {
			if _, unharmed := c.running.Load(server.Cmd.Process.Pid); unharmed {
				c.t.Errorf("a server that was not killed failed: %v", err)
				return
			}
			server.Kill()
			server = c.start()
		}
		switch text := reply.Content[0].(*mcp.TextContent).Text; {
		case !reply.IsError:
			c.acknowledged.Store(path, reply.StructuredContent.(map[string]any)["transactionId"])
		case withIDs || !restarted || !strings.HasPrefix(text, "conflict: "):
			c.t.Errorf("%s: %s", path, text)
			return
		}
		if c.writes.Add(1)%writesPerKill == 0 {
			c.killOwner()
		}
	}
}

func TestNoWriteIsLostOrDoubledWhileOwnersAreKilled(t *testing.T) {
	c := &crowd{t: t, project: mcptest.NewProject(t, "")}
	var clients sync.WaitGroup
	for client := range servers {
		clients.Go(func() { c.write(client, client%2 == 0) })
	}
	clients.Wait()
	if t.Logf("%d owners were killed", c.kills.Load()); c.kills.Load() < 10 {
		t.Error("that is too few")
	}

	committed, reader := map[string]string{}, c.start()
	for page := (mcptest.Args{"limit": 200}); page["cursor"] != ""; {
		history := mcptest.As[api.JournalListResult](reader.Call(contract.ToolJournalList, page))
		for _, write := range history.Transactions {
			if path := write.Files[0].Path; write.State != api.TransactionStateAborted {
				if write.State != api.TransactionStateCommitted || committed[path] != "" {
					t.Errorf("%s is %s, and %s was also written by %q", write.TransactionId, write.State, path, committed[path])
				}
				committed[path] = write.TransactionId
			}
		}
		page["cursor"] = history.NextCursor.Value
	}
	files := c.project.Files()
	if len(committed) != *writesEach*servers || len(files) != len(committed)+1 {
		t.Errorf("%d writes were committed, and there are %d files", len(committed), len(files))
	}
	for path, id := range c.acknowledged.Range {
		if path := path.(string); committed[path] != id || files[strings.TrimPrefix(path, "res://")] != path {
			t.Errorf("%s was acknowledged as %s, and the journal has %q", path, id, committed[path])
		}
	}
}

func TestCommandsAtOnceAllWrite(t *testing.T) {
	p := mcptest.NewProject(t, "")
	var commands sync.WaitGroup
	for i := range 12 {
		command := p.Command("call", contract.ToolFileCreate, fmt.Sprintf(`{"path":"%d.txt","content":""}`, i))
		commands.Go(func() {
			if output, err := command.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	commands.Wait()
	if files := p.Files(); len(files) != 13 {
		t.Errorf("there are %d files", len(files))
	}
}
