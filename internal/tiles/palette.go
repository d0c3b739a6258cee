package tiles

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// brush is a checked api.Tile.
type brush struct {
	tile
	erases bool
	// terrain is set where Godot chooses the tile.
	terrain *terrain
}

// palette is what a node can paint with: its TileSet or its MeshLibrary.
type palette struct {
	*resource.Object
	// items has a MeshLibrary's names by number, and sources a TileSet's sources.
	items   map[int]string
	sources map[int]variant.Value
}

func (g *grid) readPalette() (*palette, error) {
	property, remedy := "tile_set", "Give it one with set_atlas."
	if g.is3D {
		property, remedy = "mesh_library", "Set that property first."
	}
	held, err := g.node.Held(property)
	if err != nil {
		return nil, err
	} else if held == nil {
		return nil, fault.Invalid("the node has no %s", property).Next("%s", remedy)
	}
	return paletteOf(held), nil
}

func paletteOf(o *resource.Object) *palette {
	p := &palette{Object: o, items: map[int]string{}, sources: map[int]variant.Value{}}
	for _, entry := range o.Section.Entries() {
		if id, _, ok := resource.ItemOf(entry.Key(), "sources/"); ok {
			p.sources[id] = entry.Value()
		} else if id, field, ok := resource.ItemOf(entry.Key(), "item/"); ok && field == "name" {
			name, _ := entry.Value().(variant.String)
			p.items[id] = string(name)
		} else if _, named := p.items[id]; ok && !named {
			p.items[id] = ""
		}
	}
	return p
}

func (p *palette) brush(given api.Tile, is3D bool) (brush, error) {
	names2D := given.Atlas != nil || given.Source.Set || given.Alternative.Set || given.FlipH.Set || given.FlipV.Set || given.Transpose.Set
	switch {
	case is3D && given.Item.Set && !names2D && !given.Terrain.Set:
		return p.item(given)
	case !is3D && !given.Item.Set && !given.Orientation.Set && names2D != given.Terrain.Set:
		if given.Terrain.Set {
			found, err := p.terrain(given.Terrain.Value)
			return brush{terrain: found}, err
		}
		return p.tile(given)
	case is3D:
		return brush{}, fault.Invalid("a GridMap's tile is an item").Next(`Give {"item":"Floor"}, with an orientation if need be.`)
	}
	return brush{}, fault.Invalid("a TileMapLayer's tile is of an atlas or of a terrain").Next(`Give {"atlas":[0,0]} or {"terrain":"Grass"}.`)
}

func (p *palette) item(given api.Tile) (brush, error) {
	var names []string
	for _, id := range slices.Sorted(maps.Keys(p.items)) {
		if names = append(names, p.itemName(id)); given.Item.Value == p.items[id] || given.Item.Value == strconv.Itoa(id) {
			return brush{tile: tile{source: uint16(id), alternative: uint16(given.Orientation.Value)}}, nil
		}
	}
	return brush{}, fault.NotFound("the MeshLibrary has no item %q", given.Item.Value).
		Next("Its items are: %s.", fault.Listed(names)).Suggest(given.Item.Value, names)
}

// itemName is the number of an item whose name could be taken for another's.
func (p *palette) itemName(id int) string {
	name := p.items[id]
	_, err := strconv.Atoi(name)
	for other, its := range p.items {
		if err == nil || its == name && other != id {
			name = ""
		}
	}
	return cmp.Or(name, strconv.Itoa(id))
}

func (p *palette) tile(given api.Tile) (brush, error) {
	ids := slices.Sorted(maps.Keys(p.sources))
	id := given.Source.Value
	if !given.Source.Set && len(ids) == 1 {
		id = ids[0]
	}
	if p.sources[id] == nil || !given.Source.Set && len(ids) > 1 {
		return brush{}, fault.Invalid("source must be one of the TileSet's").Next("They are: %s.", fault.Listed(p.describeSources(ids)))
	}
	source, err := p.File.Resolve(p.sources[id])
	if err != nil || source == nil {
		return brush{}, cmp.Or[error](err, fault.Invalid("the source %d is empty", id).Next("Name another."))
	}
	atlas := pointOf(given.Atlas)
	line := fmt.Sprintf("%d:%d/%d", atlas.X, atlas.Y, given.Alternative.Value)
	if source.ClassName == "TileSetScenesCollectionSource" && atlas.X == 0 && atlas.Y == 0 {
		line = fmt.Sprintf("scenes/%d/scene", given.Alternative.Value)
	}
	if source.Section.Get(line) == nil {
		return brush{}, fault.NotFound("the source %d has no tile at [%d,%d] with the alternative %d", id, atlas.X, atlas.Y, given.Alternative.Value).
			Next("It has: %s.", fault.Listed(resource.TilesIn(source.Section)))
	}
	t := tile{uint16(id), uint16(atlas.X), uint16(atlas.Y), uint16(given.Alternative.Value)}
	for flag, set := range map[uint16]bool{flipH: given.FlipH.Value, flipV: given.FlipV.Value, transpose: given.Transpose.Value} {
		if set {
			t.alternative |= flag
		}
	}
	return brush{tile: t}, nil
}

func (p *palette) describeSources(ids []int) []string {
	var described []string
	for _, id := range ids {
		text := strconv.Itoa(id)
		if source, _ := p.File.Resolve(p.sources[id]); source != nil && source.Section.Get("texture") != nil {
			text += fmt.Sprintf(" (%v)", source.File.Portable(source.Value("texture")))
		}
		described = append(described, text)
	}
	return described
}

// describe is the reverse of brush. The palette may be nil.
func (p *palette) describe(t tile, is3D bool) api.Tile {
	number := func(n uint16) api.OptInt { return api.OptInt{Value: int(n), Set: n != 0} }
	if is3D {
		name := strconv.Itoa(int(t.source))
		if p != nil {
			name = p.itemName(int(t.source))
		}
		return api.Tile{Item: api.NewOptString(name), Orientation: number(t.alternative & 31)}
	}
	flag := func(bit uint16) api.OptBool { return api.OptBool{Value: true, Set: t.alternative&bit != 0} }
	return api.Tile{
		Source: api.OptInt{Value: int(t.source), Set: p == nil || len(p.sources) != 1 || p.sources[int(t.source)] == nil},
		Atlas:  []int{int(t.atlasX), int(t.atlasY)}, Alternative: number(t.alternative % flipH),
		FlipH: flag(flipH), FlipV: flag(flipV), Transpose: flag(transpose),
	}
}

func vector2i(x, y int) variant.Value {
	return variant.Tuple{Kind: contract.TypeVector2i, Numbers: []float64{float64(x), float64(y)}}
}
