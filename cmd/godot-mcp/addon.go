package main

import "context"

func (c setupCommand) addon(ctx context.Context, r *report, s *session) {}

func checkAddon(ctx context.Context, r *report, s *session) {}
