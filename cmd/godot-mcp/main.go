// Command godot-mcp is an MCP server for Godot 4 projects.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	kongcompletion "github.com/jotaen/kong-completion"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/relay"
	"godot-mcp/internal/server"
	"godot-mcp/internal/setup"
	"godot-mcp/internal/workspace"
)

type commandLine struct {
	Project  string   `placeholder:"DIR" predictor:"folder" help:"The project's folder. Default: GODOT_MCP_PROJECT, else the nearest project.godot."`
	Godot    string   `placeholder:"PATH" predictor:"file" help:"The Godot binary. Default: GODOT, else PATH, else the usual install places."`
	Profile  string   `default:"${profile}" predictor:"profile" help:"What the tools may do: ${profiles}."`
	Toolsets []string `placeholder:"NAME" predictor:"toolset" help:"Offer only these of ${toolsets}."`

	Serve      serveCommand              `cmd:"" default:"withargs" help:"Serve MCP over stdio, or over HTTP."`
	Setup      setupCommand              `cmd:"" help:"Install the add-on, and add the server to MCP clients."`
	Doctor     doctorCommand             `cmd:"" help:"Check the set-up, and say how to fix each problem."`
	Call       callCommand               `cmd:"" help:"Call one tool."`
	Tools      toolsCommand              `cmd:"" help:"List the tools, or explain one."`
	Schema     schemaCommand             `cmd:"" help:"Print the JSON Schema bundle of the tools and the bridge."`
	Recover    recoverCommand            `cmd:"" help:"Settle interrupted writes, and show or resolve a quarantine."`
	Play       playCommands              `embed:""`
	Completion kongcompletion.Completion `cmd:"" help:"Print the code that adds tab completion to a shell."`
	Version    versionCommand            `cmd:"" help:"Print the versions."`
}

func (c *commandLine) gate() server.Gate {
	return server.Gate{Profile: contract.Profile(c.Profile), Toolsets: c.Toolsets, Dynamic: c.Serve.DynamicToolsets}
}

// Validate is called by kong.
func (c *commandLine) Validate() error { return c.gate().Validate() }

func main() {
	// Starting allocates just enough for a collection or two, which would free next to nothing.
	usual := debug.SetGCPercent(-1)
	time.AfterFunc(relay.Greeting, func() { debug.SetGCPercent(usual) })

	var line commandLine
	parser := kong.Must(&line,
		kong.Name("godot-mcp"),
		kong.Description("Lets an AI agent build, play and check a Godot 4 project, safely.\n\n"+
			examples("godot-mcp setup claude-code", "godot-mcp doctor", "godot-mcp call project_info_get")),
		kong.HelpOptions{Compact: true},
		kong.Vars{
			"profile":  string(contract.ProfileEditor),
			"profiles": strings.Join(profileNames(), ", "),
			"toolsets": strings.Join(contract.Toolsets, ", "),
			"clients":  strings.Join(setup.Names(), ", "),
		})
	completeIfAsked(parser)
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)

	// A signal ends the calls and not the process, so a write that has begun can finish.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// Taking SIGPIPE makes a client that has gone an error on stdout, for the same reason. It must end
	// nothing by itself, since a socket whose peer has gone raises it too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	command.BindTo(ctx, (*context.Context)(nil))
	session := newSession(workspace.Config{Project: line.Project, Godot: line.Godot, WorkDir: ".", OneCall: command.Selected().Name == "call"}, line.gate())
	err = errors.Join(command.Run(session), session.close())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
