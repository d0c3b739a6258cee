package scene

import (
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// lowerResources has the editor build each changed sub-resource afresh, and so each that uses one.
// Only loading all its lines in order gives a tile set or an animation the state that its text means.
func (l *lowering) lowerResources() {
	for section := range l.Doc.Sections() {
		if section.Name() != subResourceSection {
			continue
		}
		id := variant.SubRef(section.AttrString("id"))
		if was := l.subsWere[id]; was != nil && len(l.changedKeys(was, section)) == 0 {
			continue
		}
		l.rebuilt[id] = true
		built := api.BridgeResource{ID: string(id), Class: section.AttrString("type")}
		for _, entry := range section.Entries() {
			built.Lines = append(built.Lines, api.BridgeLine{Name: entry.Key(), Value: variant.JSON(l.Portable(entry.Value()))})
		}
		l.out.Resources = append(l.out.Resources, built)
	}
}

func entriesOf(section *textformat.Section) []*textformat.Entry {
	if section == nil {
		return nil
	}
	return section.Entries()
}

// changedKeys lists the lines that are new or different, then those that have gone.
func (l *lowering) changedKeys(was, now *textformat.Section) []string {
	left := make(map[string]string, len(entriesOf(was)))
	for _, entry := range entriesOf(was) {
		left[entry.Key()] = entry.Raw()
	}
	var keys []string
	for _, entry := range entriesOf(now) {
		if left[entry.Key()] != entry.Raw() || l.usesRebuilt(entry) {
			keys = append(keys, entry.Key())
		}
		delete(left, entry.Key())
	}
	for _, entry := range entriesOf(was) {
		if _, gone := left[entry.Key()]; gone {
			keys = append(keys, entry.Key())
		}
	}
	return keys
}

func (l *lowering) usesRebuilt(entry *textformat.Entry) bool {
	return len(l.rebuilt) > 0 && slices.ContainsFunc(resource.RefsIn(entry), func(ref variant.Value) bool {
		sub, isSub := ref.(variant.SubRef)
		return isSub && l.rebuilt[sub]
	})
}

// linesOf gives the properties that the editor has to set. A new parent or script can drop values
// that the file keeps, so then it gives them all.
func (l *lowering) linesOf(n *Node) []api.BridgeLine {
	keys := l.changedKeys(l.was[n].section, n.section)
	if l.reparented(n) || slices.Contains(keys, resource.ScriptProperty) {
		gone := slices.DeleteFunc(keys, func(key string) bool { return n.section != nil && n.section.Get(key) != nil })
		keys = append(l.changedKeys(nil, n.section), gone...)
	}
	lines := make([]api.BridgeLine, len(keys))
	for i, key := range keys {
		lines[i].Name = key
		if entry, layer := n.object().Lookup(key); entry != nil {
			lines[i].Value = variant.JSON(l.seenFromHere(layer.File, entry.Value()))
			lines[i].Nodes.SetTo(layer.IsNodeReference(key))
		}
	}
	if len(keys) > 0 {
		l.written[n] = keys
	}
	return lines
}

// seenFromHere names another file's sub-resources as the editor's cache does.
func (l *lowering) seenFromHere(from *resource.File, value variant.Value) variant.Value {
	return variant.MapLeaves(from.Portable(value), func(leaf variant.Value) variant.Value {
		if sub, isSub := leaf.(variant.SubRef); isSub && from != l.File {
			return variant.Resource(from.Path.String() + "::" + string(sub))
		}
		return leaf
	})
}

// review names the lines that the editor was given and saved otherwise, as a tool script can make it.
func (l *lowering) review(saved []byte) []string {
	doc, err := textformat.Parse(string(saved), textformat.Resource)
	if err != nil {
		return []string{fmt.Sprintf("What the editor saved cannot be read: %v", err)}
	}
	sections := map[string]*textformat.Section{}
	for section := range doc.Sections() {
		if section.Name() == nodeSection && section.Attr("parent") == nil {
			sections["."] = section
		} else if section.Name() == nodeSection {
			sections[strings.TrimPrefix(section.AttrString("parent")+"/"+section.AttrString("name"), "./")] = section
		}
	}
	var differing []string
	for n, keys := range l.written {
		for _, key := range keys {
			if !sameLine(lineOf(n.section, key), lineOf(sections[n.path()], key)) {
				differing = append(differing, n.path()+":"+key)
			}
		}
	}
	if slices.Sort(differing); len(differing) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The editor saved these otherwise than planned, as the diff shows: %s.", fault.Listed(differing))}
}

func lineOf(section *textformat.Section, key string) *textformat.Entry {
	if section == nil {
		return nil
	}
	return section.Get(key)
}

// sameLine passes over the ids of references, which the editor chooses itself.
func sameLine(planned, saved *textformat.Entry) bool {
	if planned == nil || saved == nil {
		return planned == saved
	}
	return planned.Raw() == saved.Raw() || len(resource.RefsIn(planned)) > 0 && len(resource.RefsIn(saved)) > 0 || variant.Equal(planned.Value(), saved.Value())
}
