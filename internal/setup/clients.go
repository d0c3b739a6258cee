// Package setup adds godot-mcp to the configuration of MCP clients, and takes it out again.
package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"godot-mcp/internal/fault"
)

// Client is an MCP client, and where and how it keeps its servers.
type Client struct {
	Name, Title string
	// Then is what the user has left to do.
	Then string

	// A client has either inProject or forUser. Of several files in the project, the first that exists is used.
	inProject []string
	// forUser are patterns, and each whose folder exists is used.
	forUser []string
	format  format
	// tables are the keys that lead to the servers. The first that the file has is used, else the last.
	tables [][]string
	entry  func(command []string) []field

	// Either of these shows that it is installed.
	program string
	folders []string
}

// field keeps the order in which people write an entry.
type field struct {
	name  string
	value any
}

func commandAndArgs(command []string) []field {
	return []field{{"command", command[0]}, {"args", command[1:]}}
}

func typedStdio(command []string) []field {
	return append([]field{{"type", "stdio"}}, commandAndArgs(command)...)
}

var mcpServers = [][]string{{"mcpServers"}}

// Clients lists those that setup knows. A client that can be set up for one project is.
var Clients = []*Client{
	{
		Name: "claude-code", Title: "Claude Code", Then: "Start claude in the project's folder, and approve the server.",
		inProject: []string{".mcp.json"}, format: jsonc{}, tables: mcpServers, entry: typedStdio,
		program: "claude", folders: []string{"$home/.claude"},
	},
	{
		Name: "claude-desktop", Title: "Claude Desktop", Then: "Quit Claude Desktop and start it again.",
		forUser: []string{
			"$config/Claude/claude_desktop_config.json",
			"$local/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json",
			"$local/Claude-Data/claude_*/claude_desktop_config.json",
		},
		format: jsonc{}, tables: mcpServers, entry: commandAndArgs,
	},
	{
		Name: "cursor", Title: "Cursor", Then: "Open the project's folder in Cursor, and turn the server on in its MCP settings.",
		inProject: []string{".cursor/mcp.json"}, format: jsonc{}, tables: mcpServers, entry: typedStdio,
		program: "cursor", folders: []string{"$home/.cursor"},
	},
	{
		Name: "vscode", Title: "VS Code", Then: "Open the project's folder in VS Code, and trust the server.",
		inProject: []string{".vscode/mcp.json"}, format: jsonc{}, tables: [][]string{{"servers"}}, entry: typedStdio,
		program: "code", folders: []string{"$config/Code"},
	},
	{
		Name: "codex", Title: "Codex", Then: "Start codex in the project's folder, and trust the project.",
		inProject: []string{".codex/config.toml"}, format: tomlTables{}, tables: [][]string{{"mcp_servers"}}, entry: commandAndArgs,
		program: "codex", folders: []string{"$home/.codex"},
	},
	{
		Name: "gemini", Title: "Gemini CLI", Then: "Start gemini in the project's folder, and trust the folder.",
		inProject: []string{".gemini/settings.json"}, format: jsonc{}, tables: mcpServers, entry: commandAndArgs,
		program: "gemini", folders: []string{"$home/.gemini"},
	},
	{
		Name: "windsurf", Title: "Windsurf", Then: "Refresh the MCP servers in Windsurf, or start it again.",
		// The second and third are for its later name, Devin Desktop.
		forUser: []string{"$home/.codeium/windsurf/mcp_config.json", "$home/.config/devin/mcp_config.json", "$config/devin/mcp_config.json"},
		format:  jsonc{}, tables: mcpServers, entry: commandAndArgs, program: "windsurf",
	},
	{
		Name: "zed", Title: "Zed", Then: "Open the project's folder in Zed, and trust it.",
		inProject: []string{".zed/settings.json"}, format: jsonc{}, tables: [][]string{{"context_servers"}}, entry: commandAndArgs,
		program: "zed", folders: []string{"$home/.config/zed", "$config/Zed"},
	},
	{
		Name: "cline", Title: "Cline", Then: "Look for the server under MCP Servers in Cline.",
		forUser: []string{
			"$home/.cline/data/settings/cline_mcp_settings.json",
			"$config/*/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
		},
		format: jsonc{}, tables: mcpServers, entry: commandAndArgs, program: "cline",
	},
	{
		Name: "opencode", Title: "OpenCode", Then: "Start opencode in the project's folder.",
		inProject: []string{"opencode.json", "opencode.jsonc"}, format: jsonc{},
		// Version 2 nests the servers, and also reads the flat form of version 1.
		tables:  [][]string{{"mcp", "servers"}, {"mcp"}},
		entry:   func(command []string) []field { return []field{{"type", "local"}, {"command", command}} },
		program: "opencode", folders: []string{"$home/.config/opencode"},
	},
}

// Names lists the clients' names.
func Names() (names []string) {
	for _, client := range Clients {
		names = append(names, client.Name)
	}
	return names
}

// Lookup finds a client by its name or its title.
func Lookup(name string) (*Client, error) {
	simple := strings.NewReplacer("-", "", "_", "", " ", "").Replace
	for _, client := range Clients {
		if strings.EqualFold(simple(name), simple(client.Name)) || strings.EqualFold(simple(name), simple(client.Title)) {
			return client, nil
		}
	}
	return nil, fault.Invalid("there is no client %q", name).Next("The clients are %s.", strings.Join(Names(), ", ")).Suggest(name, Names())
}

// Installed reports whether there is a sign of the client on this machine.
func (c *Client) Installed() bool {
	_, err := exec.LookPath(c.program)
	return err == nil || len(c.userFilesInPlace()) > 0 ||
		slices.ContainsFunc(c.folders, func(folder string) bool { return len(existing(folder)) > 0 })
}

// PerProject is false for a client that has one file for all projects.
func (c *Client) PerProject() bool { return c.inProject != nil }

// Files lists the client's configuration files for a project, which need not exist yet.
func (c *Client) Files(projectDir string) ([]string, error) {
	for _, name := range c.inProject {
		if _, err := os.Lstat(filepath.Join(projectDir, name)); err == nil {
			return []string{filepath.Join(projectDir, name)}, nil
		}
	}
	if c.PerProject() {
		return []string{filepath.Join(projectDir, c.inProject[0])}, nil
	}
	if files := c.userFilesInPlace(); len(files) > 0 {
		return files, nil
	}
	base, rest := split(c.forUser[0])
	if base == "" {
		return nil, fault.Unavailable("the home folder is not known").Next("Set HOME, or on Windows USERPROFILE and APPDATA.")
	}
	return []string{filepath.Join(base, rest)}, nil
}

func (c *Client) userFilesInPlace() (files []string) {
	for _, pattern := range c.forUser {
		folder, name := filepath.Split(pattern)
		for _, found := range existing(strings.TrimSuffix(folder, "/")) {
			if file := filepath.Join(found, name); !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

func existing(pattern string) (paths []string) {
	if base, rest := split(pattern); base != "" {
		matches, _ := doublestar.Glob(os.DirFS(base), rest)
		for _, match := range matches {
			paths = append(paths, filepath.Join(base, match))
		}
	}
	return paths
}

// split gives an empty base where the system has no such folder.
func split(pattern string) (base, rest string) {
	variable, rest, _ := strings.Cut(pattern, "/")
	home, _ := os.UserHomeDir()
	config, _ := os.UserConfigDir()
	return map[string]string{"$home": home, "$config": config, "$local": os.Getenv("LOCALAPPDATA")}[variable], rest
}
