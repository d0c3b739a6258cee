// Package present writes each result as text for a model to read. Some clients show the model
// nothing else, so the text is complete.
package present

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"godot-mcp/gen/api"
)

// Text implements api.Presenter.
type Text struct{}

var _ api.Presenter = Text{}

// lines builds a text line by line.
type lines struct{ strings.Builder }

func (l *lines) addf(format string, args ...any) {
	fmt.Fprintf(l, format, args...)
	l.WriteByte('\n')
}

func (l *lines) notes(indent string, notes []string) {
	for _, note := range notes {
		l.addf("%snote: %s", indent, note)
	}
}

func (l *lines) omitted(count api.OptInt, what string) {
	if count.Value > 0 {
		l.addf("and %d more %s", count.Value, what)
	}
}

func (l *lines) nextPage(cursor api.OptString) {
	if cursor.Set {
		l.addf("There is more: repeat the call with cursor %q.", cursor.Value)
	}
}

// properties writes values in the form in which a call takes them back.
func (l *lines) properties(indent string, values api.Properties, summaries api.Summaries) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		l.addf("%s%s = %s", indent, name, values[name])
	}
	for _, name := range slices.Sorted(maps.Keys(summaries)) {
		l.addf("%s%s: %s", indent, name, summaries[name])
	}
}

func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

func remark(applies bool, text string) string { return when(applies, " ("+text+")") }
