package mcptest

import (
	"bufio"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

//go:embed person
var person embed.FS

// Editor is the real editor on a project, headless, with a person at it who does as told.
type Editor struct {
	t       testing.TB
	Cmd     *exec.Cmd
	stdin   io.Writer
	answers chan string
	exited  chan struct{}

	mu     *sync.Mutex
	output *strings.Builder
}

// seatPerson adds the plugin through which Editor.Do works.
func (p *Project) seatPerson() {
	p.t.Helper()
	for _, name := range []string{"person/plugin.cfg", "person/plugin.gd"} {
		data, _ := person.ReadFile(name)
		p.Put("addons/"+name, string(data))
	}
	p.Put("addons/person/.gdignore", "")
	file, err := config.ParseSettings(project.File{Path: project.Settings, Data: []byte(p.Read(string(project.Settings)))})
	if err != nil {
		p.t.Fatal(err)
	}
	if !slices.Contains(file.Plugins(), "res://addons/person/plugin.cfg") {
		file.SetPlugin("addons/person/plugin.cfg", true)
		p.Put(string(project.Settings), string(file.Bytes()))
	}
}

// OpenEditor starts an editor, and waits for its first scan. It dies with the test.
func (p *Project) OpenEditor() *Editor {
	p.t.Helper()
	p.seatPerson()
	e := &Editor{t: p.t, answers: make(chan string, 1), exited: make(chan struct{}), mu: &sync.Mutex{}, output: &strings.Builder{}}
	e.Cmd = exec.Command(testkit.Godot(p.t), "--headless", "--editor", "--no-header", "--path", p.Dir, "--lsp-port", "0", "--dap-port", "0")
	e.Cmd.Env = append(testkit.PrivateEnv(p.t), "GODOT_MCP_PERSON=1")
	stdout, err := e.Cmd.StdoutPipe()
	if e.Cmd.Stderr = e.Cmd.Stdout; err == nil {
		e.stdin, err = e.Cmd.StdinPipe()
	}
	if err == nil {
		err = e.Cmd.Start()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	go e.listen(stdout)
	p.t.Cleanup(e.Kill)
	e.Do("await idle()\nawait idle()")
	e.Complaints()
	return e
}

func (e *Editor) listen(stdout io.Reader) {
	defer close(e.exited)
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, contract.MaxMessageBytes)
	for lines.Scan() {
		var answer string
		if text, ok := strings.CutPrefix(lines.Text(), "@person "); ok && json.Unmarshal([]byte(text), &answer) == nil {
			e.answers <- answer
		} else if lines.Text() != "" {
			e.mu.Lock()
			e.output.WriteString(lines.Text() + "\n")
			e.mu.Unlock()
		}
	}
	_ = e.Cmd.Wait()
}

// For returns the same editor for a subtest.
func (e *Editor) For(t testing.TB) *Editor {
	same := *e
	same.t = t
	return &same
}

// Do runs the body of a GDScript function in the editor. It has `root`, `history`, `await frames()` and
// `await idle()`. A string is returned as it is, and any other value as JSON.
func (e *Editor) Do(format string, args ...any) string {
	e.t.Helper()
	fmt.Fprintf(e.stdin, "%s.\n", base64.StdEncoding.EncodeToString(fmt.Appendf(nil, format, args...)))
	select {
	case answer := <-e.answers:
		if answer != "it does not compile" {
			return answer
		}
	case <-e.exited:
	case <-time.After(testkit.GodotPatience):
	}
	e.t.Fatalf("the editor did not do this:\n%s\n%s", format, e.Complaints())
	return ""
}

// Complaints returns the output since the last call, if it has an error or a warning.
func (e *Editor) Complaints() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	defer e.output.Reset()
	if len(Complaints(e.output.String())) == 0 {
		return ""
	}
	return e.output.String()
}

// Kill ends the editor without warning, and waits until it has gone.
func (e *Editor) Kill() {
	_ = e.Cmd.Process.Kill()
	<-e.exited
}
