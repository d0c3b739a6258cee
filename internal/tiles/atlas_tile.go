package tiles

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

const (
	polygonLines = "physics_layer_0/polygon"
	firstPolygon = polygonLines + "_0/"
	polygonLine  = firstPolygon + "points"
	oneWayLine   = firstPolygon + "one_way"
	peering      = "terrains_peering_bit/"

	// The values of TileSet.TerrainMode.
	matchCornersAndSides, matchCorners, matchSides = variant.Int(0), variant.Int(1), variant.Int(2)
)

var neighbours = []string{"right_side", "bottom_right_corner", "bottom_side", "bottom_left_corner", "left_side", "top_left_corner", "top_side", "top_right_corner"}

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

// describe notes the lines that a tile is to have. A nil value removes one.
func (a *atlas) describe(cell image.Point, given *api.AtlasTile, collision string) error {
	if !cell.In(image.Rectangle{Max: a.sheet.Count}) {
		return fault.Invalid("[%d,%d] is outside the image", cell.X, cell.Y).Next("It has %d by %d cells, numbered from 0.", a.sheet.Count.X, a.sheet.Count.Y)
	}
	if err := a.checkRoom(cell); err != nil {
		return err
	}
	if a.tiles[cell] == nil {
		a.tiles[cell] = map[string]variant.Value{}
	}
	lines := a.tiles[cell]
	if err := a.describeCollision(cell, collision, lines); err != nil {
		return err
	}
	if given.OneWay.Set {
		polygon, changed := lines[polygonLine]
		if lines[oneWayLine] = nil; given.OneWay.Value {
			lines[oneWayLine] = variant.Bool(true)
		}
		if polygon == nil && (changed || a.source.Section.Get(fmt.Sprintf("%d:%d/0/%s", cell.X, cell.Y, polygonLine)) == nil) && given.OneWay.Value {
			return fault.Invalid("oneWay needs a collision").Next("Give the tile one.")
		}
	}
	if !given.Terrain.Set && given.Connects != nil {
		return fault.Invalid("connects needs a terrain").Next("Give the tile one.")
	} else if given.Terrain.Set {
		return a.describeTerrain(given, lines)
	}
	return nil
}

func (a *atlas) describeCollision(cell image.Point, collision string, lines map[string]variant.Value) error {
	old := cmp.Or(a.old[cell], &oldTile{size: image.Pt(1, 1)})
	block := a.sheet.Block(cell, old.size)
	size := block.Cell
	var outline []image.Point
	switch api.AtlasTileCollision(collision) {
	case "":
		return nil
	case api.AtlasTileCollisionFull:
		outline = []image.Point{{}, {X: size.X}, size, {Y: size.Y}}
	case api.AtlasTileCollisionHull:
		var readable bool
		if outline, readable = block.Hull(image.Point{}); !readable {
			return fault.Unsupported("a hull needs the image's pixels, which cannot be read").Next("Use a PNG, or the collision full.")
		}
	case api.AtlasTileCollisionNone:
	}
	for _, name := range old.polygons {
		if len(outline) == 0 || !strings.HasPrefix(name, firstPolygon) {
			lines[name] = nil
		}
	}
	if len(outline) == 0 {
		lines[polygonLine], lines[oneWayLine] = nil, nil
		return nil
	}
	points := variant.Floats{Kind: contract.TypePackedVector2Array}
	for _, corner := range outline {
		points.Numbers = append(points.Numbers, float64(corner.X)-float64(size.X)/2, float64(corner.Y)-float64(size.Y)/2)
	}
	lines[polygonLine] = points
	if layer := "physics_layer_0/collision_layer"; a.set.Section.Get(layer) == nil {
		a.set.put(layer, variant.Int(1))
	}
	return nil
}

func (a *atlas) describeTerrain(given *api.AtlasTile, lines map[string]variant.Value) error {
	if shape := a.set.Value("tile_shape"); shape != variant.Value(variant.Int(0)) {
		return fault.Unsupported("terrains can be made only for square tiles").Next("Make them in the editor. set_cells can then paint them.")
	}
	t, err := a.set.terrain(given.Terrain.Value)
	if err != nil || t.index < 0 {
		t = a.set.addTerrain(given.Terrain.Value)
	}
	lines["terrain_set"], lines["terrain"] = variant.Int(t.set), variant.Int(t.index)
	for _, bit := range neighbours {
		lines[peering+bit] = nil
	}
	modeLine := fmt.Sprintf("terrain_set_%d/mode", t.set)
	for _, bit := range given.Connects {
		lines[peering+string(bit)] = variant.Int(t.index)
		// Godot would drop a bit that the mode does not match.
		isCorner := strings.HasSuffix(string(bit), "_corner")
		if mode := a.set.Value(modeLine); mode == variant.Value(matchSides) && isCorner || mode == variant.Value(matchCorners) && !isCorner {
			a.set.put(modeLine, matchCornersAndSides)
		}
	}
	return nil
}

// addTerrain adds to the last terrain set, so that its lines go last.
func (p *palette) addTerrain(name string) *terrain {
	sets := p.terrains()
	if len(sets) == 0 {
		p.put("terrain_set_0/mode", matchSides)
		sets = [][]string{nil}
	}
	t := &terrain{len(sets) - 1, len(sets[len(sets)-1])}
	start := fmt.Sprintf("terrain_set_%d/terrain_%d/", t.set, t.index)
	shade := func(bit int) float64 { return 0.25 + 0.5*float64((t.index+1)>>bit&1) }
	p.put(start+"name", variant.String(name))
	p.put(start+"color", variant.Tuple{Kind: contract.TypeColor, Numbers: []float64{shade(1), shade(0), shade(2), 1}})
	return t
}
