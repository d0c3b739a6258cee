package options

import (
	"maps"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// Put sets a key of a section. A new one goes where Godot would save it.
func (l List) Put(section *textformat.Section, name string, value variant.Value) {
	if entry := section.Get(name); entry != nil && variant.Equal(entry.Value(), value) {
		return
	}
	at := len(section.Entries())
	if place := l.Index(name); place >= 0 {
		if later := slices.IndexFunc(section.Entries(), func(e *textformat.Entry) bool { return l.Index(e.Key()) > place }); later >= 0 {
			at = later
		}
	}
	section.Insert(at, name, value)
}

// Fill gives an empty section the default of each option that is no credential.
func (l List) Fill(section *textformat.Section) {
	for _, option := range l {
		if !option.Secret {
			section.Set(option.Name, option.Default())
		}
	}
}

// Apply checks tagged values and puts them into the section of their owner, an importer or a platform.
// A key that only the section knows, such as an add-on's, keeps its type. Nil restores a default.
func (l List) Apply(section *textformat.Section, owner string, values api.Properties) (notes []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		option := l.Find(name)
		if entry := section.Get(name); option == nil && entry != nil {
			option = &Option{Name: name, Type: entry.Value().Type(), DefaultText: entry.Raw()}
		}
		if option == nil {
			names := l.Names()
			for _, entry := range section.Entries() {
				names = append(names, entry.Key())
			}
			return nil, fault.Invalid("%s has no option %q", owner, name).Next("Its options are: %s.", fault.Listed(l.Names())).Suggest(name, names)
		}
		value, note := option.Default(), ""
		given, err := variant.FromJSON(values[name])
		if _, restores := given.(variant.Nil); err == nil && !restores {
			value, note, err = option.Accept(given)
		}
		if err != nil {
			return nil, fault.At(err, "%s", name)
		}
		if note != "" {
			notes = append(notes, note)
		}
		l.Put(section, name, value)
	}
	return notes, nil
}
