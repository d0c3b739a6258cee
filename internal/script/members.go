package script

import (
	"cmp"
	"slices"
	"strings"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/gdscript"
)

// Member is one declaration of a script. The name of an inner class's member is Inner.name.
type Member struct {
	classdb.Member
	Line, EndLine int
}

const longestSignature = 300

// Members lists what a script declares, in the order of the file.
func Members(file *gdscript.File) []Member { return membersOf(file, file.Class, "", nil) }

// Base gives what a class extends, as it is written.
func Base(file *gdscript.File, class *gdscript.Class) string {
	if class.Extends == nil {
		return "RefCounted"
	}
	return strings.TrimSpace(strings.TrimPrefix(oneLine(file, class.Extends.Span), "extends "))
}

func membersOf(file *gdscript.File, class *gdscript.Class, prefix string, members []Member) []Member {
	for _, node := range class.Members {
		declared, ok := node.(gdscript.Declared)
		if !ok {
			continue
		}
		declaration, span := declared.Declares(), node.Bounds()
		if declaration.Annotations != nil {
			span.Start = min(span.Start, declaration.Annotations[0].Start)
		}
		m := Member{Line: file.Line(span.Start), EndLine: file.Line(span.End - 1)}
		if declaration.Name != nil {
			m.Name = prefix + declaration.Name.Name
		}
		m.Kind, span.End = kindAndHead(node)
		m.Signature, m.Description = strings.TrimRight(oneLine(file, span), ": "), classdb.Markdown(declaration.Doc)
		members = append(members, m)
		if inner, ok := node.(*gdscript.Class); ok {
			members = membersOf(file, inner, m.Name+".", members)
		}
	}
	return members
}

// kindAndHead also gives where the declaration ends and its body begins.
func kindAndHead(node gdscript.Node) (kind string, end int) {
	end = node.Bounds().End
	switch node := node.(type) {
	case *gdscript.Signal:
		return classdb.KindSignal, end
	case *gdscript.Enum:
		return classdb.KindEnum, end
	case *gdscript.Constant:
		return classdb.KindConstant, end
	case *gdscript.Variable:
		end = node.Name.End
		if node.Value != nil {
			end = node.Value.Bounds().End
		} else if node.Type != nil {
			end = node.Type.End
		}
		return classdb.KindProperty, end
	case *gdscript.Function:
		if node.Body != nil && node.Body.Statements != nil {
			end = node.Body.Statements[0].Bounds().Start
			if local, ok := node.Body.Statements[0].(gdscript.Declared); ok && local.Declares().Annotations != nil {
				end = min(end, local.Declares().Annotations[0].Start)
			}
		}
		return classdb.KindMethod, end
	case *gdscript.Class:
		if end = node.Name.End; node.Extends != nil {
			end = node.Extends.End
		}
	}
	return classdb.KindClass, end
}

// oneLine gives source without its comments and line breaks, and cuts it short.
func oneLine(file *gdscript.File, span gdscript.Span) string {
	var pieces []string
	length := 0
	for at := span.Start; at < span.End && length <= longestSignature; {
		line, _, _ := strings.Cut(file.Source[at:span.End], "\n")
		code := line
		next, _ := slices.BinarySearchFunc(file.Comments, at, func(comment gdscript.Span, at int) int { return cmp.Compare(comment.Start, at) })
		if next < len(file.Comments) && file.Comments[next].Start < at+len(line) {
			code = file.Source[at:file.Comments[next].Start]
		}
		if code = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(code), `\`)); code != "" {
			pieces, length = append(pieces, code), length+len(code)
		}
		at += len(line) + 1
	}
	text := strings.Join(pieces, " ")
	if len(pieces) > 1 {
		text = strings.NewReplacer("( ", "(", ", )", ")", " )", ")").Replace(text)
	}
	if len(text) > longestSignature {
		text = strings.ToValidUTF8(text[:longestSignature], "") + "…"
	}
	return text
}
