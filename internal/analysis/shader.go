package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/project"
	"godot-mcp/internal/refs"
	"godot-mcp/internal/workspace"
)

const (
	shaderExt  = ".gdshader"
	includeExt = ".gdshaderinc"
)

// shader is a shader's code with all that it includes.
type shader struct {
	files map[string]string
	// missing are the includes that lead nowhere.
	missing []refs.Reference
}

// checkShaders compiles each shader. An include means nothing alone, so those that use it stand for it.
func checkShaders(ctx context.Context, view workspace.View, paths []project.Path) (found []api.ScriptDiagnostic, err error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(p project.Path) bool { return p.Ext() == scriptExt })
	for i := 0; i < len(paths); i++ {
		p := paths[i]
		if p.Ext() == includeExt {
			for _, user := range refs.Of(view.Root).Users(p) {
				if user.Ext() != scriptExt && isCheckable(user) && !slices.Contains(paths, user) {
					paths = append(paths, user)
				}
			}
			continue
		}
		s := &shader{files: map[string]string{}}
		if err := s.read(view.Root, p); err != nil {
			return nil, err
		}
		problem, err := view.Engine.CompileShader(ctx, p.String(), s.files)
		if err != nil {
			return nil, err
		} else if problem != nil {
			found = append(found, s.explain(p, *problem))
		}
	}
	return found, nil
}

func (s *shader) read(root *project.Root, p project.Path) error {
	file, err := root.Read(p)
	if err != nil {
		return err
	}
	code := strings.ToValidUTF8(strings.TrimPrefix(string(file.Data), "\uFEFF"), "\uFFFD")
	if s.files[p.String()] = code; !strings.Contains(code, "include") {
		return nil
	}
	for _, r := range refs.Of(root).Uses(p) {
		if _, done := s.files[r.To.String()]; r.Kind != refs.Include || done && r.UID == "" {
			continue
		} else if r.To.Ext() != includeExt || !done && s.read(root, r.To) != nil {
			s.missing = append(s.missing, r)
		} else if r.UID != "" {
			s.files[p.String()] = strings.ReplaceAll(s.files[p.String()], r.Written, r.To.String())
		}
	}
	return nil
}

// explain also covers the preprocessor. When that fails Godot says nothing, and hands the compiler
// the text as it was.
func (s *shader) explain(p project.Path, d engine.Diagnostic) api.ScriptDiagnostic {
	if _, included := s.files[d.Path]; included {
		p = project.Path(strings.TrimPrefix(d.Path, "res://"))
	}
	unprocessed := strings.Contains(d.Message, "'#'") || strings.Contains(d.Message, "shader_type")
	if unprocessed && s.missing != nil {
		r := s.missing[0]
		p, d = r.From, engine.Diagnostic{Line: r.Line, Message: fmt.Sprintf("There is no shader include %q.", r.Written)}
	} else if strings.Contains(d.Message, "'#'") {
		d.Message = "A preprocessor directive is wrong: this one, a later one or one in an include. Godot does not say which."
	}
	return describe(p, strings.Split(s.files[p.String()], "\n"), d, 0)
}
