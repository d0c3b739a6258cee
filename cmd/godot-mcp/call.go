package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/server"
)

type callCommand struct {
	Tool      string `arg:"" predictor:"tool" help:"The tool's name."`
	Arguments string `arg:"" optional:"" name:"json" help:"Its arguments, or - to read them from stdin."`
	JSON      bool   `help:"Print the structured result."`
}

func (callCommand) Help() string {
	return "Exits 1 if the tool answers with an error.\n\n" + examples(
		"godot-mcp call project_info_get",
		`godot-mcp call scene_tree_get '{"path": "main.tscn"}' --json`,
		"godot-mcp call scene_batch_apply - < batch.json")
}

func (c callCommand) Run(ctx context.Context, s *session) error {
	tool, err := server.Lookup(c.Tool)
	if err != nil {
		return err
	}
	arguments := []byte(c.Arguments)
	if c.Arguments == "-" {
		if arguments, err = io.ReadAll(io.LimitReader(os.Stdin, contract.MaxRequestBytes+1)); err != nil {
			return err
		}
	}
	if err := s.settle(ctx); !fault.Is(err, contract.CodeUnavailable) {
		warn(err)
	}
	result, err := s.call(ctx, tool, arguments)
	if err != nil {
		return err
	}
	if tool.Name == contract.ToolGameStart {
		if owner, _ := s.server.Owner(ctx); owner == nil {
			fmt.Fprintln(os.Stderr, "No server runs on this project, so the game ends with this command. To keep one, leave this running: godot-mcp serve --http 127.0.0.1:0")
		}
	}
	text := result.Text
	if c.JSON {
		text = string(result.Structured)
	}
	_, err = fmt.Println(strings.TrimSuffix(text, "\n"))
	return err
}
