package settings

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/options"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const (
	mostEvents   = 100
	overrideFile = project.Path("override.cfg")
)

// Get lists what the file sets, or with a search every setting that matches.
func Get(ctx context.Context, view workspace.View, in *api.ProjectSettingsGetInput) (*api.ProjectSettingsGetResult, error) {
	e, err := open(ctx, view)
	if err != nil {
		return nil, err
	}
	result := &api.ProjectSettingsGetResult{Path: e.Source.Path.String(), SHA256: e.Source.SHA256()}
	page, err := paging.New(result.SHA256, in.Cursor)
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(e.Names(""), func(name string) bool { return name == versionKey })
	searching := strings.TrimSpace(in.Search.Value) != ""
	if searching {
		if names = e.search(names, in.Search.Value); len(names) == 0 {
			none := fault.NotFound("No setting has all of these words in its name").Next("Try fewer.").Suggest(in.Search.Value, e.knownNames())
			result.Notes = append(result.Notes, none.Message+". "+none.Advice)
		}
	} else if scene := e.Text(mainSceneSetting); scene != "" {
		result.MainScene.SetTo(e.located(scene))
	}
	for _, name := range names {
		if page.Wants() {
			e.describe(result, page, name, searching)
		}
	}
	result.NextCursor = page.Next()
	if _, err := view.Root.Stat(overrideFile); err == nil {
		result.Notes = append(result.Notes, fmt.Sprintf("What %s sets wins over these values when the game runs.", overrideFile))
	}
	return result, nil
}

func (e *editor) search(set []string, search string) []string {
	words := strings.Fields(strings.ToLower(search))
	unset := slices.DeleteFunc(e.Catalog.Settings().Names(), e.Has)
	return slices.DeleteFunc(append(set, unset...), func(name string) bool {
		name = strings.ToLower(name)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
	})
}

// located gives the path for a UID, if a file has it.
func (e *editor) located(reference string) string {
	if p, err := e.Root.Resolve(reference); err == nil {
		return p.String()
	}
	return fmt.Sprintf("%.200s", reference)
}

func (e *editor) describe(result *api.ProjectSettingsGetResult, page *paging.Page, name string, explain bool) {
	if key, ok := strings.CutPrefix(name, autoloadPrefix); ok {
		reference, global := strings.CutPrefix(e.Text(name), globalMark)
		if item := (api.AutoloadSetting{Name: key, Path: e.located(reference), Global: global}); page.Fits(&item) {
			result.Autoloads = append(result.Autoloads, item)
		}
		return
	}
	if key, ok := strings.CutPrefix(name, actionPrefix); ok {
		a, _ := e.action(key)
		item := api.InputActionSetting{Name: key, Deadzone: a.deadzone, Events: eventNames(a.events), IsDefault: api.OptBool{Value: true, Set: !e.Has(name)}}
		if more := len(item.Events) - mostEvents; more > 0 {
			item.Events = append(item.Events[:mostEvents], fmt.Sprintf("and %d more", more))
		}
		if page.Fits(&item) {
			result.InputActions = append(result.InputActions, item)
		}
		return
	}
	var option *options.Option
	if explain {
		option = e.Catalog.Declaring(name)
	}
	if item := options.Describe(name, e.Value(name), option); page.Fits(&item) {
		result.Settings = append(result.Settings, item)
	}
}
