package fault

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	mostSuggestions = 3
	// Edit distance is quadratic, and nobody mistypes a name this long.
	longestTypo = 256
)

// Nearest returns the few candidates that name was probably meant to be, the likeliest first.
func Nearest(name string, candidates []string) []string {
	if len(name) > longestTypo {
		return nil
	}
	type match struct {
		name     string
		distance int
	}
	var matches []match
	typed := strings.ToLower(name)
	tolerance := max(2, len(typed)/3)
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(typed, lower)
		if distance <= tolerance || len(typed) >= 3 && strings.Contains(lower, typed) {
			matches = append(matches, match{candidate, distance})
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.name, b.name))
	})
	matches = slices.Compact(matches)
	var names []string
	for _, m := range matches[:min(len(matches), mostSuggestions)] {
		names = append(names, m.name)
	}
	return names
}

// Suggest returns the error with the nearest candidates in front of its advice.
func (e *Error) Suggest(name string, candidates []string) *Error {
	nearest := Nearest(name, candidates)
	if len(nearest) == 0 {
		return e
	}
	return e.Next("%s", strings.TrimSpace("Did you mean "+strings.Join(nearest, ", ")+"? "+e.Advice))
}
