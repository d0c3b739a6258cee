package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"

	"godot-mcp/internal/progress"
)

const (
	eraseLine = "\r\x1b[K"
	// A line that wrapped could not be erased.
	wrapOff, wrapOn = "\x1b[?7l", "\x1b[?7h"
)

func isTerminal(file *os.File) bool {
	return isatty.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb"
}

// showingProgress keeps the latest report on one line of a terminal, until erase is called.
func showingProgress(ctx context.Context) (_ context.Context, erase func()) {
	if !isTerminal(os.Stderr) {
		return ctx, func() {}
	}
	screen := colorable.NewColorableStderr()
	return progress.Listen(ctx, func(message string) {
		fmt.Fprint(screen, eraseLine+wrapOff+strings.Join(strings.Fields(message), " ")+wrapOn)
	}), func() { fmt.Fprint(screen, eraseLine) }
}
