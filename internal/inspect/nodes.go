package inspect

import (
	"context"
	"iter"
	"path"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/scene"
	"godot-mcp/internal/workspace"
)

// A survey keeps every scene that it has opened, so each is given only this many.
const scenesPerSurvey = 32

// inSurveys does a job for each of some files, on all cores.
func inSurveys(ctx context.Context, view workspace.View, count int, do func(i int, survey *scene.Survey)) error {
	return project.InParallel(ctx, (count+scenesPerSurvey-1)/scenesPerSurvey, func(batch int, _ *[]byte) error {
		survey, err := scene.NewSurvey(ctx, view)
		for i := batch * scenesPerSurvey; err == nil && i < min(count, (batch+1)*scenesPerSurvey); i++ {
			do(i, survey)
			err = ctx.Err()
		}
		return err
	})
}

type nodeFinder struct {
	view   workspace.View
	survey *scene.Survey // for the second pass
	in     *api.ProjectSearchInput
	// scripts must all be among a node's script and its bases.
	scripts []project.Path
	class   string
}

func newNodeFinder(ctx context.Context, view workspace.View, in *api.ProjectSearchInput) (finder, error) {
	survey, err := scene.NewSurvey(ctx, view)
	if err != nil {
		return nil, err
	}
	f := &nodeFinder{view: view, survey: survey, in: in, class: in.Type.Value}
	if f.class != "" && survey.Classes.Class(f.class) == nil {
		if p, ok := view.Root.ByClassName(f.class); ok {
			f.scripts, f.class = append(f.scripts, p), ""
		}
	}
	if in.Script.Set {
		p, err := view.Root.Resolve(in.Script.Value)
		if err != nil {
			return nil, fault.At(err, "script")
		}
		if !exists(view.Root, p) {
			return nil, fault.At(view.Root.Missing(p), "script")
		}
		f.scripts = append(f.scripts, p)
	}
	if _, err := path.Match(in.Name.Value, ""); err != nil {
		return nil, fault.Invalid("name has a bracket that is unbalanced, or ends in a backslash").Next("Use * and ?, as in Enemy*.")
	}
	return f, nil
}

func (f *nodeFinder) count(ctx context.Context, paths []project.Path) ([]int, []string, error) {
	var scenes []int
	for i, p := range paths {
		if p.IsScene() {
			scenes = append(scenes, i)
		}
	}
	counts, notes := make([]int, len(paths)), make([]string, len(scenes))
	err := inSurveys(ctx, f.view, len(scenes), func(i int, survey *scene.Survey) {
		nodes, err := survey.Nodes(paths[scenes[i]])
		if err != nil {
			notes[i] = "Not searched: " + fault.From(err).Message + "."
		}
		for _, node := range nodes {
			if f.accepts(node) {
				counts[scenes[i]]++
			}
		}
	})
	// A class that is not known may be an extension's, so only finding nothing makes it a mistake.
	if classes := f.survey.Classes; err == nil && f.class != "" && classes.Class(f.class) == nil && !slices.ContainsFunc(counts, func(n int) bool { return n > 0 }) {
		err = fault.Invalid("there is no class %.100q", f.class).Next("Name an engine class or a class_name.").
			Suggest(f.class, append(classes.ClassNames(), f.view.Root.ClassNames()...))
	}
	return counts, slices.DeleteFunc(notes, func(note string) bool { return note == "" }), err
}

func (f *nodeFinder) accepts(node scene.Listed) bool {
	if f.in.Name.Set {
		if named, _ := path.Match(strings.ToLower(f.in.Name.Value), strings.ToLower(node.Name())); !named {
			return false
		}
	}
	if f.in.Group.Set && !slices.Contains(node.Groups(), f.in.Group.Value) {
		return false
	}
	if f.class != "" && node.Object().ClassName != f.class && !node.Object().Class().Is(f.class) {
		return false
	}
	return !slices.ContainsFunc(f.scripts, func(p project.Path) bool { return !hasScript(node.Object(), p) })
}

func hasScript(o *resource.Object, p project.Path) bool {
	source := o.Script()
	return source != nil && (slices.Contains(source.Chain, p) || o.ScriptPath() == p.String())
}

func (f *nodeFinder) matches(p project.Path) iter.Seq[api.SearchMatch] {
	return func(yield func(api.SearchMatch) bool) {
		nodes, _ := f.survey.Nodes(p) // It was read a moment ago.
		for _, node := range nodes {
			if !f.accepts(node) {
				continue
			}
			match := api.SearchMatch{Path: p.String(), Node: api.NewOptString(clip(node.Path(), 10*longestNote))}
			match.Line = knownLine(node.Line())
			match.Type = api.NonEmpty(clip(node.Object().ClassName, longestNote))
			match.Script = api.NonEmpty(clip(node.Object().ScriptPath(), 4*longestNote))
			if instance := node.Instance(); instance != "" {
				match.Instance.SetTo(instance.String())
			}
			if !yield(match) {
				return
			}
		}
	}
}
