// Package settings reads and changes project.godot.
package settings

import (
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// File is project.godot as Godot sees it: settings by their whole names, of which the last value counts.
type File struct {
	source   project.File
	document *textformat.Document
	catalog  *options.Catalog
	// homes are the places that set each name. Only a file that was edited by hand has more than one.
	homes    map[string][]home
	sections map[string]*textformat.Section
}

type home struct {
	section *textformat.Section
	key     string
}

// Open reads a project's settings.
func Open(root *project.Root) (*File, error) {
	source, err := root.Read(project.Settings)
	if err != nil {
		return nil, err
	}
	return Parse(source)
}

// Parse reads settings that the caller holds.
func Parse(source project.File) (*File, error) {
	document, err := ParseConfig(source)
	if err != nil {
		return nil, err
	}
	f := &File{source, document, options.Embedded(), map[string][]home{}, map[string]*textformat.Section{}}
	for section := range document.Sections() {
		f.sections[section.Name()] = section
		for _, entry := range section.Entries() {
			name := wholeName(section, entry)
			f.homes[name] = append(f.homes[name], home{section, entry.Key()})
		}
	}
	return f, nil
}

// ParseConfig parses any file of this syntax, and says how to repair one that is damaged.
func ParseConfig(source project.File) (*textformat.Document, error) {
	if textformat.HasOnlyCR(source.Data) {
		return nil, fault.Invalid("the lines of %s end in CR alone, which Godot does not take for the end of a line", source.Path).
			Next("Save it with LF or CRLF line ends.")
	}
	document, err := textformat.Parse(string(source.Data), textformat.Config)
	if err != nil {
		return nil, fault.Invalid("%s is damaged: %v", source.Path, err).
			Next("Read it with %s, and repair it with %s.", contract.ToolFileGet, contract.ToolFilePatch)
	}
	return document, nil
}

func wholeName(section *textformat.Section, entry *textformat.Entry) string {
	if section.Name() == "" {
		return entry.Key()
	}
	return section.Name() + "/" + entry.Key()
}

// Bytes prints the file.
func (f *File) Bytes() []byte { return f.document.Bytes() }

// Change replaces the bytes that were parsed with the present ones.
func (f *File) Change() journal.Change {
	return journal.Change{Path: f.source.Path, Expected: f.source.SHA256(), Data: f.Bytes()}
}

// Has reports whether the file sets the name.
func (f *File) Has(name string) bool { return len(f.homes[name]) > 0 }

// Value returns what the file sets, or nil.
func (f *File) Value(name string) variant.Value {
	if !f.Has(name) {
		return nil
	}
	last := f.lastHome(name)
	return last.section.Get(last.key).Value()
}

func (f *File) lastHome(name string) home { return f.homes[name][len(f.homes[name])-1] }

// Text returns the string that the file sets, or "".
func (f *File) Text(name string) string {
	switch value := f.Value(name).(type) {
	case variant.String:
		return string(value)
	case variant.StringName:
		return string(value)
	}
	return ""
}

// Names returns, in the file's order and without the prefix, the names that start with it.
func (f *File) Names(prefix string) []string {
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
func (f *File) Set(name string, value variant.Value) {
	if f.Has(name) {
		if last := f.lastHome(name); !variant.Equal(f.Value(name), value) {
			last.section.Set(last.key, value)
		}
		return
	}
	sectionName, key, _ := strings.Cut(name, "/")
	section := f.section(sectionName)
	entries, place := section.Entries(), f.catalog.Place(name)
	at := len(entries)
	for at > 0 && f.catalog.Place(wholeName(section, entries[at-1])) > place {
		at--
	}
	section.Insert(at, key, value)
	f.homes[name] = []home{{section, key}}
}

// setBefore adds a setting in front of another of its section.
func (f *File) setBefore(other, name string, value variant.Value) {
	next := f.homes[other][0]
	key := strings.TrimPrefix(name, next.section.Name()+"/")
	at := slices.IndexFunc(next.section.Entries(), func(e *textformat.Entry) bool { return e.Key() == next.key })
	next.section.Insert(at, key, value)
	f.homes[name] = []home{{next.section, key}}
}

// section returns the section of that name. The editor keeps them sorted.
func (f *File) section(name string) *textformat.Section {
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
func (f *File) Clear(name string) {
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
