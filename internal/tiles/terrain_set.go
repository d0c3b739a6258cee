package tiles

import (
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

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

const noTerrain = "none"

// terrain has the index -1 for the lack of one.
type terrain struct{ set, index int }

// terrains lists the names of each terrain set's terrains.
func (p *palette) terrains() [][]string {
	var sets [][]string
	for set := 0; p.Section.Get(fmt.Sprintf("terrain_set_%d/mode", set)) != nil; set++ {
		sets = append(sets, nil)
		for {
			name, ok := p.Value(fmt.Sprintf("terrain_set_%d/terrain_%d/name", set, len(sets[set]))).(variant.String)
			if !ok {
				break
			}
			sets[set] = append(sets[set], string(name))
		}
	}
	return sets
}

func (p *palette) terrain(name string) (*terrain, error) {
	sets := p.terrains()
	for set, names := range sets {
		if index := slices.Index(names, name); index >= 0 {
			return &terrain{set, index}, nil
		}
	}
	if name == noTerrain && len(sets) > 0 {
		return &terrain{0, -1}, nil
	}
	return nil, fault.NotFound("the TileSet has no terrain %q", name).
		Next("It has: %s. The tiles of set_atlas make more.", fault.Listed(slices.Concat(sets...))).Suggest(name, slices.Concat(sets...))
}
