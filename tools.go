//go:build tools

// Package tools pins the generators that `go generate ./...` runs, at the versions in go.mod.
package tools

import (
	_ "github.com/ogen-go/ogen/gen"
)
