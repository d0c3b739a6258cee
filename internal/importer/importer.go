// Package importer brings Godot's cache in .godot/ up to date, which a project needs before it runs.
package importer

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"godot-mcp/internal/engine"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// Report says what an import did. It is empty if none was needed.
type Report struct {
	// Reason is why the project was imported.
	Reason string
	// Written are the files outside .godot/ that Godot created or changed: .import and .uid sidecars.
	Written []string
	// Errors are the first of those that a headless import printed.
	Errors []string
	// NewUIDs has the paths of the UIDs that the caller must declare to Godot itself.
	NewUIDs map[string]string
}

const (
	mostErrors   = 20
	longestError = 300
)

// state lets one import run at a time.
type state struct{ turn chan struct{} }

func (*state) Close() error { return nil }

// Ensure imports the project if Godot's cache lacks something: through the editor if one is
// connected, since it owns the cache. An import runs the project's editor plugins and @tool scripts.
func Ensure(ctx context.Context, view workspace.View) (Report, error) {
	return ensure(ctx, view, 0)
}

// EnsureButNewUIDs is Ensure for a caller that can declare UIDs to the Godot that it starts. A new
// scene or script then costs no import.
func EnsureButNewUIDs(ctx context.Context, view workspace.View) (Report, error) {
	// They have to fit into an environment variable.
	const most = 100
	return ensure(ctx, view, most)
}

func ensure(ctx context.Context, view workspace.View, mostNewUIDs int) (Report, error) {
	s := workspace.Keep(view, func() *state { return &state{turn: make(chan struct{}, 1)} })
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return Report{}, ctx.Err()
	}
	godot, _ := view.Engine.Godot(ctx) // An editor can import without one.
	before, err := survey(ctx, view.Root)
	if err != nil {
		return Report{}, err
	}
	endured := before.endured()
	gaps := slices.DeleteFunc(before.gaps(), func(g gap) bool { return endured[g.line(godot.Version)] })
	if len(gaps) <= mostNewUIDs && !slices.ContainsFunc(gaps, func(g gap) bool { return g.newUID == "" }) {
		report := Report{NewUIDs: map[string]string{}}
		for _, g := range gaps {
			report.NewUIDs[g.newUID] = g.file.String()
		}
		return report, nil
	}
	report := Report{Reason: gaps[0].reason}
	if !before.hasCache {
		report.Reason = "it had not been imported yet"
	}
	progress.Reportf(ctx, "importing the project, because %s", report.Reason)
	if report.Errors, err = run(ctx, view); err != nil {
		return report, err
	}
	after, err := survey(ctx, view.Root.ForCall())
	if err != nil {
		return report, err
	}
	after.endure(before, godot.Version)
	for _, p := range after.order {
		if !sameStamp(before.files[p], after.files[p]) {
			report.Written = append(report.Written, p.String())
		}
	}
	return report, nil
}

func sameStamp(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}

func run(ctx context.Context, view workspace.View) (complaints []string, err error) {
	if done, err := view.Editor.Import(ctx); done || err != nil {
		return nil, err
	}
	var output bytes.Buffer
	exit, err := view.Engine.Run(ctx, engine.Launch{Dir: view.Root.Dir(), Args: []string{"--import"}, Output: &output})
	if err != nil {
		return nil, err
	}
	parser := enginelog.Parser{Emit: func(m *enginelog.Message) {
		complaint := enginelog.Clip(m.Text, longestError)
		if strings.HasPrefix(m.File, "res://") {
			complaint += fmt.Sprintf(" (%s:%d)", m.File, m.Line)
		}
		if m.Level == enginelog.Error && len(complaints) < mostErrors && !slices.Contains(complaints, complaint) {
			complaints = append(complaints, complaint)
		}
	}}
	for line := range strings.Lines(strings.ToValidUTF8(output.String(), "")) {
		parser.Take(strings.TrimRight(line, "\r\n"))
	}
	parser.Flush()
	if exit.Code != 0 {
		return nil, fault.Unavailable("engine: importing the project ended with %s. %s", exit.Status, strings.Join(complaints, " ")).
			Next("Open %s in the editor, or run godot --headless --import, to see why.", project.Settings)
	}
	return complaints, nil
}
