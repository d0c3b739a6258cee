package analysis

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/project"
	"godot-mcp/internal/script"
)

const scriptExt = ".gd"

// source is what the mirror needs to know of one script.
type source struct {
	// text has no BOM, and is valid UTF-8 unless invalid is set.
	text    string
	invalid bool
	syntax  []gdscript.Diagnostic
	// globals stands for what Godot learns of the script only when it starts.
	globals string
	// paths are where it names a file that Godot loads in order to check it.
	paths []pathUse
	// toolButtons are errors in a script that is no longer a tool.
	toolButtons []gdscript.Span
}

type pathUse struct {
	gdscript.Span
	written string
}

var sources = &project.Derivation[*source, map[project.Path]*source]{
	Wants: func(p project.Path) bool { return p.Ext() == scriptExt },
	Read: func(r *project.Root, p project.Path, buffer *[]byte) *source {
		data, _ := r.ReadInto(p, buffer)
		return newSource(string(data))
	},
	Combine: func(_ map[project.Path]*source, _ *project.Snapshot, files iter.Seq2[project.Path, *source]) map[project.Path]*source {
		return maps.Collect(files)
	},
}

func newSource(text string) *source {
	file := gdscript.Parse(strings.TrimPrefix(text, "\uFEFF"))
	s := &source{text: file.Source, invalid: !utf8.ValidString(text), syntax: file.Diagnostics}
	if class := file.Class; class.Name != nil {
		s.globals = fmt.Sprintln(class.Name.Name, script.Base(file, class), class.Annotation("@abstract") != nil)
	}
	gdscript.Walk(file.Class, func(node gdscript.Node) bool {
		switch node := node.(type) {
		case *gdscript.Class:
			if node != file.Class {
				s.globals += node.Name.Name + " "
			}
		case *gdscript.Extends:
			if node.Path != nil {
				s.paths = append(s.paths, pathUse{node.Path.Span, node.Path.Value})
			}
		case *gdscript.Preload:
			if written, ok := constantText(file.Class, node.Path, 0); ok {
				s.paths = append(s.paths, pathUse{node.Path.Bounds(), written})
			}
		case *gdscript.Annotation:
			if node.Name == "@export_tool_button" {
				s.toolButtons = append(s.toolButtons, node.Span)
			}
		}
		return true
	})
	return s
}

// constantText works out a string that is made of literals and the script's own constants.
func constantText(class *gdscript.Class, expr gdscript.Expr, depth int) (string, bool) {
	const deepest = 12
	if depth > deepest {
		return "", false
	}
	switch expr := gdscript.Unparen(expr).(type) {
	case *gdscript.String:
		return expr.Value, expr.Kind == gdscript.PlainString
	case *gdscript.Binary:
		left, isLeft := constantText(class, expr.Left, depth+1)
		right, isRight := constantText(class, expr.Right, depth+1)
		return left + right, isLeft && isRight && expr.Operator == "+"
	case *gdscript.Ident:
		for _, member := range class.Members {
			if constant, ok := member.(*gdscript.Constant); ok && constant.Name.Name == expr.Name && constant.Value != nil {
				return constantText(class, constant.Value, depth+1)
			}
		}
	}
	return "", false
}

type edit struct {
	gdscript.Span
	text string
}

// edited keeps each line where it is, so that Godot's line numbers hold for the real file.
func edited(text string, edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.Start >= done {
			out.WriteString(text[done:e.Start] + e.text + strings.Repeat("\n", strings.Count(text[e.Start:e.End], "\n")))
			done = e.End
		}
	}
	return out.String() + text[done:]
}

var toolMark = regexp.MustCompile(`@tool\b([ \t]*\([ \t]*\))?[ \t]*`)

// disarmed makes a script an ordinary one. Even in recovery mode, Godot runs the static
// initializer of a tool script that it compiles. This does not rely on the script's being understood.
func disarmed(text string) string {
	for strings.Contains(text, "@tool") && toolMark.MatchString(text) {
		text = toolMark.ReplaceAllString(text, "")
	}
	return text
}
