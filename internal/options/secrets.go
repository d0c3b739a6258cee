package options

import "strings"

// HideSecrets blanks the credentials in export presets, or in a diff of them, and keeps the lines.
// What it puts in their place does not parse, so it cannot be written back by mistake.
func HideSecrets(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if key, _, ok := strings.Cut(line, "="); ok && Embedded().IsSecret(strings.Trim(key, "+- \t\"")) {
			line = key + "=(hidden)" + line[len(strings.TrimRight(line, "\r\n")):]
		}
		out.WriteString(line)
	}
	return out.String()
}
