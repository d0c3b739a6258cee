package stress_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

type args = mcptest.Args

const burst = 64

// caller makes calls from any goroutine, so none of its checks ends the test.
type caller struct {
	t       *testing.T
	session *mcp.ClientSession
	// calls may be nil.
	calls *atomic.Int64
}

// answer has the fields of results that the tests look at.
type answer struct {
	failed bool
	text   string
	// size is the characters of the longer of its two forms.
	size int

	Sha256, Content, TransactionID, GameID, State string
	Result                                        json.RawMessage
	Files                                         []struct{ Path string }
	Values                                        map[string]struct{ Value any }
	Replayed                                      bool
	Frame, NextOffset                             int
}

func (a answer) is(code contract.Code) bool {
	return a.failed && strings.HasPrefix(a.text, string(code)+": ")
}

var jobNamed = regexp.MustCompile(`job-\w+`)

func (a answer) isRunning() bool { return strings.Contains(a.text, "is still running after") }

// try follows a call that a slow machine turns into a job.
func (c caller) try(ctx context.Context, tool string, arguments any) answer {
	got := c.once(ctx, tool, arguments)
	for got.isRunning() {
		got = c.once(ctx, contract.ToolJobGet, args{"jobId": jobNamed.FindString(got.text)})
	}
	return got
}

func (c caller) once(ctx context.Context, tool string, arguments any) answer {
	if c.calls != nil {
		c.calls.Add(1)
	}
	reply, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return answer{failed: true, text: "no result: " + err.Error()}
	}
	got := answer{failed: reply.IsError, text: reply.Content[0].(*mcp.TextContent).Text}
	var structured bytes.Buffer
	encoder := json.NewEncoder(&structured)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply.StructuredContent)
	_ = json.Unmarshal(structured.Bytes(), &got)
	_ = json.Unmarshal(got.Result, &got)
	got.size = max(utf8.RuneCountInString(got.text), utf8.RuneCount(structured.Bytes()))
	return got
}

func (c caller) call(tool string, arguments any, mentions ...string) answer {
	c.t.Helper()
	got := c.try(c.t.Context(), tool, arguments)
	c.expect(!got.failed, tool, got, mentions)
	return got
}

func (c caller) refused(tool string, arguments any, code contract.Code, mentions ...string) answer {
	c.t.Helper()
	got := c.try(c.t.Context(), tool, arguments)
	c.expect(got.is(code), tool+", which should be "+string(code), got, mentions)
	return got
}

func (c caller) expect(holds bool, what string, got answer, mentions []string) {
	c.t.Helper()
	for _, mention := range mentions {
		holds = holds && strings.Contains(got.text, mention)
	}
	if !holds {
		c.t.Errorf("%s %q: %.600s", what, mentions, got.text)
	}
}

// atOnce runs work for each number below count, all from the same moment.
func atOnce(count int, work func(i int)) {
	var all sync.WaitGroup
	begin := make(chan struct{})
	for i := range count {
		all.Go(func() {
			<-begin
			work(i)
		})
	}
	close(begin)
	all.Wait()
}

func TestOfManyCallsAtOnceEachIsAnsweredAndOneRivalWins(t *testing.T) {
	t.Parallel()
	p := mcptest.Example(t)
	p.Put("prize.txt", "nobody")
	want, unclaimed := p.Files(), p.Sum("prize.txt")
	// One of the two owns the project, and the other relays.
	clients := []caller{{t: t, session: p.Start().Session}, {t: t, session: p.Start().Session}}
	var mu sync.Mutex
	var winners []string
	atOnce(burst, func(i int) {
		c, name := clients[i/4%2], fmt.Sprintf("caller%d.txt", i)
		switch i % 4 {
		case 0:
			c.call("scene_tree_get", args{"path": "main.tscn"}, "Coin3")
		case 1:
			got := c.call("file_get", args{"path": "prize.txt"})
			c.expect(got.Sha256 == sum(got.Content) && got.Content != "", "a read beside the rivals", got, nil)
		case 2:
			c.call("file_create", args{"path": name, "content": name})
			mu.Lock()
			defer mu.Unlock()
			want[name] = name
		case 3:
			got := c.try(t.Context(), "file_patch", args{"path": "prize.txt", "expectedSha256": unclaimed, "change": args{"content": name}})
			c.expect(!got.failed || got.is(contract.CodeConflict), "a rival", got, nil)
			if mu.Lock(); !got.failed {
				winners, want["prize.txt"] = append(winners, name), name
			}
			mu.Unlock()
		}
	})
	if len(winners) != 1 {
		t.Errorf("the rivals that won: %v", winners)
	}
	p.Holds(want)
}

func sum(content string) string { return project.Sum([]byte(content)) }
