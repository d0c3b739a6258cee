package safety_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// errDied is what a call gives when its server goes before it answers.
var errDied = errors.New("the server has gone")

// server is the real binary. Unlike mcptest's, its death is an error of the call and not of the test.
type server struct {
	*mcptest.Project
	t       *testing.T
	command *exec.Cmd
	pipes   *mcp.IOTransport
	session *mcp.ClientSession
	gone    chan struct{}
}

// launch starts a server, under ptrace if it has an observer.
func launch(t *testing.T, p *mcptest.Project, observe observer, flags ...string) *server {
	t.Helper()
	s := &server{Project: p, t: t, command: p.Command(append([]string{"serve"}, flags...)...), gone: make(chan struct{})}
	stdin, requests, err := os.Pipe()
	testkit.Must(t, err)
	defer stdin.Close()
	replies, stdout, err := os.Pipe()
	testkit.Must(t, err)
	defer stdout.Close()
	s.command.Stdin, s.command.Stdout, s.command.Stderr = stdin, stdout, os.Stderr
	s.pipes = &mcp.IOTransport{Reader: replies, Writer: requests}
	if observe == nil {
		testkit.Must(t, s.command.Start())
		go func() {
			_ = s.command.Wait()
			close(s.gone)
		}()
	} else if err := startTraced(s.command, observe, func() { close(s.gone) }); errors.Is(err, os.ErrPermission) {
		testkit.Lacks(t, "the right to trace a child process")
	} else {
		testkit.Must(t, err)
	}
	t.Cleanup(s.kill)
	return s
}

// client is for a server that is to stay alive.
func (s *server) client() *mcptest.Client { return s.Connect(s.pipes) }

func (s *server) kill() {
	_ = s.command.Process.Kill()
	s.stop()
}

// stop ends the server as a client does.
func (s *server) stop() {
	s.pipes.Writer.Close()
	<-s.gone
	s.pipes.Reader.Close()
}

// ask decodes the result of a call that has to succeed.
func (s *server) ask(tool string, arguments args, result any) (err error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	if s.session == nil {
		s.session, err = mcp.NewClient(&mcp.Implementation{Name: "safety", Version: "1"}, nil).Connect(ctx, s.pipes, nil)
	}
	var reply *mcp.CallToolResult
	if err == nil {
		reply, err = s.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	}
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%s: the server hangs", tool)
	case err != nil:
		return fmt.Errorf("%s: %w (%v)", tool, errDied, err)
	case reply.IsError:
		return fmt.Errorf("%s: %s", tool, reply.Content[0].(*mcp.TextContent).Text)
	}
	encoded, err := json.Marshal(reply.StructuredContent)
	return errors.Join(err, json.Unmarshal(encoded, result))
}

// publishes reports whether an event puts one of the project's own files in place, or takes it away.
func (e event) publishes() bool {
	return e.act == actRename && (!strings.Contains(e.path, state) || !strings.Contains(e.to, state))
}

// killAt kills a server just before the nth of the events that count.
func killAt(nth int, counts func(event) bool) observer {
	return func(e event, kill func()) func() {
		if counts(e) {
			if nth--; nth == 0 {
				kill()
			}
		}
		return nil
	}
}
