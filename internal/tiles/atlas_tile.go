package tiles

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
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
