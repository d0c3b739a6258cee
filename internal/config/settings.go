package config

import (
	"slices"
	"strings"

	"godot-mcp/internal/journal"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// Settings is project.godot as Godot sees it: settings by their whole names, of which the last value counts.
type Settings struct {
	Source project.File
	// Catalog orders new settings. Without one, the embedded catalog does.
	Catalog *options.Catalog

	document *textformat.Document
	// homes are the places that set each name. Only a file that was edited by hand has more than one.
	homes    map[string][]home
	sections map[string]*textformat.Section
}

type home struct {
	section *textformat.Section
	key     string
}

// OpenSettings reads a project's settings.
func OpenSettings(root *project.Root) (*Settings, error) {
	source, err := root.Read(project.Settings)
	if err != nil {
		return nil, err
	}
	return ParseSettings(source)
}

// ParseSettings reads settings that the caller holds.
func ParseSettings(source project.File) (*Settings, error) {
	document, err := Parse(source)
	if err != nil {
		return nil, err
	}
	f := &Settings{Source: source, document: document, homes: map[string][]home{}, sections: map[string]*textformat.Section{}}
	for section := range document.Sections() {
		f.sections[section.Name()] = section
		for _, entry := range section.Entries() {
			name := wholeName(section, entry)
			f.homes[name] = append(f.homes[name], home{section, entry.Key()})
		}
	}
	return f, nil
}

func wholeName(section *textformat.Section, entry *textformat.Entry) string {
	if section.Name() == "" {
		return entry.Key()
	}
	return section.Name() + "/" + entry.Key()
}

// Bytes prints the file.
func (f *Settings) Bytes() []byte { return f.document.Bytes() }

// Change replaces the bytes that were parsed with the present ones.
func (f *Settings) Change() journal.Change {
	return journal.Change{Path: f.Source.Path, Expected: f.Source.SHA256(), Data: f.Bytes()}
}

// Has reports whether the file sets the name.
func (f *Settings) Has(name string) bool { return len(f.homes[name]) > 0 }

// Value returns what the file sets, or nil.
func (f *Settings) Value(name string) variant.Value {
	if !f.Has(name) {
		return nil
	}
	last := f.lastHome(name)
	return last.section.Get(last.key).Value()
}

func (f *Settings) lastHome(name string) home { return f.homes[name][len(f.homes[name])-1] }

// Text returns the string that the file sets, or "".
func (f *Settings) Text(name string) string { return variant.TextOf(f.Value(name)) }

// Names returns, in the file's order and without the prefix, the names that start with it.
func (f *Settings) Names(prefix string) []string {
	var names []string
	seen := map[string]bool{}
	for section := range f.document.Sections() {
		for _, entry := range section.Entries() {
			if name, ok := strings.CutPrefix(wholeName(section, entry), prefix); ok && !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	return names
}

// Set changes a setting where it stands, or adds it where the editor would. The name has a section.
func (f *Settings) Set(name string, value variant.Value) {
	if f.Has(name) {
		if last := f.lastHome(name); !variant.Equal(f.Value(name), value) {
			last.section.Set(last.key, value)
		}
		return
	}
	sectionName, key, _ := strings.Cut(name, "/")
	section := f.section(sectionName)
	if f.Catalog == nil {
		f.Catalog = options.Embedded()
	}
	entries, place := section.Entries(), f.Catalog.Place(name)
	at := len(entries)
	for at > 0 && f.Catalog.Place(wholeName(section, entries[at-1])) > place {
		at--
	}
	section.Insert(at, key, value)
	f.homes[name] = []home{{section, key}}
}

// Move puts a setting, with its comments, in front of another that has the same prefix, or after it.
func (f *Settings) Move(name, other string, after bool) {
	from, to := f.lastHome(name), f.homes[other][0]
	entry := from.section.Cut(from.key)
	f.Clear(name)
	key := strings.TrimPrefix(name, to.section.Name()+"/")
	at := slices.IndexFunc(to.section.Entries(), func(e *textformat.Entry) bool { return e.Key() == to.key })
	if after {
		at++
	}
	to.section.Paste(at, key, entry)
	f.homes[name] = []home{{to.section, key}}
}

// section returns the section of that name. The editor keeps them sorted.
func (f *Settings) section(name string) *textformat.Section {
	if f.sections[name] == nil {
		anchor := f.document.Last()
		for anchor != nil && anchor.Name() > name {
			anchor = anchor.Prev()
		}
		f.sections[name] = f.document.NewSection(name)
		f.document.InsertAfter(anchor, f.sections[name])
	}
	return f.sections[name]
}

// Clear removes a setting, and its section with the last of them.
func (f *Settings) Clear(name string) {
	for _, h := range f.homes[name] {
		if h.section.Delete(h.key); h.section.IsBare() {
			f.document.Remove(h.section)
			if f.sections[h.section.Name()] == h.section {
				delete(f.sections, h.section.Name())
			}
		}
	}
	delete(f.homes, name)
}
