package main

import (
	"context"
	"os"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, s *session) error {
	s.server.StandBy()
	return s.server.ServeStream(ctx, os.Stdin, os.Stdout)
}
