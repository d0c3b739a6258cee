package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/playtest"
	"godot-mcp/internal/present"
	"godot-mcp/internal/project"
	"godot-mcp/internal/server"
)

// playCommands run the project's code.
type playCommands struct {
	Playtest playtestCommand `cmd:"" help:"Run saved playtests. This runs the project's code."`
}

type playtestCommand struct {
	Paths    []string `arg:"" optional:"" help:"Playtests, or folders of them. Default: all."`
	Runs     int      `default:"1" placeholder:"N" help:"Run each one so many times, and fail unless the runs agree."`
	JUnit    string   `name:"junit" type:"path" placeholder:"FILE" help:"Write a JUnit report."`
	Pictures string   `type:"path" placeholder:"DIR" help:"Where the pictures of failures go. Default: a temporary folder."`
}

// AfterApply is called by kong. To give the command is to ask for the project's code to run, unless
// the profile says that nothing may change.
func (*playtestCommand) AfterApply(parsed *kong.Context) error {
	if line := parsed.Model.Target.Addr().Interface().(*commandLine); line.Profile == string(contract.ProfileEditor) {
		line.Profile = string(contract.ProfileFull)
	}
	return nil
}

func (c *playtestCommand) Run(ctx context.Context, s *session) error {
	view, err := s.workspace.View()
	if err != nil {
		return err
	}
	paths, err := playtest.Find(view.Root, inProject(view.Root, c.Paths))
	if err != nil {
		return err
	}
	var outcomes []api.PlaytestOutcome
	failed := 0
	for _, p := range paths {
		result, err := c.play(ctx, s, p)
		if err != nil {
			return err
		}
		for _, note := range result.Notes {
			fmt.Println("note:", note)
		}
		if len(result.Sidecars) > 0 {
			fmt.Println("Godot wrote", strings.Join(result.Sidecars, ", "))
		}
		fmt.Print(present.PlaytestOutcome(result.Playtests[0]))
		for _, picture := range result.Images {
			if err := c.keep(p, picture); err != nil {
				return err
			}
		}
		outcomes, failed = append(outcomes, result.Playtests...), failed+result.Failed
	}
	if c.JUnit != "" {
		err = writeWithFolder(c.JUnit, playtest.JUnit(outcomes))
	}
	if failed > 0 {
		return errors.Join(fmt.Errorf("%d of %d playtests failed", failed, len(paths)), err)
	}
	fmt.Printf("%d passed\n", len(paths))
	return err
}

// play makes a call for each playtest, so that no limit on a result leaves an outcome out.
func (c *playtestCommand) play(ctx context.Context, s *session, p project.Path) (*api.PlaytestRunResult, error) {
	tool, err := server.Lookup(contract.ToolPlaytestRun)
	if err != nil {
		return nil, err
	}
	arguments, _ := (&api.PlaytestRunInput{Paths: []string{p.String()}, Runs: api.NewOptInt(c.Runs)}).MarshalJSON()
	reply, err := s.call(ctx, tool, arguments)
	if err != nil {
		return nil, err
	}
	var result api.PlaytestRunResult
	return &result, result.UnmarshalJSON(reply.Structured)
}

func (c *playtestCommand) keep(p project.Path, picture []byte) (err error) {
	if c.Pictures == "" {
		if c.Pictures, err = os.MkdirTemp("", "playtest-"); err != nil {
			return err
		}
	}
	extension := ".jpg"
	if strings.HasPrefix(string(picture), "\x89PNG") {
		extension = ".png"
	}
	name := filepath.Join(c.Pictures, filepath.FromSlash(strings.TrimSuffix(string(p), playtest.Suffix))+extension)
	fmt.Println("  picture: ", name)
	return writeWithFolder(name, picture)
}

func writeWithFolder(name string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o750), os.WriteFile(name, data, 0o644)) //nolint:gosec // CI reads it.
}

// inProject lets a path be one from the working folder, as a shell completes it.
func inProject(root *project.Root, given []string) []string {
	paths := make([]string, len(given))
	for i, name := range given {
		paths[i] = name
		absolute, _ := filepath.Abs(name)
		if inside, err := filepath.Rel(root.Dir(), absolute); err == nil && filepath.IsLocal(inside) {
			if _, err := os.Stat(absolute); err == nil {
				paths[i] = filepath.ToSlash(inside)
			}
		}
	}
	return paths
}
