// Package overview describes a whole project in one short answer.
package overview

import (
	"context"
	"fmt"
	"sync"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/install"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/workspace"
)

const (
	// These two bound the answer, whatever the project holds.
	mostListed  = 30
	longestName = 120
	// The search goes on after this, so a later call has its outcome.
	godotPatience = 3 * time.Second
)

// Get fails only if project.godot cannot be read.
func Get(ctx context.Context, view workspace.View, _ *api.ProjectInfoGetInput) (*api.ProjectInfoGetResult, error) {
	declared, err := config.OpenSettings(view.Root)
	if err != nil {
		return nil, err
	}
	result := &api.ProjectInfoGetResult{Root: view.Root.Dir()}
	var godotNotes []string
	var background sync.WaitGroup
	background.Go(func() { result.Godot, godotNotes = findGodot(ctx, view) })
	result.ClassNames, result.OmittedClassNames = cutNames(view.Root.ClassNames())
	countFiles(view.Root, result)
	describe(view.Root, declared, result)
	background.Wait()
	result.Notes = append(result.Notes, godotNotes...)
	if blind := install.Blindness(view.Root); blind != "" {
		result.Notes = append(result.Notes, blind)
	}
	return result, nil
}

func findGodot(ctx context.Context, view workspace.View) (found api.OptFoundGodot, notes []string) {
	ctx, cancel := context.WithTimeout(ctx, godotPatience)
	defer cancel()
	godot, err := view.Engine.Godot(ctx)
	switch {
	case err != nil && ctx.Err() != nil:
		return found, []string{"Godot has not told its version yet. Ask again later."}
	case err != nil:
		why := fault.From(err)
		return found, []string{fmt.Sprintf("There is no Godot to use (%.1000s). Files and most scene edits work without one. %s", why.Message, why.Advice)}
	}
	if major, minor, ok := view.Root.GodotVersion(); ok && (major != godot.Major || minor != godot.Minor) {
		notes = []string{fmt.Sprintf("The project was saved with Godot %d.%d, but the Godot found is %d.%d.", major, minor, godot.Major, godot.Minor)}
	}
	return api.NewOptFoundGodot(api.FoundGodot{Path: godot.Path, Version: godot.Version}), notes
}

// cut returns the start of a long list, and how much is left out.
func cut[T any](list []T) (kept []T, omitted api.OptInt) {
	if len(list) <= mostListed {
		return list, omitted
	}
	return list[:mostListed], api.NewOptInt(len(list) - mostListed)
}

func cutNames(names []string) ([]string, api.OptInt) {
	names, omitted := cut(names)
	for i, name := range names {
		names[i] = short(name)
	}
	return names, omitted
}

func short(name string) string {
	room := longestName
	for at, c := range name {
		if room -= paging.Chars(string(c)); room < 0 {
			return name[:at] + "..."
		}
	}
	return name
}
