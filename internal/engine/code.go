package engine

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
)

// Diagnostic is what Godot has to say of a line of code.
type Diagnostic struct {
	// Path is empty for the file that was asked about.
	Path    string
	Line    int
	Warning bool
	Message string
}

// Parses reports whether Godot's own parser accepts a script. Nothing of it is compiled or run.
func (e *Engine) Parses(ctx context.Context, source string) (bool, error) {
	var result api.HelperParseResult
	got, err := e.send(ctx, contract.CommandHelperParse, &api.HelperParseInput{Source: source}, &result)
	says := func(words string) bool {
		return slices.ContainsFunc(got.printed, func(m message) bool { return strings.Contains(m.text, words) })
	}
	return err == nil && result.Done.Value && says("NoSuchType") && !says("Could not preload"), err
}

var messagePlace = regexp.MustCompile(`^\S* \((.*):(\d+)\)$`)

// CompileShader gives a shader's first error, or nil. files has its code and that of its includes.
func (e *Engine) CompileShader(ctx context.Context, path string, files map[string]string) (*Diagnostic, error) {
	got, err := e.command(ctx, contract.CommandHelperCompile, &api.HelperCompileInput{Path: path, Files: files}, &api.HelperCompileResult{})
	if err != nil {
		return nil, err
	}
	for _, m := range got.printed {
		if strings.HasPrefix(m.text, "Shader type ") {
			return &Diagnostic{Line: 1, Message: `Expected "shader_type" with one of canvas_item, spatial, particles, sky and fog.`}, nil
		}
		if m.kind != shaderError {
			continue
		}
		problem := &Diagnostic{Line: 1, Message: m.text}
		if place := messagePlace.FindStringSubmatch(m.place); place != nil {
			problem.Path = place[1]
			problem.Line, _ = strconv.Atoi(place[2])
		}
		return problem, nil
	}
	return nil, nil
}
