package resource

import (
	"math"
	"slices"
	"strings"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/script"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// placeOf finds the index for a new line: before the first that Godot saves later.
func (o *Object) placeOf(name string) int {
	entries, rank := o.Section.Entries(), o.ranker()
	own, _ := rank(name)
	for i, entry := range entries {
		if other, _ := rank(entry.Key()); other != unknownRank && other > own {
			return i
		}
	}
	return len(entries)
}

const scriptRank, unknownRank = 1 << 20, math.MaxInt - 1

// ranker orders names as Godot saves them: the class's, the script, its exports, then metadata.
// A name that it does not know goes just before metadata, unless it is an item of a list.
func (o *Object) ranker() func(name string) (rank int, known bool) {
	class, source := o.Class(), o.Script()
	return func(name string) (int, bool) {
		switch {
		case name == ScriptProperty:
			return scriptRank, true
		case strings.HasPrefix(name, metadataPrefix):
			return math.MaxInt, true
		case class != nil && class.Property(name) != nil:
			return 2 * class.Property(name).Order, true
		case source != nil:
			if i := slices.IndexFunc(source.Exports, func(e script.Export) bool { return e.Name == name }); i >= 0 {
				return scriptRank + 1 + i, true
			}
		}
		if list, _, isItem := strings.Cut(name, "/"); isItem {
			return rankOfList(class, list), false
		}
		return unknownRank, false
	}
}

// listOwners are the classes that add a list which their subclasses inherit.
var listOwners = map[string][]string{
	"libraries":                  {"AnimationMixer"},
	"instance_shader_parameters": {"CanvasItem", "GeometryInstance3D"},
	"surface_material_override":  {"MeshInstance3D"},
	"blend_shapes":               {"MeshInstance3D"},
	"theme_override":             {"Control", "Window"},
}

// rankOfList follows Godot, which saves a list right after the properties of the class that adds it.
func rankOfList(class *classdb.Class, list string) int {
	if strings.HasPrefix(list, "theme_override_") {
		list = "theme_override"
	}
	for owner := class; owner != nil; owner = owner.Parent {
		if !slices.Contains(listOwners[list], owner.Name) {
			continue
		}
		for _, last := range slices.Backward(owner.Properties()) {
			if own := class.Property(last.Name); own != nil && own.Name != ScriptProperty {
				return 2*own.Order + 1
			}
		}
	}
	return scriptRank - 1
}

// placeAmong finds the index for a new line from its neighbours in the engine's order, or -1.
func (o *Object) placeAmong(lines []variant.Field, at int) int {
	if o.Section == nil || o.Section.Get(lines[at].Name) != nil || o.Class().Property(lines[at].Name) != nil && !o.hasDynamicLines() {
		return -1
	}
	indexOf := func(field variant.Field) int { return slices.Index(o.Section.Entries(), o.Section.Get(field.Name)) }
	for _, earlier := range slices.Backward(lines[:at]) {
		if o.Section.Get(earlier.Name) != nil {
			return indexOf(earlier) + 1
		}
	}
	for _, later := range lines[at+1:] {
		if o.Section.Get(later.Name) != nil {
			return indexOf(later)
		}
	}
	return -1
}

func (o *Object) hasDynamicLines() bool {
	rank := o.ranker()
	return slices.ContainsFunc(o.Section.Entries(), func(entry *textformat.Entry) bool {
		_, known := rank(entry.Key())
		return !known
	})
}
