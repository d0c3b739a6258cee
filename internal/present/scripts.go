package present

import (
	"fmt"
	"strings"

	"godot-mcp/gen/api"
)

func (Text) ScriptCheckResult(r *api.ScriptCheckResult) string {
	var out lines
	out.addf("Files checked: %d. Errors: %d. Warnings: %d.", r.Checked, r.Errors, r.Warnings)
	for _, d := range r.Diagnostics {
		place, kind := fmt.Sprint(d.Path, ":", d.Line), string(d.Severity)
		if d.Column.Set {
			place += fmt.Sprint(":", d.Column.Value)
		}
		if d.Code.Set {
			kind += " (" + d.Code.Value + ")"
		}
		out.addf("%s: %s: %s\n  %d|%s", place, kind, strings.TrimSpace(d.Message+" "+d.Hint.Value), d.Line, d.Source)
	}
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}

func (Text) ScriptOutlineGetResult(r *api.ScriptOutlineGetResult) string {
	var out lines
	out.addf("%s sha256 %s", r.Path, r.SHA256)
	head := "extends " + r.Extends
	if r.ClassName.Set {
		head = "class_name " + r.ClassName.Value + " " + head
	}
	if r.Tool.Value {
		head = "@tool " + head
	}
	out.addf("%s%s", head, docComment(r.Doc))
	for _, m := range r.Members {
		span := fmt.Sprint(m.Line)
		if m.EndLine > m.Line {
			span += fmt.Sprint("-", m.EndLine)
		}
		out.addf("%s: %s%s%s", span, strings.Repeat("  ", min(strings.Count(m.Name, "."), 8)), m.Signature, docComment(m.Doc))
	}
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}

func (Text) DocsGetResult(r *api.DocsGetResult) string {
	var out lines
	if r.Class.Set {
		out.addf("%s", strings.Join(append([]string{r.Class.Value}, r.Inherits...), " < "))
	}
	if r.Path.Set {
		out.addf("From %s", r.Path.Value)
	} else if r.Version.Set {
		out.addf("From Godot %s", r.Version.Value)
	}
	if r.Description.Set {
		out.addf("%s\n", r.Description.Value)
	}
	if len(r.Entries) == 0 {
		out.addf("No entries.")
	}
	for _, entry := range r.Entries {
		owner := ""
		if entry.Class != r.Class.Value && entry.Class != entry.Name {
			owner = entry.Class + ": "
		}
		if strings.Contains(entry.Description.Value, "\n") {
			out.addf("%s%s\n%s", owner, entry.Signature, entry.Description.Value)
		} else {
			out.addf("%s%s%s", owner, entry.Signature, docComment(entry.Description))
		}
	}
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}

func docComment(doc api.OptString) string {
	if !doc.Set {
		return ""
	}
	return "  ## " + doc.Value
}
