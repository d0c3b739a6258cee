package main

import (
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/server"
)

type toolsCommand struct {
	Tool string `arg:"" optional:"" predictor:"tool" help:"The tool to explain."`
}

func (toolsCommand) Help() string {
	return examples("godot-mcp tools --profile full", "godot-mcp tools scene_batch_apply")
}

func (c toolsCommand) Run(s *session) error {
	if c.Tool != "" {
		return explain(c.Tool)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, tool := range s.gate.Offered() {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", tool.Name, tool.Toolset, tool.Safety, tool.Title)
	}
	return table.Flush()
}

func explain(name string) error {
	tool, err := server.Lookup(name)
	if err != nil {
		return err
	}
	schema, err := json.MarshalIndent(json.RawMessage(tool.InputSchema), "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Printf("%s (toolset %s, safety %s, profile %s)\n\n%s\n\n%s\n\nArguments:\n%s\n",
		tool.Name, tool.Toolset, tool.Safety, tool.Profile, tool.Description, exampleOf(tool), schema)
	return err
}

// exampleOf gives a command that works as it stands, unless the tool is about a connection that a shell does not keep.
func exampleOf(tool *registry.Tool) string {
	if tool.Runs == contract.PlaceSession {
		return "Example, from an MCP client:\n  " + tool.Example
	}
	command := fmt.Sprintf("Example:\n  godot-mcp call %s '%s'", tool.Name, tool.Example)
	if tool.Profile == contract.ProfileFull {
		command += " --profile " + string(tool.Profile)
	}
	return command
}
