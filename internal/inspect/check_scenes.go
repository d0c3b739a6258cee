package inspect

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/scene"
	"godot-mcp/internal/script"
)

// fate is how one node path of a script fares in all the scenes that have the script.
type fate struct {
	// works has the scenes in which it may lead somewhere, and the scenes that those build on.
	works  map[project.Path]bool
	broken map[project.Path]scene.ScriptPath
}

type fates struct {
	mu    sync.Mutex
	byUse map[script.NodeUse]*fate
	// optional has the paths that a script tests for, and roots the names that an instance gets.
	optional map[script.NodeUse]bool
	roots    map[string]bool
}

func (c *checker) scenes(ctx context.Context, scripts map[project.Path]*scriptFacts) error {
	paths := slices.DeleteFunc(slices.Clone(c.Root.Snapshot().Paths()), func(p project.Path) bool {
		return !p.IsScene() && (p.Ext() != ".tres" || !c.covers(p))
	})
	all := &fates{byUse: map[script.NodeUse]*fate{}, optional: map[script.NodeUse]bool{}, roots: map[string]bool{}}
	err := inSurveys(ctx, c.View, len(paths), func(i int, survey *scene.Survey) {
		switch err := c.scene(survey, paths[i], all); {
		case fault.Is(err, contract.CodeInvalidInput):
			c.report(fails, api.ProjectProblemKindSyntaxError, paths[i], 0, "%s", fault.From(err).Message)
		case err != nil:
			c.unchecked(paths[i], err)
		}
	})
	if err == nil {
		c.judge(all, scripts)
	}
	return err
}

func (c *checker) scene(survey *scene.Survey, p project.Path, all *fates) error {
	file, err := survey.Open(p)
	if err == nil && file.Doc.HasBOM() {
		c.report(fails, api.ProjectProblemKindSyntaxError, p, 1, "%s", resource.BOMNote(p))
	}
	if err != nil || !p.IsScene() {
		return err
	}
	flaws, paths, err := survey.Check(p)
	if err != nil {
		return err
	}
	for _, flaw := range flaws {
		severity := warns
		if flaw.Fails {
			severity = fails
		}
		c.report(severity, flaw.Kind, p, flaw.Line, "%s", flaw.Message)
	}
	nodes, err := survey.Nodes(p)
	all.add(nodes[0].Name(), paths)
	return err
}

func (all *fates) add(root string, paths []scene.ScriptPath) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.roots[strings.Clone(root)] = true
	for _, path := range paths {
		if path.Optional {
			all.optional[script.NodeUse{Path: path.Path, NodePath: strings.Clone(path.NodePath)}] = true
			continue
		}
		f := all.byUse[path.NodeUse]
		if f == nil {
			f = &fate{works: map[project.Path]bool{}, broken: map[project.Path]scene.ScriptPath{}}
			key := path.NodeUse
			key.NodePath = strings.Clone(key.NodePath)
			all.byUse[key] = f
		}
		if _, known := f.broken[path.Scenes[0]]; path.Missing != "" && !known {
			f.broken[path.Scenes[0]] = path
		} else if path.Missing == "" {
			for _, p := range path.Scenes {
				f.works[p] = true
			}
		}
	}
}

// judge allows for what a script can do when it runs. A path that @onready follows must work in each
// scene. Any other may be meant for just one of them, or for a node that is added later.
func (c *checker) judge(all *fates, scripts map[project.Path]*scriptFacts) {
	named := givenBy(scripts, func(facts *scriptFacts) bool { return facts.makesNodes })
	spawns := slices.ContainsFunc(slices.Collect(maps.Values(scripts)), func(facts *scriptFacts) bool { return facts.makesNodes })
	for use, f := range all.byUse {
		facts := scripts[use.Path]
		if facts == nil || all.optional[script.NodeUse{Path: use.Path, NodePath: use.NodePath}] {
			continue
		}
		onReady := slices.Contains(facts.onReady, use.Line)
		for p, path := range f.broken {
			name := strings.TrimPrefix(path.Missing, "%")
			severity, excused := fails, slices.Contains(facts.given, name)
			if !onReady {
				severity, excused = warns, len(f.works) > 0 || named[name] || spawns && all.roots[name]
			}
			if excused || f.works[p] || slices.ContainsFunc(path.Scenes[1:], f.failsIn) {
				continue
			}
			const kind = api.ProjectProblemKindUnresolvedNodePath
			if c.covers(use.Path) {
				c.report(severity, kind, use.Path, use.Line, "%q leads nowhere from %q in %s: there is no %s", use.NodePath, path.Node, p, path.Missing)
			} else {
				c.report(severity, kind, p, 0, "%s:%d needs %q from %q, and there is no %s", use.Path, use.Line, use.NodePath, path.Node, path.Missing)
			}
		}
	}
}

// failsIn reports whether the path is reported for a scene, which spares the scenes that build on it.
func (f *fate) failsIn(p project.Path) bool {
	_, broken := f.broken[p]
	return broken && !f.works[p]
}
