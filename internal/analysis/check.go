// Package analysis tells what is in a project's scripts and shaders, and what is wrong with them.
// It runs none of them.
package analysis

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/workspace"
)

// Check asks Godot for the errors and warnings of scripts and shaders.
func Check(ctx context.Context, view workspace.View, in *api.ScriptCheckInput) (*api.ScriptCheckResult, error) {
	paths, err := chosen(view.Root, in)
	if err != nil {
		return nil, err
	}
	if _, err := view.Engine.Godot(ctx); err != nil {
		return nil, err
	}
	found, err := checkScripts(ctx, view, paths)
	if err != nil {
		return nil, err
	}
	inShaders, err := checkShaders(ctx, view, paths)
	if err != nil {
		return nil, err
	}
	found = append(found, inShaders...)
	slices.SortStableFunc(found, func(a, b api.ScriptDiagnostic) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	found = slices.Compact(found)
	page, err := paging.New(project.Sum(fmt.Append(nil, found)), in.Cursor)
	if err != nil {
		return nil, err
	}
	result := &api.ScriptCheckResult{Checked: len(paths)}
	for _, d := range found {
		if d.Severity == api.ScriptDiagnosticSeverityError {
			result.Errors++
		} else {
			result.Warnings++
		}
		if page.Wants() && page.Fits(&d) {
			result.Diagnostics = append(result.Diagnostics, d)
		}
	}
	if result.Errors > 0 && slices.ContainsFunc(view.Root.Snapshot().Paths(), isForeignCode) {
		result.Notes = []string{"the classes of C# and of GDExtensions are not loaded, so an error that names one may be false"}
	}
	result.NextCursor = page.Next()
	return result, nil
}

func isForeignCode(p project.Path) bool { return p.Ext() == ".cs" || p.Ext() == ".gdextension" }

func isCheckable(p project.Path) bool {
	return p.Ext() == scriptExt || p.Ext() == shaderExt || p.Ext() == includeExt
}

// chosen lists the files that the call names, and those in the folders that it names.
func chosen(root *project.Root, in *api.ScriptCheckInput) ([]project.Path, error) {
	names := in.Paths
	if in.Path.Set {
		names = append(names, in.Path.Value)
	} else if len(names) == 0 {
		names = []string{project.Top.String()}
	}
	var paths []project.Path
	for _, name := range names {
		p, err := root.Resolve(name)
		if err != nil {
			return nil, err
		}
		switch info, err := root.Stat(p); {
		case err != nil:
			return nil, root.Missing(p)
		case info.IsDir():
			for _, file := range root.Snapshot().Paths() {
				if isCheckable(file) && p.Holds(file) {
					paths = append(paths, file)
				}
			}
		case isCheckable(p):
			paths = append(paths, p)
		default:
			return nil, fault.Invalid("%s is not a script or a shader", p).Next("Name a .gd, .gdshader or .gdshaderinc file, or a folder.")
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func checkScripts(ctx context.Context, view workspace.View, paths []project.Path) (found []api.ScriptDiagnostic, err error) {
	scripts, all := map[project.Path]*source{}, sources.Of(view.Root)
	for _, p := range paths {
		if p.Ext() != scriptExt {
			continue
		}
		s := all[p]
		if s == nil || s.text == "" {
			file, err := view.Root.Read(p)
			if err != nil {
				return nil, err
			}
			s = newSource(string(file.Data))
		}
		switch {
		case len(s.text) > engine.LongestScript:
			return nil, fault.Unsupported("%s is past the limit of %d MiB for a script that Godot checks", p, engine.LongestScript>>20).
				Next("Check the other files, and get its syntax errors from %s.", contract.ToolScriptOutlineGet)
		case s.invalid:
			found = append(found, s.syntaxErrors(p)...)
		default:
			scripts[p] = s
		}
	}
	if len(scripts) == 0 {
		return found, nil
	}
	library, err := resource.NewLibrary(ctx, view)
	if err != nil {
		return nil, err
	}
	m := workspace.Keep(view, func() *mirror { return new(mirror) })
	reflection, texts := m.reflect(library, scripts)
	var asked []engine.Script
	for _, p := range slices.Sorted(maps.Keys(texts)) {
		asked = append(asked, engine.Script{Path: string(p), Text: texts[p]})
	}
	answers, err := view.Engine.Diagnose(ctx, reflection, asked)
	for i, answer := range answers {
		p := project.Path(asked[i].Path)
		found = append(found, m.explain(p, scripts[p], answer)...)
	}
	return found, err
}

var (
	warningName   = regexp.MustCompile(`^\(([A-Z_]+)\): `)
	missedPreload = regexp.MustCompile(`^Preload file "(.*)" does not exist`)
)

func (m *mirror) explain(p project.Path, s *source, answer []engine.Diagnostic) (found []api.ScriptDiagnostic) {
	// Where Godot agrees that the syntax is wrong, the parser here adds columns and hints.
	if s.syntax != nil && slices.ContainsFunc(answer, func(d engine.Diagnostic) bool { return !d.Warning && d.Line == s.syntax[0].Line }) {
		return s.syntaxErrors(p)
	}
	lines := strings.Split(s.text, "\n")
	for _, d := range answer {
		d.Message = m.realPaths(d.Message)
		name := warningName.FindStringSubmatch(d.Message)
		if name != nil {
			d.Message = d.Message[len(name[0]):]
		}
		shown := describe(p, lines, d, 0)
		if name != nil {
			shown.Code.SetTo(strings.ToLower(name[1]))
		}
		if missed := missedPreload.FindStringSubmatch(d.Message); missed != nil && !s.names(missed[1]) {
			shown.Hint.SetTo("The check follows only a path that is made of literals and this script's constants, so this may be false.")
		}
		found = append(found, shown)
	}
	return found
}

func (s *source) names(path string) bool {
	return slices.ContainsFunc(s.paths, func(use pathUse) bool { return project.Path(use.written).Base() == project.Path(path).Base() })
}

func (s *source) syntaxErrors(p project.Path) (found []api.ScriptDiagnostic) {
	lines := strings.Split(s.text, "\n")
	for _, d := range s.syntax {
		shown := describe(p, lines, engine.Diagnostic{Line: d.Line, Message: d.Message}, d.Column)
		shown.Hint = api.NonEmpty(d.Hint)
		found = append(found, shown)
	}
	return found
}

func describe(p project.Path, lines []string, d engine.Diagnostic, column int) api.ScriptDiagnostic {
	const longestMessage = 1000
	line := min(max(d.Line, 1), len(lines))
	shown := api.ScriptDiagnostic{
		Path: p.String(), Line: line, Column: api.OptInt{Value: column, Set: column > 0}, Severity: api.ScriptDiagnosticSeverityError,
		Message: fmt.Sprintf("%.*s", longestMessage, d.Message), Source: gdscript.Excerpt(strings.TrimSuffix(lines[line-1], "\r"), column),
	}
	if d.Warning {
		shown.Severity = api.ScriptDiagnosticSeverityWarning
	}
	return shown
}
