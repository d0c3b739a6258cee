package tiles

import (
	"cmp"
	"slices"
	"strings"

	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// The starts of names, in the order in which Godot saves a tile's lines, and a TileSet's.
var (
	tileOrder = []string{
		"flip_", "transpose", "texture_origin", "modulate", "material", "z_index", "y_sort_origin", "terrain_set", "terrain",
		"probability", "occlusion_layer_", "physics_layer_0/linear", "physics_layer_0/angular", polygonLine, oneWayLine, "physics_layer_",
	}
	setOrder = []string{"occlusion_layer_", "physics_layer_", "terrain_set_", "navigation_layer_", "custom_data_layer_", "sources/", "tile_proxies/", "pattern_", "script", "metadata/"}
)

func rankInTile(name string) int {
	if bit, ok := strings.CutPrefix(name, peering); ok {
		return 200 + slices.Index(neighbours, bit)
	}
	if rank := rankIn(tileOrder, name); rank >= 0 {
		return rank
	}
	return 300
}

func rankIn(order []string, name string) int {
	return slices.IndexFunc(order, func(start string) bool { return strings.HasPrefix(name, start) })
}

func compareLines(a, b string) int { return cmp.Compare(rankInTile(a), rankInTile(b)) }

func placeInTile(section *textformat.Section, head, name string) int {
	entries, first := section.Entries(), section.Get(head)
	at := len(entries) // A new tile is the last, so the search starts there.
	for entries[at-1] != first {
		at--
	}
	for ; at < len(entries); at++ {
		if other, ok := strings.CutPrefix(entries[at].Key(), head+"/"); !ok || compareLines(other, name) > 0 {
			break
		}
	}
	return at
}

// put writes a line of the TileSet after the others of its kind.
func (p *palette) put(name string, value variant.Value) {
	entries := p.Section.Entries()
	at := slices.IndexFunc(entries, func(e *textformat.Entry) bool { return rankIn(setOrder, e.Key()) > rankIn(setOrder, name) })
	if at < 0 {
		at = len(entries)
	}
	p.File.SetEntry(p.Section, at, name, value)
}
