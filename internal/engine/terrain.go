package engine

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
)

// PaintTerrain returns the tile_map_data of a TileMapLayer once the cells, given as x and y, have the terrain.
func (e *Engine) PaintTerrain(ctx context.Context, layer Subject, terrainSet, terrain int, cells []int) ([]byte, error) {
	packed, err := newPacker(layer).subject(layer)
	if err != nil {
		return nil, err
	}
	var result api.HelperTerrainResult
	_, err = e.command(ctx, contract.CommandHelperTerrain, &api.HelperTerrainInput{Subject: packed, TerrainSet: terrainSet, Terrain: terrain, Cells: cells}, &result)
	return result.Data, err
}
