package main

import (
	"context"
	"errors"
	"os/exec"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/setup"
)

type doctorCommand struct{}

func (doctorCommand) Help() string {
	return "Exits 1 if a check fails. A warning names something that only some tools need.\n\n" + examples("godot-mcp doctor --project ~/games/pong")
}

func (doctorCommand) Run(ctx context.Context, given *session) error {
	s := given.unrestricted()
	defer s.close()
	var r report
	view, err := s.workspace.View()
	if err != nil {
		r.fail("Project", err)
	} else {
		r.ok("Project", "%s", view.Root.Dir())
	}
	checkGodot(ctx, &r, s)
	if err == nil {
		checkServer(ctx, &r, s)
		checkJournal(ctx, &r, s, view.Root)
		checkAddon(ctx, &r, s, view)
		checkClients(&r, view.Root)
	}
	checkDisplay(&r)
	return r.err()
}

func checkGodot(ctx context.Context, r *report, s *session) {
	godot, err := s.workspace.Engine().Godot(ctx)
	switch wanted := s.declaredMinor(); {
	case err != nil:
		r.fail("Godot", err)
	case wanted != engine.AnyVersion && wanted != godot.Minor:
		r.warn("Godot", fault.Conflict("%s is %s, and the project declares 4.%d", godot.Path, godot.Version, wanted).
			Next("Install Godot 4.%d, or name the one that you use with --godot PATH.", wanted))
	default:
		r.ok("Godot", "%s at %s", godot.Version, godot.Path)
	}
}

func checkServer(ctx context.Context, r *report, s *session) {
	switch owner, err := s.server.Owner(ctx); {
	case err != nil:
		r.fail("Server", err)
	case owner == nil:
		r.ok("Server", "none is running; a client starts one when it needs it")
	default:
		r.ok("Server", "process %d (godot-mcp %s) owns the project", owner.PID, owner.Version)
	}
}

func checkJournal(ctx context.Context, r *report, s *session, root *project.Root) {
	if !journal.Exists(root) {
		r.ok("Journal", "nothing has been written yet")
	} else if err := s.quarantine(ctx); err != nil {
		r.fail("Journal", err)
	} else {
		r.ok("Journal", "no write is unfinished")
	}
}

func checkClients(r *report, root *project.Root) {
	configured := false
	for _, client := range setup.Clients {
		paths, _ := client.Files(root.Dir())
		for _, path := range paths {
			content, err := configFiles{root: root}.read(client, path)
			var command []string
			if err == nil {
				command, err = client.Command(content, program())
			}
			if err != nil {
				r.warn(client.Title, fault.At(err, "%s", path))
			}
			if command == nil || !client.PerProject() && flagValue(command, "--project") != root.Dir() {
				continue
			}
			configured = true
			if err := checkCommand(command, root); err != nil {
				r.fail(client.Title, fault.Unavailable("%s: %w", path, err).Next("Run godot-mcp setup %s.", client.Name))
			} else {
				r.ok(client.Title, "%s, with profile %s", path, flagValue(command, "--profile"))
			}
		}
	}
	if !configured {
		r.warn("Clients", fault.NotFound("setup has configured none for this project").Next("Run godot-mcp setup."))
	}
}

func checkCommand(command []string, root *project.Root) error {
	if _, err := exec.LookPath(command[0]); err != nil {
		return errors.New(command[0] + " is gone")
	}
	if godot := flagValue(command, "--godot"); godot != "" {
		if _, err := exec.LookPath(godot); err != nil {
			return errors.New(godot + " is gone")
		}
	}
	if dir := flagValue(command, "--project"); dir != "" && dir != root.Dir() {
		return errors.New("it serves " + dir)
	}
	return nil
}

func checkDisplay(r *report) {
	xvfb, err := exec.LookPath("Xvfb")
	switch {
	case !engine.LacksDisplay():
		r.ok("Display", "games can be drawn in a window")
	case err == nil:
		r.ok("Display", "there is none, so games are drawn on %s", xvfb)
	default:
		r.warn("Display", fault.New(contract.CodeUnavailable, "there is neither a display nor Xvfb, so games run only headless").
			Next("For screenshots, install the package xvfb, or set DISPLAY."))
	}
}
