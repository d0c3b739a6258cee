package resource

import (
	"cmp"
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// Sub returns a sub-resource of the file, or nil.
func (f *File) Sub(ref variant.SubRef) *Object {
	section := f.declared[ref]
	if section == nil {
		return nil
	}
	return &Object{File: f, Section: section, ClassName: section.AttrString("type")}
}

// Main returns the resource that a .tres holds, or nil for a scene.
func (f *File) Main() *Object {
	if f.main == nil {
		return nil
	}
	return &Object{File: f, Section: f.main, ClassName: f.header.AttrString("type")}
}

// MainResource is Main for a file that has to be a resource.
func (f *File) MainResource() (*Object, error) {
	if f.IsScene() {
		return nil, fault.Invalid("%s is a scene", f.Path).Next("Use %s or %s.", contract.ToolSceneTreeGet, contract.ToolSceneBatchApply)
	}
	if f.main == nil {
		return nil, Damaged(f.Path, 1, "it has no [resource] section")
	}
	return f.Main(), nil
}

// NewMain gives a new file its resource.
func (f *File) NewMain(class string) *Object {
	f.header.SetAttr("type", variant.String(class))
	f.main = f.Doc.NewSection(mainSection)
	f.AddSection(f.header, f.main)
	return f.Main()
}

// SubsUsedBy lists the sub-resources that some sections lead to, each after those that it uses.
// That is the order in which Godot saves them.
func (f *File) SubsUsedBy(sections ...*textformat.Section) []variant.SubRef {
	var order []variant.SubRef
	seen := map[variant.SubRef]bool{}
	var visit func(section *textformat.Section)
	visit = func(section *textformat.Section) {
		entries := section.Entries()
		if section.Name() == subSection || section.Name() == mainSection {
			entries = slices.SortedStableFunc(slices.Values(entries), func(a, b *textformat.Entry) int { return cmp.Compare(a.Key(), b.Key()) })
		}
		for _, ref := range append(RefsIn(entries...), RefsIn(section.Attr("binds"))...) {
			if sub, ok := ref.(variant.SubRef); ok && !seen[sub] && f.declared[sub] != nil {
				seen[sub] = true
				visit(f.declared[sub])
				order = append(order, sub)
			}
		}
	}
	for _, section := range sections {
		visit(section)
	}
	return order
}

func (f *File) missingSub(ref variant.SubRef) error {
	var ids []string
	for declared := range f.declared {
		if id, ok := declared.(variant.SubRef); ok {
			ids = append(ids, string(id))
		}
	}
	return fault.NotFound("%s has no sub-resource with the id %q", f.Path, ref).
		Next("Read the file with its properties to see the ids.").Suggest(string(ref), ids)
}

// declareSub adds an empty sub-resource. orderSubs finds its place once its users are known.
func (f *File) declareSub(class string) (variant.SubRef, *textformat.Section) {
	ref := variant.SubRef(f.newID(class))
	section := f.Doc.NewSection(subSection)
	section.SetAttr("type", variant.String(class))
	section.SetAttr("id", variant.String(ref))
	f.indexExternals()
	f.AddSection(f.lastExternal, section)
	if f.newSubs == nil {
		f.newSubs = map[variant.SubRef]bool{}
	}
	f.declared[ref], f.newSubs[ref] = section, true
	f.suspects = append(f.suspects, ref)
	return ref, section
}

// orderSubs puts new sub-resources where Godot would, and moves an old one only where it must:
// Godot cannot load one that is used before it is declared.
func (f *File) orderSubs() {
	if !f.subsRelinked {
		return
	}
	var users []*textformat.Section
	for section := range f.Doc.Sections() {
		if section.Name() != subSection {
			users = append(users, section)
		}
	}
	var previous *textformat.Section
	for _, ref := range f.SubsUsedBy(users...) {
		if f.newSubs[ref] && previous != nil {
			f.MoveSection(previous, f.declared[ref])
		} else if f.newSubs[ref] {
			f.MoveSection(f.endOfExternals(), f.declared[ref])
		}
		previous = f.declared[ref]
	}
	placed := map[variant.Value]bool{}
	for section := f.header; section != nil; section = section.Next() {
		if section.Name() == subSection {
			f.hoistUsed(section, placed)
		}
	}
}

func (f *File) endOfExternals() *textformat.Section {
	last := f.header
	for last.Next() != nil && last.Next().Name() == externalSection {
		last = last.Next()
	}
	return last
}

func (f *File) hoistUsed(user *textformat.Section, placed map[variant.Value]bool) {
	placed[refOf(user)] = true
	for _, ref := range refsOf(user) {
		if used := f.declared[ref]; used != nil && used.Name() == subSection && !placed[ref] {
			f.MoveSection(user.Prev(), used)
			f.hoistUsed(used, placed)
		}
	}
}
