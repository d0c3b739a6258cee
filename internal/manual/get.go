// Package manual serves the class reference: that of the user's own Godot, and the project's classes.
package manual

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const longestDescription = 12000

// Get gives a class, a member or the results of a search. The view's Root may be nil.
func Get(ctx context.Context, view workspace.View, in *api.DocsGetInput) (*api.DocsGetResult, error) {
	class, member, words := in.Class.Value, strings.TrimSuffix(in.Member.Value, "()"), searchWords(in.Search.Value)
	if class+member == "" && len(words) == 0 || member != "" && len(words) > 0 {
		return nil, fault.Invalid("give class, member or search, and not the last two together").Next(`For example {"class":"Node2D","member":"rotate"}.`)
	}
	s, err := newShelf(ctx, view)
	if err != nil {
		return nil, err
	}
	if owner, name, dotted := strings.Cut(strings.TrimSuffix(class, "()"), "."); dotted && member == "" && name != "gd" && !strings.Contains(class, "/") {
		class, member = owner, name
	}
	result := &api.DocsGetResult{Version: api.NonEmpty(s.engine.Version)}
	if s.noEngine != nil {
		result.Notes = []string{"Godot's own classes are left out: " + fault.From(s.noEngine).Message}
	}
	var pages []page
	if class != "" || member != "" {
		if pages, err = s.lineage(cmp.Or(class, s.scopeOf(member))); err != nil {
			return nil, err
		}
		result.Class.SetTo(pages[0].Name)
		if pages[0].path != "" {
			result.Path.SetTo(pages[0].path.String())
		}
		for i, owner := range pages {
			if i > 0 {
				result.Inherits = append(result.Inherits, owner.Name)
			}
			if owner.damage != "" {
				result.Notes = append(result.Notes, owner.damage)
			}
		}
	}
	var entries []api.DocsEntry
	switch {
	case len(words) > 0:
		entries, err = s.search(pages, words, result)
	case member != "":
		entries, err = s.member(pages, member)
	default:
		for _, m := range pages[0].Members {
			if m.Kind != classdb.KindAccessor {
				entries = append(entries, s.entry(pages[0], pages[0], m, classdb.Summary(m.Description)))
			}
		}
		result.Description = api.NonEmpty(shortened(pages[0].Description))
	}
	if err != nil {
		return nil, err
	}
	return result, fill(result, entries, in.Cursor)
}

// member gives the nearest declaration in full, and with an enum its constants.
func (s *shelf) member(pages []page, name string) (entries []api.DocsEntry, err error) {
	var names []string
	for _, owner := range pages {
		for _, m := range owner.Members {
			names = append(names, m.Name)
			if m.Name == name || m.Kind == classdb.KindConstant && strings.Contains(m.Signature, ": "+name+" = ") && entries != nil {
				entries = append(entries, s.entry(pages[0], owner, m, shortened(m.Description)))
			}
		}
		if entries != nil {
			return entries, nil
		}
	}
	if s.noEngine != nil {
		return nil, s.noEngine
	}
	return nil, fault.NotFound("%s has no member %q", pages[0].Name, name).Next("Search for it: it may be another class's.").Suggest(name, slices.Compact(names))
}

func (s *shelf) entry(asked, owner page, m classdb.Member, description string) api.DocsEntry {
	return api.DocsEntry{Class: owner.Name, Kind: m.Kind, Name: m.Name, Signature: s.signature(asked.Name, m), Description: api.NonEmpty(description)}
}

// fill pages the entries. The class's description counts as the first of them.
func fill(result *api.DocsGetResult, entries []api.DocsEntry, cursor api.OptString) error {
	page, err := paging.New(project.Sum(fmt.Append(nil, entries)), cursor)
	if err != nil {
		return err
	}
	if !page.Wants() || !page.Fits(result) {
		result.Description.Reset()
	}
	for _, entry := range entries {
		if page.Wants() && page.Fits(&entry) {
			result.Entries = append(result.Entries, entry)
		}
	}
	result.NextCursor = page.Next()
	return nil
}

func shortened(description string) string {
	if len(description) <= longestDescription {
		return description
	}
	return strings.ToValidUTF8(description[:longestDescription], "") + "…"
}
