package server

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/registry"
)

func (s *Server) addPrompts(server *mcp.Server) {
	for _, prompt := range registry.Prompts {
		if s.gate.reaches(prompt.Profile) {
			server.AddPrompt(prompt.Prompt, func(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
				return fill(prompt, request.Params.Arguments), nil
			})
		}
	}
}

func fill(prompt registry.Prompt, arguments map[string]string) *mcp.GetPromptResult {
	var replacements []string
	for _, argument := range prompt.Arguments {
		replacements = append(replacements, "{"+argument.Name+"}", arguments[argument.Name])
	}
	text := strings.NewReplacer(replacements...).Replace(prompt.Text)
	return &mcp.GetPromptResult{
		Description: prompt.Description,
		Messages:    []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}},
	}
}
