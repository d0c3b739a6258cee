package present

import (
	"fmt"
	"strings"

	"godot-mcp/gen/api"
)

func (Text) ProjectReferencesGetResult(r *api.ProjectReferencesGetResult) string {
	var out lines
	if r.Missing.Value {
		out.addf("%s does not exist.", r.Path)
	} else {
		out.addf("%s", strings.TrimSpace(r.Path+" "+r.UID.Value))
	}
	out.references("Used by", r.TotalUsedBy, r.UsedBy, r.Path)
	out.references("Uses", r.TotalUses, r.Uses, r.Path)
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}

// references does not repeat the subject's own path.
func (l *lines) references(title string, total api.OptInt, all []api.FileReference, subject string) {
	if total.Set {
		l.addf("%s (%d):", title, total.Value)
	}
	for _, r := range all {
		words := []string{place(r.From, r.Line), r.Kind}
		if r.From == subject && r.Line.Set {
			words[0] = fmt.Sprintf("line %d", r.Line.Value)
		}
		if r.To != subject {
			words = append(words, r.To)
		}
		if r.Written.Set {
			words = append(words, "as", r.Written.Value)
		}
		if r.Missing.Value {
			words = append(words, "(missing)")
		}
		l.addf("  %s", strings.Join(words, " "))
	}
}

func place(path string, line api.OptInt) string {
	if line.Set {
		return fmt.Sprintf("%s:%d", path, line.Value)
	}
	return path
}

func (Text) ProjectSearchResult(r *api.ProjectSearchResult) string {
	var out lines
	if r.Total == 0 {
		out.addf("No match.")
	} else {
		out.addf("%d of %d matches in %d files:", len(r.Matches), r.Total, r.Files)
	}
	for i, match := range r.Matches {
		if i == 0 || match.Path != r.Matches[i-1].Path {
			out.addf("%s", match.Path)
		}
		if match.Node.Set {
			out.addf("  %s", foundNode(&match))
		} else {
			out.addf("%d|%s", match.Line.Value, match.Text.Value)
		}
	}
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}

func foundNode(match *api.SearchMatch) string {
	text := match.Node.Value
	if match.Type.Set {
		text += " (" + match.Type.Value + ")"
	}
	if match.Instance.Set {
		text += " instance " + match.Instance.Value
	}
	if match.Script.Set {
		text += " script " + match.Script.Value
	}
	if match.Line.Set {
		text += fmt.Sprintf(" line %d", match.Line.Value)
	}
	return text
}

func (Text) ProjectCheckResult(r *api.ProjectCheckResult) string {
	var out lines
	if r.Errors+r.Warnings == 0 {
		out.addf("No problem in %d files.", r.Files)
	} else {
		out.addf("Errors: %d, warnings: %d, in %d files checked.", r.Errors, r.Warnings, r.Files)
	}
	for _, problem := range r.Problems {
		out.addf("%s %s %s: %s", place(problem.Path, problem.Line), problem.Severity, problem.Kind, problem.Message)
	}
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}
