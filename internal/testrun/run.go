// Package testrun runs a project's GUT or gdUnit4 tests, and judges how they went.
package testrun

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/importer"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const defaultTimeoutSeconds = 300

// framework is what differs between the two.
type framework struct {
	name api.TestRunInputFramework
	// runner is its command line, and base the script that each suite extends.
	runner, base project.Path
	baseClass    string
	// arguments make the runner write a JUnit report that matches report, in the scratch folder.
	arguments func(root *project.Root, s selection, scratch string) ([]string, error)
	report    string
	// newConsole reads what the report leaves out.
	newConsole func(*findings) func(line string)
	// passing are the exit codes of a run in which no test failed.
	passing []int
}

var frameworks = []*framework{gut, gdUnit}

// Run answers with an outcome for any run that was tried. Only `passed` says that all is well.
func Run(ctx context.Context, view workspace.View, in *api.TestRunInput) (*api.TestRunResult, error) {
	f, s, err := choose(ctx, view, in)
	if err != nil {
		return nil, err
	}
	result := &api.TestRunResult{Framework: string(f.name), Outcome: api.TestRunResultOutcomeNoTests}
	if len(s.suites) == 0 && (len(s.given) > 0 || s.name != "" || f != gut || !hasGutConfig(view.Root)) {
		result.Notes = []string{fmt.Sprintf("No script that extends %s has a test that was asked for.", f.baseClass)}
		return result, nil
	}
	imported, err := importer.Ensure(ctx, view)
	if err != nil {
		return nil, err
	}
	result.Notes = imported.Notes()
	scratch, err := newScratch(view.Root)
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	arguments, err := f.arguments(view.Root, s, scratch)
	if err != nil {
		return nil, err
	}
	found := &findings{suites: s.all, report: func(test string) { progress.Reportf(ctx, "running %s", test) }}
	found.console = f.newConsole(found)
	output := enginelog.NewWriter(found.take)
	limited, cancel := context.WithTimeout(ctx, time.Duration(in.TimeoutSeconds.Or(defaultTimeoutSeconds))*time.Second)
	defer cancel()
	exit, err := view.Engine.Run(limited, engine.Launch{
		Dir: view.Root.Dir(), Args: append([]string{"--script", f.runner.String()}, arguments...), Drawn: !in.Headless.Or(true), Output: output,
	})
	timedOut := errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
	if err != nil && !timedOut {
		return nil, err
	}
	output.Flush()
	found.judge(result, ending{exit, timedOut, slices.Contains(f.passing, exit.Code), found.readReport(scratch, f.report)})
	return result, nil
}

// newScratch makes a folder in Godot's cache, since gdUnit4 reports only to one inside the project.
func newScratch(root *project.Root) (string, error) {
	const cache = project.Path(".godot")
	if _, err := root.Stat(cache); err != nil && !project.IsMissing(err) {
		return "", err
	}
	parent := filepath.Join(root.Dir(), string(cache))
	_ = os.Mkdir(parent, 0o777) // It is nearly always there, and the next call tells if it is not.
	scratch, err := os.MkdirTemp(parent, "godot-mcp-tests-")
	if err != nil {
		return "", fault.Denied("there is no place for the test report: %w", err).Next("Make %s writable.", cache)
	}
	return scratch, nil
}

// inProject spells a file of the scratch folder for Godot.
func inProject(scratch, name string) string {
	return project.Path(filepath.Base(filepath.Dir(scratch))).Join(filepath.Base(scratch)).Join(name).String()
}
