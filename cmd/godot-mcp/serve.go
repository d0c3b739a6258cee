package main

import (
	"context"
	"os"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, s *session) error {
	warn(s.settle(ctx))
	return s.server.ServeStream(ctx, os.Stdin, os.Stdout)
}
