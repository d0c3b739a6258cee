package manual

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"godot-mcp/gen/api"
	"godot-mcp/internal/classdb"
)

const mostMatches = 30

type match struct {
	owner  page
	member classdb.Member
	score  int
}

func searchWords(query string) []string {
	const most = 16
	words := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return words[:min(len(words), most)]
}

// search gives the best of the classes and members that have all the words. No pages means all.
func (s *shelf) search(pages []page, words []string, result *api.DocsGetResult) ([]api.DocsEntry, error) {
	if pages == nil {
		for _, name := range s.names() {
			if found, ok := s.find(name); ok {
				pages = append(pages, found)
			}
		}
	}
	var matches []match
	for _, owner := range pages {
		itself := classdb.Member{
			Kind: classdb.KindClass, Name: owner.Name, Description: owner.Description,
			Signature: strings.TrimSuffix("class "+owner.Name+" extends "+owner.Inherits, " extends "),
		}
		class := strings.ToLower(owner.Name)
		for _, m := range append([]classdb.Member{itself}, owner.Members...) {
			if points := score(class, m, words); points > 0 {
				matches = append(matches, match{owner, m, points})
			}
		}
	}
	if matches == nil && s.noEngine != nil {
		return nil, s.noEngine
	}
	slices.SortStableFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(len(a.member.Name)+len(a.owner.Name), len(b.member.Name)+len(b.owner.Name)))
	})
	if len(matches) > mostMatches {
		result.Notes = append(result.Notes, fmt.Sprintf("these are the best %d of %d matches; add words or a class to narrow them", mostMatches, len(matches)))
	}
	var entries []api.DocsEntry
	for _, m := range matches[:min(len(matches), mostMatches)] {
		entries = append(entries, s.entry(m.owner, m.owner, m.member, classdb.Summary(m.member.Description)))
	}
	return entries, nil
}

// score is 0 unless every word is found. A word counts most in the name, and least in the prose.
func score(class string, m classdb.Member, words []string) (points int) {
	name, prose := strings.ReplaceAll(strings.ToLower(m.Name), "_", ""), ""
	for _, word := range words {
		switch {
		case strings.Contains(name, word):
			points += 8
		case strings.Contains(class, word):
			points += 6
		default:
			if prose == "" {
				prose = strings.ToLower(m.Description)
			}
			at := strings.Index(prose, word)
			if at < 0 {
				return 0
			}
			const opening = 120
			if points++; at < opening {
				points += 2
			}
		}
	}
	if whole := strings.Join(words, ""); name == whole || class+name == whole {
		points += 20
	} else if m.Kind == classdb.KindAccessor {
		return 0
	}
	if m.Kind == classdb.KindClass {
		points++
	}
	return points
}
