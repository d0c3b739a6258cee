// Command godot-mcp is an MCP server for Godot 4 projects.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/server"
)

type commandLine struct {
	Project  string   `placeholder:"DIR" help:"The project's folder. Default: GODOT_MCP_PROJECT, else the nearest project.godot."`
	Godot    string   `placeholder:"PATH" help:"The Godot binary. Default: GODOT, else PATH, else the usual install places."`
	Profile  string   `default:"${profile}" help:"What the tools may do: ${profiles}."`
	Toolsets []string `placeholder:"NAME" help:"Offer only these of ${toolsets}."`

	Serve   serveCommand   `cmd:"" default:"withargs" help:"Serve MCP over stdio, or over HTTP."`
	Call    callCommand    `cmd:"" help:"Call one tool."`
	Tools   toolsCommand   `cmd:"" help:"List the tools, or explain one."`
	Schema  schemaCommand  `cmd:"" help:"Print the JSON Schema bundle of the tools and the bridge."`
	Recover recoverCommand `cmd:"" help:"Settle interrupted writes, and show or resolve a quarantine."`
	Play    playCommands   `embed:""`
	Version versionCommand `cmd:"" help:"Print the versions."`
}

func (c *commandLine) gate() server.Gate {
	return server.Gate{Profile: contract.Profile(c.Profile), Toolsets: c.Toolsets, Dynamic: c.Serve.DynamicToolsets}
}

// Validate is called by kong.
func (c *commandLine) Validate() error { return c.gate().Validate() }

func main() {
	var line commandLine
	command := kong.Parse(&line,
		kong.Name("godot-mcp"),
		kong.Description("Lets an AI agent read and change a Godot 4 project, safely."),
		kong.Vars{
			"profile":  string(contract.ProfileEditor),
			"profiles": fmt.Sprint(contract.Profiles),
			"toolsets": fmt.Sprint(contract.Toolsets),
		})

	// A signal ends the calls and not the process, so a write that has begun can finish. Taking
	// SIGPIPE makes a client that has gone an error on stdout, for the same reason.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	command.BindTo(ctx, (*context.Context)(nil))
	session := newSession(&line)
	err := errors.Join(command.Run(session), session.close())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
