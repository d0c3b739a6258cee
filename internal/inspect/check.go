package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/files"
	"godot-mcp/internal/project"
	"godot-mcp/internal/refs"
	"godot-mcp/internal/workspace"
)

const (
	fails = api.ProjectProblemSeverityError
	warns = api.ProjectProblemSeverityWarning
)

// checker gathers the problems of one call.
type checker struct {
	workspace.View
	index *refs.Index
	// scope is what the call asks about. The rest of the project is read too, as it can make a thing right.
	scope project.Path

	mu       sync.Mutex
	problems []api.ProjectProblem
	notes    []string
}

// Check reports only what it is sure of. It reads the project, and runs none of it.
func Check(ctx context.Context, view workspace.View, in *api.ProjectCheckInput) (*api.ProjectCheckResult, error) {
	page, err := newPage(in.Cursor, in.Limit)
	if err != nil {
		return nil, err
	}
	given := in.Path.Or(project.Top.String())
	asked, err := files.Select(ctx, view.Root, given, "")
	if err != nil {
		return nil, err
	}
	c := &checker{View: view, index: refs.Of(view.Root)}
	if c.scope, err = view.Root.Resolve(given); err != nil {
		return nil, err
	}
	if len(asked) > 0 && view.Root.Ignores(asked[0]) {
		return nil, fault.Invalid("Godot ignores %s, so there is nothing in it to check", c.scope).Next("Name a path that is not hidden, and has no .gdignore above it.")
	}
	c.references()
	c.identities(asked)
	scripts, err := c.scripts(ctx)
	if err != nil {
		return nil, err
	}
	c.actions(scripts)
	if err := c.scenes(ctx, scripts); err != nil {
		return nil, err
	}
	slices.Sort(c.notes)
	result := &api.ProjectCheckResult{Files: len(asked), Problems: []api.ProjectProblem{}, Notes: few(c.notes)}
	slices.SortFunc(c.problems, func(a, b api.ProjectProblem) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line.Value, b.Line.Value), cmp.Compare(a.Message, b.Message))
	})
	for _, problem := range slices.Compact(c.problems) {
		if problem.Severity == fails {
			result.Errors++
		} else {
			result.Warnings++
		}
		if page.takes(&problem) {
			result.Problems = append(result.Problems, problem)
		}
	}
	result.NextCursor = page.next()
	return result, nil
}

func (c *checker) covers(p project.Path) bool { return c.scope.Holds(p) || c.scope == p.Owner() }

func (c *checker) report(severity api.ProjectProblemSeverity, kind api.ProjectProblemKind, p project.Path, line int, format string, args ...any) {
	if !c.covers(p) {
		return
	}
	problem := api.ProjectProblem{Severity: severity, Kind: kind, Path: p.String(), Message: clip(fmt.Sprintf(format, args...), 2*longestNote)}
	problem.Line = knownLine(line)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.problems = append(c.problems, problem)
}

func (c *checker) unchecked(p project.Path, why error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.covers(p) && !project.IsMissing(why) {
		c.notes = append(c.notes, "Not checked: "+fault.From(why).Message+".")
	}
}
