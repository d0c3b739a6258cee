package resource

import (
	"regexp"
	"slices"
	"strings"

	"godot-mcp/internal/project"
)

var shaderInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]+"([^"\n]+)"`)

// shaderCode returns a shader with its includes written out, since the helper cannot see the project.
func (l *Library) shaderCode(p project.Path, including []project.Path) (string, bool) {
	const deepest = 25 // As in Godot.
	source, err := l.Root.Read(p)
	if err != nil || slices.Contains(including, p) || len(including) > deepest {
		return "", false
	}
	whole := true
	code := shaderInclude.ReplaceAllStringFunc(strings.TrimPrefix(string(source.Data), "\uFEFF"), func(line string) string {
		included, ok := l.shaderCode(l.locate(p, shaderInclude.FindStringSubmatch(line)[1]), append(including, p))
		whole = whole && ok
		return included
	})
	return code, whole
}
