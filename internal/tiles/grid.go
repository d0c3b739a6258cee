// Package tiles reads and paints the cells of a TileMapLayer or a GridMap, and builds tile sets.
package tiles

import (
	"encoding/binary"
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

const (
	layerData = "tile_map_data"
	gridData  = "data"

	// The top bits of a tile's alternative.
	flipH, flipV, transpose = 1 << 12, 1 << 13, 1 << 14
)

// place is a cell's coordinates. Rows go along x and then z, so a TileMapLayer's y is kept in z.
type place struct{ x, y, z int16 }

// tile is what a cell holds. On a GridMap, source is the item and alternative the orientation.
type tile struct{ source, atlasX, atlasY, alternative uint16 }

// grid keeps cells in the order in which they were first painted, as Godot does.
type grid struct {
	node  *resource.Object
	is3D  bool
	order []place
	cells map[place]tile
	// palette is read for the first tile that is painted.
	palette *palette
}

// Has reports whether the node is one that has cells.
func Has(node *resource.Object) bool {
	return node.Class().Is("TileMapLayer") || node.Class().Is("GridMap")
}

func gridOf(node *resource.Object) (*grid, error) {
	if node.Class().Is("TileMap") {
		return nil, fault.Unsupported("TileMap is deprecated").Next("Add a TileMapLayer for each of its layers.")
	} else if !Has(node) {
		return nil, fault.Invalid("%s has no cells", node.Kind()).Next("Name a TileMapLayer or a GridMap.")
	}
	g := &grid{node: node, is3D: node.Class().Is("GridMap"), cells: map[place]tile{}}
	if g.is3D {
		return g, g.decodeGridMap(node.Value(gridData))
	}
	data, _ := node.Value(layerData).(variant.Bytes)
	return g, g.decodeLayer(data)
}

func (g *grid) set(at place, t tile) {
	if _, painted := g.cells[at]; !painted {
		g.order = append(g.order, at)
	}
	g.cells[at] = t
}

func (g *grid) clear() { g.order, g.cells = nil, map[place]tile{} }

// painted lists the cells that hold a tile, each once.
func (g *grid) painted() []place {
	if len(g.order) > len(g.cells) {
		seen := make(map[place]bool, len(g.cells))
		g.order = slices.DeleteFunc(g.order, func(at place) bool {
			_, holds := g.cells[at]
			stale := !holds || seen[at]
			seen[at] = true
			return stale
		})
	}
	return g.order
}

var errUnknownForm = fault.Unsupported("the node's cells are in a form that is not known").Next("Save the scene in Godot 4.")

// A layer's data is 16-bit numbers: a version, then each cell's x, y and tile.
func (g *grid) decodeLayer(data []byte) error {
	const cellBytes = 12
	if len(data) == 0 {
		return nil
	} else if len(data)%cellBytes != 2 || data[0] != 0 || data[1] != 0 {
		return errUnknownForm
	}
	for cell := range slices.Chunk(data[2:], cellBytes) {
		word := func(i int) uint16 { return binary.LittleEndian.Uint16(cell[2*i:]) }
		if t := (tile{word(2), word(3), word(4), word(5)}); t.source != 0xffff {
			g.set(place{x: int16(word(0)), z: int16(word(1))}, t)
		}
	}
	return nil
}

func (g *grid) encodeLayer() variant.Bytes {
	if len(g.cells) == 0 {
		return variant.Bytes{}
	}
	data := make([]byte, 2, 2+12*len(g.cells))
	for _, at := range g.painted() {
		t := g.cells[at]
		for _, word := range [...]uint16{uint16(at.x), uint16(at.z), t.source, t.atlasX, t.atlasY, t.alternative} {
			data = binary.LittleEndian.AppendUint16(data, word)
		}
	}
	return data
}

// A GridMap's cell is three 32-bit numbers: x and y, z, then the item and its orientation.
func (g *grid) decodeGridMap(data variant.Value) error {
	stored := variant.At(data, "cells")
	cells, ok := stored.(variant.Ints)
	if stored != nil && !ok || len(cells.Numbers)%3 != 0 {
		return errUnknownForm
	}
	for n := range slices.Chunk(cells.Numbers, 3) {
		g.set(place{int16(n[0]), int16(n[0] >> 16), int16(n[1])}, tile{source: uint16(n[2]), alternative: uint16(n[2] >> 16)})
	}
	return nil
}

func (g *grid) encodeGridMap() variant.Dictionary {
	join := func(low, high uint16) int64 { return int64(int32(uint32(low) | uint32(high)<<16)) }
	cells := variant.Ints{Kind: contract.TypePackedInt32Array}
	for _, at := range g.painted() {
		t := g.cells[at]
		cells.Numbers = append(cells.Numbers, join(uint16(at.x), uint16(at.y)), join(uint16(at.z), 0), join(t.source, t.alternative))
	}
	return variant.Dictionary{Pairs: []variant.Pair{{Key: variant.String("cells"), Value: cells}}}
}

func (g *grid) save() {
	if !g.is3D {
		g.node.Store(layerData, g.encodeLayer())
	} else if len(g.cells) > 0 || len(g.node.Inherited) > 0 {
		g.node.Put(gridData, g.encodeGridMap())
	} else {
		g.node.Delete(gridData)
	}
}
