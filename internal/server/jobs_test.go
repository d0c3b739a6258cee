package server_test

import (
	"context"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/server"
)

// slowReader takes as long to read a file as its path says.
type slowReader struct{ api.Handler }

func (slowReader) FileGet(ctx context.Context, in *api.FileGetInput) (*api.FileGetResult, error) {
	duration, _ := time.ParseDuration(in.Path)
	for _, half := range []string{"first", "second"} {
		progress.Reportf(ctx, "reading the %s half", half)
		select {
		case <-time.After(duration / 2):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return &api.FileGetResult{Path: "res://slow.txt"}, nil
}

// patientClient talks to a slowReader in a synctest bubble, where time costs nothing.
type patientClient struct {
	t       *testing.T
	session *mcp.ClientSession

	mu      sync.Mutex
	reports []string
}

func withPatientClient(t *testing.T, gate server.Gate, test func(*patientClient)) {
	synctest.Test(t, func(t *testing.T) {
		serverIn, clientOut := io.Pipe()
		clientIn, serverOut := io.Pipe()
		go func() {
			serverOut.CloseWithError(server.New(gate, slowReader{}).ServeStream(t.Context(), serverIn, serverOut))
		}()
		c := &patientClient{t: t}
		var err error
		c.session, err = mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, &mcp.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, report *mcp.ProgressNotificationClientRequest) {
				c.mu.Lock()
				defer c.mu.Unlock()
				c.reports = append(c.reports, report.Params.ProgressToken.(string)+": "+report.Params.Message)
			},
		}).Connect(t.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer c.session.Close()
		test(c)
	})
}

// expect makes a call, and returns the text and structured content, in which pattern must occur.
func (c *patientClient) expect(tool string, arguments map[string]any, isError bool, pattern string) string {
	c.t.Helper()
	params := &mcp.CallToolParams{Name: tool, Arguments: arguments}
	params.SetProgressToken(tool)
	reply, err := c.session.CallTool(c.t.Context(), params)
	if err != nil {
		c.t.Fatal(err)
	}
	structured, _ := json.Marshal(reply.StructuredContent)
	got := reply.Content[0].(*mcp.TextContent).Text + "\n" + string(structured)
	if reply.IsError != isError || !regexp.MustCompile("(?s)"+pattern).MatchString(got) {
		c.t.Fatalf("%s: want isError %v and %s, got %v and:\n%s", tool, isError, pattern, reply.IsError, got)
	}
	return got
}

func (c *patientClient) startJob(duration string) string {
	c.t.Helper()
	text := c.expect(contract.ToolFileGet, map[string]any{"path": duration}, true, `^timeout: .*still running.*first half.*job_get.*\nnull$`)
	return regexp.MustCompile(`job-\w+`).FindString(text)
}

var readGate = server.Gate{Profile: contract.ProfileRead}

func TestALongCallGoesOnAsAJob(t *testing.T) {
	withPatientClient(t, readGate, func(c *patientClient) {
		job := map[string]any{"jobId": c.startJob("120s")}
		c.expect(contract.ToolJobGet, map[string]any{"jobId": job["jobId"], "wait": false}, false, `"seconds":50,"state":"running"`)
		c.expect(contract.ToolJobGet, job, false, `"progress":"reading the second half","seconds":100,"state":"running"`)
		for range 2 {
			c.expect(contract.ToolJobGet, job, false, `^res://slow.txt.*"result":\{.*"path":"res://slow.txt".*"seconds":120,"state":"done"`)
		}
		synctest.Wait()
		if want := []string{"file_get: reading the first half", "job_get: reading the second half"}; !slices.Equal(c.reports, want) {
			c.t.Errorf("want the reports %q, got %q", want, c.reports)
		}
	})
}

func TestAJobCanBeCancelled(t *testing.T) {
	withPatientClient(t, readGate, func(c *patientClient) {
		id := c.startJob("10m")
		c.expect(contract.ToolJobGet, map[string]any{"jobId": id, "cancel": true}, true, `^cancelled: `)
		c.expect(contract.ToolJobGet, map[string]any{"jobId": strings.TrimPrefix(id, "j")}, true, `^not_found: .*`+id)
	})
}

func TestAJobEndsAtItsLimitOrWithTheServer(t *testing.T) {
	withPatientClient(t, readGate, func(c *patientClient) {
		id := c.startJob("3h")
		time.Sleep(time.Hour)
		c.expect(contract.ToolJobGet, map[string]any{"jobId": id}, true, `^timeout: .*3600 s on a job`)
		c.startJob("3h") // The bubble fails if this one is left running.
	})
}

func TestACallWaitsWhereJobGetIsNotOffered(t *testing.T) {
	withPatientClient(t, server.Gate{Profile: contract.ProfileRead, Toolsets: []string{"files"}}, func(c *patientClient) {
		c.expect(contract.ToolFileGet, map[string]any{"path": "120s"}, false, `res://slow.txt`)
	})
}
