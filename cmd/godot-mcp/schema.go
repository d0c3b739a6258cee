package main

import (
	"os"

	"godot-mcp/gen"
)

type schemaCommand struct {
	OpenAPI bool `name:"openapi" help:"Print the OpenAPI document instead."`
}

func (c schemaCommand) Run() error {
	document := gen.Schema
	if c.OpenAPI {
		document = gen.OpenAPI
	}
	_, err := os.Stdout.WriteString(document)
	return err
}
