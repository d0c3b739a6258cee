package testrun

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/script"
	"godot-mcp/internal/workspace"
)

const addonsFolder = project.Path("addons")

// suiteName matches the names that the frameworks give to suites.
var suiteName = regexp.MustCompile(`^test_|(_test|Test)\.gd$`)

// selection is what a call wants run.
type selection struct {
	given []project.Path
	// name is a part of the names of the tests to run, or "".
	name   string
	suites []*script.Interface
	// all has the path of every suite below the paths given, whatever its tests are called.
	all map[string]bool
}

// choose picks the framework that has suites among the paths, where both are installed.
func choose(ctx context.Context, view workspace.View, in *api.TestRunInput) (*framework, selection, error) {
	installed := slices.DeleteFunc(slices.Clone(frameworks), func(f *framework) bool {
		_, err := view.Root.Stat(f.runner)
		return err != nil || in.Framework.Or(f.name) != f.name
	})
	if len(installed) == 0 {
		return nil, selection{}, fault.NotFound("the project does not have %s", in.Framework.Or("GUT or gdUnit4")).
			Next("Install GUT as %s or gdUnit4 as %s, in a version for this Godot.", gut.runner.Dir(), gdUnit.runner.Dir().Dir())
	}
	given, err := resolveAll(view.Root, in.Paths)
	if err != nil {
		return nil, selection{}, err
	}
	classes, err := view.Engine.Classes(ctx)
	if err != nil {
		return nil, selection{}, err
	}
	scripts := script.NewReader(view.Root, classes)
	chosen, selected := installed[0], selection{given: given, name: in.Test.Value}
	for _, f := range installed {
		switch s := f.selectSuites(view.Root, scripts, given, in.Test.Value); {
		case len(s.suites) == 0:
		case len(selected.suites) > 0:
			return nil, s, fault.Invalid("the project has tests for both GUT and gdUnit4").Next("Give framework.")
		default:
			chosen, selected = f, s
		}
	}
	return chosen, selected, nil
}

func resolveAll(root *project.Root, paths []string) ([]project.Path, error) {
	resolved := make([]project.Path, len(paths))
	for i, given := range paths {
		p, err := root.Resolve(given)
		if err == nil {
			if _, err = root.Stat(p); err != nil {
				err = root.Missing(p)
			}
		}
		if err != nil {
			return nil, fault.At(err, "paths[%d]", i)
		}
		resolved[i] = p
	}
	return resolved, nil
}

// selectSuites leaves out the add-ons' own tests, unless a path leads into them.
func (f *framework) selectSuites(root *project.Root, scripts *script.Reader, given []project.Path, name string) selection {
	s := selection{given: given, name: name, all: map[string]bool{}}
	for _, p := range root.Snapshot().Paths() {
		if p.Ext() != ".gd" || p == f.base {
			continue
		}
		wanted := len(given) == 0 && !addonsFolder.Holds(p) ||
			slices.ContainsFunc(given, func(top project.Path) bool {
				return top.Holds(p) && addonsFolder.Holds(p) == addonsFolder.Holds(top)
			})
		if !wanted {
			continue
		}
		suite := scripts.Interface(p)
		// One that is too broken to tell must be run, so that it fails.
		isBroken := suite.Native == "" && suiteName.MatchString(p.Base())
		if !slices.Contains(suite.Chain, f.base) && !isBroken {
			continue
		}
		s.all[p.String()] = true
		if slices.ContainsFunc(suite.Chain, func(file project.Path) bool { return !f.base.Dir().Holds(file) && mentions(root, file, name) }) || isBroken {
			s.suites = append(s.suites, suite)
		}
	}
	return s
}

// mentions goes by the text, since a test may be in an inner class or past a syntax error.
func mentions(root *project.Root, p project.Path, name string) bool {
	if name == "" {
		return true
	}
	file, err := root.Read(p)
	return err != nil || strings.Contains(string(file.Data), name)
}
