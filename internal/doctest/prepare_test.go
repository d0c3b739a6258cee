package doctest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// prepare does what must come before a tool's call, and that no call of a page can do.
func (r *reader) prepare(tool string) {
	switch tool {
	case contract.ToolProjectCreate:
		testkit.Must(r.t, os.RemoveAll(r.Dir))
		testkit.Must(r.t, os.Mkdir(r.Dir, 0o755))
	case contract.ToolToolsetsSet:
		r.connectWithDynamicToolsets()
	case contract.ToolEditorSceneOpen:
		if r.server(); r.editor == nil {
			r.editor = r.OpenEditor()
		}
	case contract.ToolGameStart, contract.ToolSceneScreenshot:
		testkit.Xvfb(r.t)
		r.server().Call(contract.ToolEditorStatusGet, args{}) // It now owns the project, and keeps the shell's game.
	case contract.ToolJournalResolve:
		r.interruptASave()
	case contract.ToolTestRun:
		r.installGUT()
	case contract.ToolExportRun:
		r.installTemplate()
	}
}

// connectWithDynamicToolsets asks for the last revision in which a call may change the list of tools.
func (r *reader) connectWithDynamicToolsets() {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "reader", Version: "1"}, nil).Connect(r.t.Context(),
		&mcp.CommandTransport{Command: r.serveCommand("--dynamic-toolsets")}, &mcp.ClientSessionOptions{ProtocolVersion: "2025-11-25"})
	testkit.Must(r.t, err)
	r.t.Cleanup(func() { _ = session.Close() })
	r.client = &mcptest.Client{Project: r.Project, Session: session}
}

// installGUT adds the stand-in for that framework, and a test.
func (r *reader) installGUT() {
	testkit.Must(r.t, os.CopyFS(r.Dir, os.DirFS("../testrun/testdata/gut")))
	r.Put("test/unit/test_player.gd", "extends GutTest\n\nfunc test_jump() -> void:\n\tassert_eq(1, 1)\n")
}

var templateVersion = regexp.MustCompile(`(?m)^[\d.]+[a-z]+\d*(\.mono)?`)

// installTemplate puts it where the editor's own download does.
func (r *reader) installTemplate() {
	version, err := exec.CommandContext(r.t.Context(), testkit.Godot(r.t), "--version").Output()
	testkit.Must(r.t, err)
	folder := filepath.Join(r.home, "godot", "export_templates", string(templateVersion.Find(version)))
	architecture := strings.ReplaceAll(runtime.GOARCH, "amd64", "x86_64")
	testkit.Must(r.t, os.MkdirAll(folder, 0o755))
	testkit.Must(r.t, os.Symlink(testkit.ExportTemplate(r.t, "release"), filepath.Join(folder, "linux_release."+architecture)))
}
