package mcptest

import (
	"bufio"
	"encoding/json"
	"io"
	"os/exec"
	"testing"
	"time"
)

// Wire speaks raw lines to a server's process. It sends what no SDK would, and adds no time of its own.
type Wire struct {
	t   testing.TB
	Cmd *exec.Cmd
	In  io.WriteCloser
	out *bufio.Reader
	ids int
	// Heard is when the last line had been read, and was still to be decoded.
	Heard time.Time
}

// Reply is a JSON-RPC response.
type Reply struct {
	JSONRPC string
	ID      json.RawMessage
	Result  json.RawMessage
	Error   *struct {
		Code    int
		Message string
	}
}

// NewWire starts the command, which runs until the test ends.
func NewWire(t testing.TB, command *exec.Cmd) *Wire {
	t.Helper()
	in, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	w := &Wire{t: t, Cmd: command, In: in, out: bufio.NewReaderSize(out, 1<<16)}
	t.Cleanup(w.Kill)
	return w
}

// Kill ends the process without warning. What it had already written can no longer be read.
func (w *Wire) Kill() {
	_ = w.Cmd.Process.Kill()
	_ = w.Cmd.Wait()
}

// Initialize opens a session, and returns the server's answer.
func (w *Wire) Initialize(revision string) Reply {
	w.t.Helper()
	reply := w.Ask("initialize", Args{"protocolVersion": revision, "capabilities": Args{}, "clientInfo": Args{"name": "wire", "version": "1"}})
	w.Send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return reply
}

// Send writes one line as it is.
func (w *Wire) Send(line string) {
	w.t.Helper()
	if _, err := io.WriteString(w.In, line+"\n"); err != nil {
		w.t.Fatal(err)
	}
}

// Request spells a request with a new id, which it also returns.
func (w *Wire) Request(method string, params Args) (string, int) {
	w.t.Helper()
	w.ids++
	line, err := json.Marshal(Args{"jsonrpc": "2.0", "id": w.ids, "method": method, "params": params})
	if err != nil {
		w.t.Fatal(err)
	}
	return string(line), w.ids
}

// Next returns the next response, or false at the end of the output. Anything that is not protocol
// fails the test.
func (w *Wire) Next() (Reply, bool) {
	w.t.Helper()
	for {
		line, err := w.out.ReadBytes('\n')
		if w.Heard = time.Now(); err != nil {
			return Reply{}, false
		}
		var reply Reply
		if err := json.Unmarshal(line, &reply); err != nil || reply.JSONRPC != "2.0" {
			w.t.Fatalf("stdout holds something other than protocol: %q", line)
		}
		if reply.Result != nil || reply.Error != nil {
			return reply, true
		}
	}
}

// Exchange sends a line, and returns the next response.
func (w *Wire) Exchange(line string) Reply {
	w.t.Helper()
	w.Send(line)
	reply, ok := w.Next()
	if !ok {
		w.t.Fatalf("the connection ended after %.200s", line)
	}
	return reply
}

// Ask makes a request that must get a result.
func (w *Wire) Ask(method string, params Args) Reply {
	w.t.Helper()
	line, _ := w.Request(method, params)
	reply := w.Exchange(line)
	if reply.Error != nil {
		w.t.Fatalf("%s: %s", method, reply.Error.Message)
	}
	return reply
}

// Tool reads a reply to tools/call.
func (w *Wire) Tool(reply Reply) Result { return reply.Tool(w.t) }

// Tool reads a reply to tools/call that came by any transport.
func (reply Reply) Tool(t testing.TB) Result {
	t.Helper()
	var result struct {
		IsError           bool
		Content           []struct{ Text string }
		StructuredContent json.RawMessage
	}
	if err := json.Unmarshal(reply.Result, &result); err != nil || len(result.Content) == 0 {
		t.Fatalf("not a tool's result: %s %+v", reply.Result, reply.Error)
	}
	return Result{t: t, IsError: result.IsError, Text: result.Content[0].Text, JSON: result.StructuredContent}
}
