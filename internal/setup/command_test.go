package setup_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/setup"
)

// machine is a project, and a home folder that is all that the command knows of its user.
type machine struct {
	*mcptest.Project
	t    *testing.T
	home *mcptest.Project
}

func newMachine(t *testing.T) machine {
	return machine{mcptest.NewProject(t, ""), t, mcptest.NewProject(t, "")}
}

// run checks the exit status, and that the output has each of mentions.
func (m machine) run(arguments string, status int, mentions ...string) {
	m.t.Helper()
	command := m.Command(strings.Fields(arguments)...)
	command.Env = []string{"GODOT=none", "HOME=" + m.home.Dir, "USERPROFILE=" + m.home.Dir, "APPDATA=" + m.home.Dir}
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status || strings.Contains(string(output), "\x1b") {
		m.t.Fatalf("%s: want status %d and no colour, got %v:\n%s", arguments, status, command.ProcessState, output)
	}
	for _, mention := range mentions {
		if !strings.Contains(string(output), mention) {
			m.t.Errorf("%s: want %q in:\n%s", arguments, mention, output)
		}
	}
}

func (m machine) changesNothing(do func()) {
	m.t.Helper()
	project, home := m.Files(), m.home.Files()
	do()
	m.Holds(project)
	m.home.Holds(home)
}

func TestSetupIsPreviewedRepeatedAndRemoved(t *testing.T) {
	t.Parallel()
	m, all := newMachine(t), "setup "+strings.Join(setup.Names(), " ")
	m.home.Put(".cursor/sign", "")
	m.changesNothing(func() {
		m.run("setup", 0, "godot-mcp setup cursor\n")
		m.run("setup cursr", 1, "Did you mean cursor")
		m.run(all+" --dry-run", 0, "would add to", `+[mcp_servers.godot]`)
	})
	if _, err := os.Stat(filepath.Join(m.Dir, ".godot-mcp")); err == nil {
		t.Error("a dry run created .godot-mcp/")
	}

	m.run(all, 0, "--profile full", "run its code")
	written := func() (count int) {
		files := m.Files()
		maps.Copy(files, m.home.Files())
		for _, content := range files {
			count += strings.Count(content, `"--profile", "full"`)
		}
		return count
	}
	if written() != len(setup.Clients) {
		t.Errorf("%d entries were written", written())
	}
	m.changesNothing(func() { m.run(all, 0, "up to date") })

	// The entry must work as it stands, with no environment and in any folder.
	var config struct {
		McpServers map[string]struct {
			Command string
			Args    []string
		}
	}
	if err := json.Unmarshal([]byte(m.Read(".mcp.json")), &config); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(config.McpServers["godot"].Command, config.McpServers["godot"].Args...)
	command.Env, command.Dir = []string{}, t.TempDir()
	server := m.StartCommand(command)
	server.Call(contract.ToolFileGet, mcptest.Args{"path": ".mcp.json"}).Says("gäme")
	m.run("setup zed --profile read --toolsets scenes", 0, "updated in", "--profile read --toolsets scenes")
	m.run("setup zed --profile editor", 0, "runs any @tool script")
	server.Stop()

	m.run("setup --remove", 0, "removed from")
	if written() != 0 {
		t.Errorf("%d entries are left", written())
	}
}

func TestSetupRepairsTheAddon(t *testing.T) {
	t.Parallel()
	const plugin = "addons/godot_mcp/plugin.gd"
	m := newMachine(t)
	disabled := m.Read("project.godot")
	m.run("doctor", 1, "it is not installed")
	m.run("setup cursor", 0, "installed res://addons/godot_mcp")
	installed := m.Files()

	m.Put("project.godot", disabled)
	m.run("doctor", 1, "not enabled")
	if err := os.Remove(filepath.Join(m.Dir, plugin)); err != nil {
		t.Fatal(err)
	}
	m.run("doctor", 1, "differs")
	m.run("setup cursor", 0, "updated res://addons", "enabled res://addons")
	m.Holds(installed)

	m.run("setup cursor --remove", 0)
	m.run("doctor", 1, "up to date and enabled")
	m.run("setup --remove", 0, "removed res://addons")
	if _, left := m.Files()[plugin]; left || strings.Contains(m.Read("project.godot"), "godot_mcp") {
		t.Error("the add-on is still there")
	}
}

func TestSetupGoesOnPastAFileThatItCannotParse(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Put(".mcp.json", `{"mcpServers": `)
	m.run("setup claude-code cursor --no-addon", 1, "cannot be parsed", "added to")
	if m.Read(".mcp.json") != `{"mcpServers": ` {
		t.Error("it was overwritten")
	}
}

func TestSetupFollowsTheUsersLinksButNotTheProjects(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	m := newMachine(t)
	m.home.Put("dotfiles/mcp.json", "{}")
	m.home.Put(".codeium/windsurf/sign", "")
	target := filepath.Join(m.home.Dir, "dotfiles", "mcp.json")
	for _, link := range []string{filepath.Join(m.Dir, ".mcp.json"), filepath.Join(m.home.Dir, ".codeium", "windsurf", "mcp_config.json")} {
		if os.Symlink(target, link) != nil || os.Chmod(target, 0o640) != nil {
			t.Fatal("no link was made")
		}
	}
	m.changesNothing(func() { m.run("setup claude-code --no-addon", 1, "link") })
	m.run("setup windsurf --no-addon", 0)
	if info, _ := os.Stat(target); !strings.Contains(m.home.Read("dotfiles/mcp.json"), "--profile") || info.Mode().Perm() != 0o640 {
		t.Errorf("%v: %s", info.Mode(), m.home.Read("dotfiles/mcp.json"))
	}

	other := machine{mcptest.NewProject(t, ""), t, m.home}
	other.changesNothing(func() { other.run("setup windsurf --remove", 0, "left as it is") })
	other.run("setup windsurf --no-addon", 0, "until now served "+m.Dir)
}

func TestDoctorGivesEachFix(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.changesNothing(func() {
		m.run("doctor", 1, "FAIL Godot", "--godot PATH", "Run godot-mcp setup.", "nothing has been written", "Display")
	})
	m.Put(".cursor/mcp.json", `{"mcpServers": {"godot": {"command": "/gone/godot-mcp", "args": ["--profile", "full"]}}}`)
	m.run("doctor", 1, "/gone/godot-mcp is gone", "Run godot-mcp setup cursor.")

	server := m.Start()
	server.Call(contract.ToolFileCreate, mcptest.Args{"path": "a.txt", "content": ""})
	m.run("doctor", 1, "owns the project", "no write is unfinished")
	server.Stop()

	m.Put("project.godot", "config_version=4\n")
	m.run("doctor", 1, "FAIL Project", "Godot 3 project")
	m.changesNothing(func() { m.run("setup cursor", 1, "Godot 3 project") })
}
