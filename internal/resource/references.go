package resource

import (
	"strings"

	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// references tracks what an edit does to a file's ExtResource and SubResource references.
type references struct {
	// uses counts each reference. It costs a pass over the file, so it is nil until it is needed.
	uses map[variant.Value]int
	// suspects may have been orphaned by the edit. No other declaration is ever dropped.
	suspects []variant.Value
	// newSubs have yet to be put in Godot's order, and subsRelinked is whether any use of a
	// sub-resource is new.
	newSubs      map[variant.SubRef]bool
	subsRelinked bool
	// externals finds a declaration by its path or its UID, and lastExternal is the place for a new one.
	externals    map[string]variant.ExtRef
	lastExternal *textformat.Section
	lastNumber   int
}

// RefsIn lists the ExtRef and SubRef values in some entries.
func RefsIn(entries ...*textformat.Entry) []variant.Value {
	var refs []variant.Value
	for _, entry := range entries {
		if entry == nil || !strings.Contains(entry.Raw(), "Resource") {
			continue
		}
		variant.Leaves(entry.Value(), func(leaf variant.Value) {
			switch leaf.(type) {
			case variant.ExtRef, variant.SubRef:
				refs = append(refs, leaf)
			}
		})
	}
	return refs
}

func refsOf(section *textformat.Section) []variant.Value {
	return append(RefsIn(section.Attr("instance"), section.Attr("binds")), RefsIn(section.Entries()...)...)
}

func (f *File) usesOf(ref variant.Value) int {
	if f.uses == nil {
		f.uses = map[variant.Value]int{}
		for section := range f.Doc.Sections() {
			for _, used := range refsOf(section) {
				f.uses[used]++
			}
		}
	}
	return f.uses[ref]
}

func (f *File) retain(refs []variant.Value) {
	for _, ref := range refs {
		if _, isSub := ref.(variant.SubRef); isSub {
			f.subsRelinked = true
		}
		if f.uses != nil {
			f.uses[ref]++
		}
	}
}

func (f *File) release(refs []variant.Value) {
	f.suspects = append(f.suspects, refs...)
	if f.uses != nil {
		for _, ref := range refs {
			f.uses[ref]--
		}
	}
}

// AddSection puts a section into the file.
func (f *File) AddSection(anchor, section *textformat.Section) {
	f.Doc.InsertAfter(anchor, section)
	f.retain(refsOf(section))
}

// RemoveSection takes a section out. What only it referred to goes when the edit is finished.
func (f *File) RemoveSection(section *textformat.Section) {
	f.release(refsOf(section))
	f.Doc.Remove(section)
}

// MoveSection puts a section after another.
func (f *File) MoveSection(anchor, section *textformat.Section) {
	if anchor != section && anchor != section.Prev() {
		f.Doc.Remove(section)
		f.Doc.InsertAfter(anchor, section)
	}
}

// SetEntry replaces a value where it stands, or inserts it at the index.
func (f *File) SetEntry(section *textformat.Section, index int, key string, value variant.Value) {
	f.release(RefsIn(section.Get(key)))
	f.fitFormat(value)
	section.Insert(index, key, value)
	f.retain(RefsIn(section.Get(key)))
}

// DeleteEntry removes a line, if it is there.
func (f *File) DeleteEntry(section *textformat.Section, key string) {
	f.release(RefsIn(section.Get(key)))
	section.Delete(key)
}

func (f *File) sweep() {
	for len(f.suspects) > 0 {
		ref := f.suspects[0]
		f.suspects = f.suspects[1:]
		if section := f.declared[ref]; section != nil && f.usesOf(ref) == 0 {
			delete(f.declared, ref)
			f.RemoveSection(section)
		}
	}
}
