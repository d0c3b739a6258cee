// Package spec declares the tools, values, errors and limits, in the YAML files beside this one.
package spec

//go:generate go run godot-mcp/internal/specgen/cmd/specgen ..
