package tiles

import (
	"context"
	"maps"
	"math"
	"reflect"
	"slices"
	"unicode/utf8"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
)

// The characters of a row that need no legend.
const (
	erases = '.'
	skips  = ' '
)

// Painter applies the set_cells of one batch. A run of them decodes and encodes each node's cells once.
type Painter struct {
	painted int
	unsaved []*grid
}

// Save writes the cells that have been painted since it was last called.
func (p *Painter) Save() {
	for _, g := range p.unsaved {
		g.save()
	}
	p.unsaved = nil
}

func (p *Painter) open(node *resource.Object) (*grid, error) {
	if i := slices.IndexFunc(p.unsaved, func(g *grid) bool { return g.node == node }); i >= 0 {
		return p.unsaved[i], nil
	}
	g, err := gridOf(node)
	if err == nil {
		p.unsaved = append(p.unsaved, g)
	}
	return g, err
}

// stroke is one set_cells.
type stroke struct {
	*Painter
	*grid
	// terrains are painted last, each in one go, so that their tiles join up.
	terrains     []terrain
	terrainCells map[place]terrain
	terrainOrder []place
}

// Paint clears, then fills, then paints the rows.
func (p *Painter) Paint(ctx context.Context, node *resource.Object, op *api.SetCells, v *resource.Verdict) error {
	g, err := p.open(node)
	if err != nil {
		return err
	}
	if !op.Clear.Value && len(op.Rows)+len(op.Fills) == 0 {
		return fault.Invalid("set_cells needs rows, fills or clear").Next(`For example "rows":["#..#"],"legend":{"#":{"atlas":[0,0]}}.`)
	}
	s := &stroke{Painter: p, grid: g, terrainCells: map[place]terrain{}}
	if op.Clear.Value {
		g.clear()
	}
	for i := range op.Fills {
		if err := s.fill(&op.Fills[i]); err != nil {
			return fault.At(err, "fills[%d]", i)
		}
	}
	if err := s.rows(op); err != nil {
		return err
	}
	if err := s.paintTerrains(ctx, v); err != nil {
		return err
	}
	v.Notef("cells: %d", len(g.cells))
	return nil
}

func (s *stroke) brush(given api.Tile) (b brush, err error) {
	if reflect.ValueOf(given).IsZero() {
		return brush{erases: true}, nil
	}
	if s.palette == nil {
		if s.palette, err = s.readPalette(); err != nil {
			return b, err
		}
	}
	return s.palette.brush(given, s.is3D)
}

// corner gives coordinates as x, y and z of a place.
func (s *stroke) corner(given []int) ([3]int, error) {
	switch {
	case given == nil:
		return [3]int{}, nil
	case s.is3D && len(given) == 3:
		return [3]int(given), nil
	case s.is3D:
		return [3]int{}, fault.Invalid("a GridMap's cell has three coordinates").Next("Give [x,y,z].")
	case len(given) == 3:
		return [3]int{}, fault.Invalid("a TileMapLayer's cell has two coordinates").Next("Give [x,y].")
	}
	return [3]int{given[0], 0, given[1]}, nil
}

func (p *Painter) spend(cells int) error {
	if p.painted += cells; p.painted > contract.MaxBatchCells {
		return fault.Invalid("the batch paints more than the limit of %d cells", contract.MaxBatchCells).Next("Paint less at a time, or erase with clear.")
	}
	return nil
}

func (s *stroke) fill(op *api.Fill) error {
	b, err := s.brush(op.Tile)
	if err != nil {
		return err
	}
	from, err := s.corner(op.From)
	to := from
	if err == nil && op.To != nil {
		to, err = s.corner(op.To)
	}
	if err != nil {
		return err
	}
	volume := 1
	for axis := range from {
		from[axis], to[axis] = min(from[axis], to[axis]), max(from[axis], to[axis])
		volume *= to[axis] - from[axis] + 1
	}
	if err := s.spend(volume); err != nil {
		return err
	}
	for y := from[1]; y <= to[1]; y++ {
		for z := from[2]; z <= to[2]; z++ {
			for x := from[0]; x <= to[0]; x++ {
				s.dab(place{int16(x), int16(y), int16(z)}, b)
			}
		}
	}
	return nil
}

func (s *stroke) rows(op *api.SetCells) error {
	origin, err := s.corner(op.Origin)
	if err != nil {
		return fault.At(err, "origin")
	}
	brushes := map[rune]brush{erases: {erases: true}}
	for _, key := range slices.Sorted(maps.Keys(op.Legend.Value)) {
		if utf8.RuneCountInString(key) != 1 {
			return fault.Invalid("the legend's key %q is not one character", key).Next("Each character of a row is one cell.")
		}
		if brushes[[]rune(key)[0]], err = s.brush(op.Legend.Value[key]); err != nil {
			return fault.At(err, "legend %q", key)
		}
	}
	for z, row := range op.Rows {
		characters := []rune(row)
		if origin[0]+len(characters)-1 > math.MaxInt16 || origin[2]+z > math.MaxInt16 {
			return fault.Invalid("rows[%d] goes past %d, the last cell that Godot can save", z, math.MaxInt16).Next("Use another origin.")
		} else if err := s.spend(len(characters)); err != nil {
			return err
		}
		for x, character := range characters {
			if b, ok := brushes[character]; ok {
				s.dab(place{int16(origin[0] + x), int16(origin[1]), int16(origin[2] + z)}, b)
			} else if character != skips {
				return fault.Invalid("rows[%d] has %q, which is not in the legend", z, character).Next("Add it. %q erases a cell, and a space leaves it.", erases)
			}
		}
	}
	return nil
}

func (s *stroke) dab(at place, b brush) {
	delete(s.terrainCells, at)
	switch {
	case b.terrain != nil:
		s.terrainCells[at], s.terrainOrder = *b.terrain, append(s.terrainOrder, at)
		if !slices.Contains(s.terrains, *b.terrain) {
			s.terrains = append(s.terrains, *b.terrain)
		}
	case b.erases:
		delete(s.cells, at)
	default:
		s.set(at, b.tile)
	}
}
