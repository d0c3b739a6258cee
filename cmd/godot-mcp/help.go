package main

import (
	"strings"

	"github.com/alecthomas/kong"
	kongcompletion "github.com/jotaen/kong-completion"
	"github.com/posener/complete"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/setup"
)

// examples indents its lines, which keeps kong from wrapping them.
func examples(lines ...string) string { return "Examples:\n\n  " + strings.Join(lines, "\n  ") }

func profileNames() (names []string) {
	for _, profile := range contract.Profiles {
		names = append(names, string(profile))
	}
	return names
}

// completeIfAsked answers and exits when a shell runs the program for completions.
func completeIfAsked(parser *kong.Kong) {
	var tools []string
	for _, tool := range registry.Tools {
		tools = append(tools, tool.Name)
	}
	kongcompletion.Register(parser, kongcompletion.WithPredictors(map[string]complete.Predictor{
		"folder":  complete.PredictDirs("*"),
		"file":    complete.PredictFiles("*"),
		"profile": complete.PredictSet(profileNames()...),
		"toolset": complete.PredictSet(contract.Toolsets...),
		"client":  complete.PredictSet(setup.Names()...),
		"tool":    complete.PredictSet(tools...),
	}))
}
