package options

import "strings"

// HideSecrets blanks the credentials in export presets, or in a diff of them, and keeps the lines.
// What it puts in their place does not parse, so it cannot be written back by mistake.
func HideSecrets(text string) string {
	var out strings.Builder
	inside := false // whether a secret's string goes on from the line before
	for line := range strings.Lines(text) {
		key, value, ok := strings.Cut(line, "=")
		end := line[len(strings.TrimRight(line, "\r\n")):]
		switch {
		case ok && Embedded().IsSecret(strings.Trim(key, "+- \t\"")):
			line, inside = key+"="+hidden+end, hasOddQuotes(value)
		case inside:
			line, inside = hidden+end, !hasOddQuotes(line)
		}
		out.WriteString(line)
	}
	return out.String()
}

const hidden = "(hidden)"

var withoutEscapes = strings.NewReplacer(`\\`, "", `\"`, "")

func hasOddQuotes(text string) bool { return strings.Count(withoutEscapes.Replace(text), `"`)%2 == 1 }
