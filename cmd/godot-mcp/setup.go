package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/setup"
)

type setupCommand struct {
	Clients []string `arg:"" optional:"" name:"client" predictor:"client" help:"Any of ${clients}."`
	DryRun  bool     `help:"Show what would change."`
	Remove  bool     `help:"Take the server out of the clients. With no client: out of all, and remove the add-on."`
	NoAddon bool     `help:"Leave the add-on as it is."`
}

func (setupCommand) Help() string {
	return examples(
		"godot-mcp setup claude-code cursor",
		"godot-mcp setup codex --profile editor --dry-run",
		"godot-mcp setup --remove")
}

var profileWarnings = map[contract.Profile]string{
	contract.ProfileRead:   "read the project",
	contract.ProfileEditor: "read and change the project, and work in its editor, which runs any @tool script that the agent writes",
	contract.ProfileFull:   "change the project, and run its code with your rights. --profile editor starts no game, test or export, and --profile read changes nothing",
}

func (c setupCommand) Run(ctx context.Context, s *session, line *kong.Context) error {
	view, err := s.workspace.View()
	if err != nil {
		return err
	}
	clients, err := c.choose(ctx)
	if err != nil || len(clients) == 0 {
		return err
	}
	// The profile is the clients'. Setting up needs to write whatever it is.
	offered := s.gate
	if !slices.ContainsFunc(line.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == "profile" }) {
		offered.Profile = contract.ProfileFull
	}
	writer := s.unrestricted()
	defer writer.close()
	files := configFiles{session: writer, root: view.Root, dryRun: c.DryRun}

	command := []string{program(), "serve", "--project", view.Root.Dir(), "--profile", string(offered.Profile)}
	if len(offered.Toolsets) > 0 {
		command = append(command, "--toolsets", strings.Join(offered.Toolsets, ","))
	}
	var r report
	if !c.Remove {
		switch godot, err := s.workspace.Engine().Godot(ctx); {
		case err == nil:
			command = append(command, "--godot", godot.Path)
			r.ok("Godot", "%s at %s", godot.Version, godot.Path)
		case errors.Is(err, engine.ErrNoGodot):
			r.warn("Godot", fault.From(err).Next("Files can be edited without it. For the rest, run setup again with --godot PATH."))
		default:
			return err
		}
	}
	if !c.NoAddon && (!c.Remove || len(c.Clients) == 0) {
		if err := c.addon(ctx, &r, writer, view.Root); err != nil {
			r.fail(addonSubject, err)
		}
	}
	for _, client := range clients {
		if err := c.configure(ctx, &r, files, client, command); err != nil {
			r.fail(client.Title, err)
		}
	}
	if !c.Remove {
		fmt.Printf("\nThe command: %s\nProfile %s lets an agent %s.\n", shellWords(command), offered.Profile, profileWarnings[offered.Profile])
		fmt.Println("The paths are this machine's, so keep the files out of version control.")
	}
	if c.DryRun {
		fmt.Println("This was a dry run: nothing was changed.")
	}
	return r.err()
}

func (c setupCommand) choose(ctx context.Context) (clients []*setup.Client, err error) {
	names := c.Clients
	switch {
	case len(names) > 0:
	case c.Remove:
		return setup.Clients, nil
	default:
		names = askForClients(ctx)
	}
	for _, name := range names {
		client, err := setup.Lookup(name)
		if err != nil {
			return nil, err
		}
		clients = append(clients, client)
	}
	return clients, ctx.Err()
}

func askForClients(ctx context.Context) []string {
	var found []string
	for _, client := range setup.Clients {
		state := "not found"
		if client.Installed() {
			found, state = append(found, client.Name), "found"
		}
		fmt.Printf("%-15s %-15s %s\n", client.Name, client.Title, state)
	}
	if !isTerminal(os.Stdin) {
		if len(found) == 0 {
			found = []string{"CLIENT..."}
		}
		fmt.Printf("\nNothing was changed. Name the clients: godot-mcp setup %s\n", strings.Join(found, " "))
		return nil
	}
	fmt.Printf("\nSet up which? [%s] ", strings.Join(found, " "))
	answers := make(chan []string, 1)
	go func() {
		line, err := bufio.NewReader(os.Stdin).ReadString('\n')
		names := strings.Fields(strings.ReplaceAll(line, ",", " "))
		if err == nil && len(names) == 0 {
			names = found
		}
		answers <- names
	}()
	select {
	case names := <-answers:
		return names
	case <-ctx.Done():
		return nil
	}
}

func (c setupCommand) configure(ctx context.Context, r *report, files configFiles, client *setup.Client, command []string) error {
	paths, err := client.Files(files.root.Dir())
	for _, path := range paths {
		if err := c.configureFile(ctx, r, files, client, path, command); err != nil {
			r.fail(client.Title, fault.At(err, "%s", path))
		}
	}
	return err
}

func (c setupCommand) configureFile(ctx context.Context, r *report, files configFiles, client *setup.Client, path string, command []string) error {
	before, err := files.read(client, path)
	if err != nil {
		return err
	}
	current, err := client.Command(before, command[0])
	if err != nil {
		return err
	}
	other := flagValue(current, "--project")
	forOther := !client.PerProject() && other != "" && other != files.root.Dir()
	var after []byte
	verb := "add to"
	switch {
	case c.Remove && forOther:
		r.ok(client.Title, "%s serves %s, and was left as it is", path, other)
		return nil
	case c.Remove && current == nil:
		if len(c.Clients) > 0 {
			r.ok(client.Title, "%s has no entry", path)
		}
		return nil
	case c.Remove:
		verb = "remove from"
		after, err = client.Without(before, command[0])
	case slices.Equal(current, command):
		r.ok(client.Title, "%s is up to date", path)
		return nil
	default:
		after, err = client.With(before, command)
	}
	if err == nil {
		err = files.write(ctx, client, path, before, after)
	}
	if err != nil {
		return err
	}
	if current != nil && !c.Remove {
		verb = "update in"
	}
	r.ok(client.Title, "%s %s", c.tense(verb), path)
	if forOther {
		r.detail("It has one entry for all projects, which until now served " + other + ".")
	}
	if c.DryRun {
		r.detail(difference(path, before, after))
	} else if !c.Remove {
		r.detail(client.Then)
	}
	return nil
}

// tense turns "add to" into "added to", or for a dry run "would add to".
func (c setupCommand) tense(phrase string) string {
	if c.DryRun {
		return "would " + phrase
	}
	verb, rest, _ := strings.Cut(phrase, " ")
	return strings.TrimSpace(strings.TrimSuffix(verb, "e") + "ed " + rest)
}
