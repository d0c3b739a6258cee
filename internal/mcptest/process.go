package mcptest

import (
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/internal/testkit"
)

// Command prepares the real binary to run on the project. It finds no Godot unless the arguments
// have --godot, and dies with the test.
func (p *Project) Command(arguments ...string) *exec.Cmd {
	p.t.Helper()
	command := exec.Command(testkit.Binary(p.t), arguments...)
	command.Dir = p.Dir
	command.Env = append(os.Environ(), "GODOT_MCP_PROJECT="+p.Dir, "GODOT="+NoGodot)
	p.t.Cleanup(func() {
		if command.Process != nil {
			_ = command.Process.Kill()
		}
	})
	return command
}

// Process is a client of a server that runs as a process of its own.
type Process struct {
	*Client
	Cmd *exec.Cmd
}

// Start runs `godot-mcp serve` with the flags, and speaks to it over its stdio until the test ends.
func (p *Project) Start(flags ...string) *Process {
	p.t.Helper()
	return p.StartCommand(p.Command(append([]string{"serve"}, flags...)...))
}

// StartCommand is Start for a command that the test has prepared.
func (p *Project) StartCommand(command *exec.Cmd) *Process {
	p.t.Helper()
	if command.Stderr == nil {
		command.Stderr = os.Stderr
	}
	return &Process{Client: p.Connect(&mcp.CommandTransport{Command: command}), Cmd: command}
}

// Stop closes the server's stdin, and fails the test unless it then exits cleanly.
func (p *Process) Stop() {
	p.t.Helper()
	if err := p.Session.Close(); err != nil {
		p.t.Errorf("the server ended with: %v", err)
	}
}

// Kill ends the server without warning, and waits until it has gone.
func (p *Process) Kill() {
	_ = p.Cmd.Process.Kill()
	_ = p.Session.Close()
}
