package bench_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"godot-mcp/internal/mcptest"
)

// door is one way to reach the tools.
type door interface {
	// try times a call from its first byte sent to its last received.
	try(tool string, arguments mcptest.Args) (mcptest.Result, time.Duration)
	// close ends the server as a client would, so that the next one has nothing to recover.
	close()
}

func (s server) close() {
	_ = s.In.Close()
	_ = s.Cmd.Wait()
}

// web is a server that is spoken to over HTTP, on one connection.
type web struct {
	b            *testing.B
	command      *exec.Cmd
	client       *http.Client
	url, session string
}

const webToken = "benchmark"

func serveHTTP(b *testing.B, command *exec.Cmd) door {
	b.Helper()
	command.Args = append(command.Args, "--http", "127.0.0.1:0")
	command.Env = append(command.Env, "GODOT_MCP_TOKEN="+webToken)
	output := must(command.StderrPipe())
	check(command.Start())
	w := &web{b: b, command: command, client: &http.Client{Transport: &http.Transport{}}}
	for lines := bufio.NewScanner(output); w.url == "" && lines.Scan(); {
		if url, ok := strings.CutPrefix(lines.Text(), "Serving MCP at "); ok {
			w.url = url
		}
	}
	w.post(mcptest.Args{"id": 0, "method": "initialize", "params": mcptest.Args{
		"protocolVersion": revision, "capabilities": mcptest.Args{}, "clientInfo": mcptest.Args{"name": "web", "version": "1"},
	}})
	w.post(mcptest.Args{"method": "notifications/initialized"})
	return w
}

func (w *web) post(message mcptest.Args) ([]byte, time.Duration) {
	message["jsonrpc"] = "2.0"
	request := must(http.NewRequest(http.MethodPost, w.url, bytes.NewReader(must(json.Marshal(message)))))
	request.Header = http.Header{
		"Authorization": {"Bearer " + webToken}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		"Mcp-Protocol-Version": {revision}, "Mcp-Session-Id": {w.session},
	}
	start := time.Now()
	response, err := w.client.Do(request)
	check(err)
	defer response.Body.Close()
	body := must(io.ReadAll(response.Body))
	took := time.Since(start)
	if w.session == "" {
		w.session = response.Header.Get("Mcp-Session-Id")
	}
	return body, took
}

func (w *web) try(tool string, arguments mcptest.Args) (mcptest.Result, time.Duration) {
	body, took := w.post(mcptest.Args{"id": next(), "method": "tools/call", "params": mcptest.Args{"name": tool, "arguments": arguments}})
	_, event, _ := bytes.Cut(body, []byte("data: "))
	var reply mcptest.Reply
	check(json.Unmarshal(event, &reply))
	return reply.Tool(w.b), took
}

func (w *web) close() {
	w.client.CloseIdleConnections()
	_ = w.command.Process.Signal(syscall.SIGTERM)
	_ = w.command.Wait()
}

// shell runs `godot-mcp call`, and times it from its start to its exit. It prepares each command.
type shell func(arguments ...string) *exec.Cmd

func (s shell) try(tool string, arguments mcptest.Args) (mcptest.Result, time.Duration) {
	command := s("call", tool, "-", "--json")
	var printed, complaints bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(must(json.Marshal(arguments))), &printed, &complaints
	start := time.Now()
	err := command.Run()
	took := time.Since(start)
	return mcptest.Result{IsError: err != nil, Text: complaints.String(), JSON: printed.Bytes()}, took
}

func (shell) close() {}
