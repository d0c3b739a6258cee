package picture

import (
	"image"
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Grid says how a sheet is cut.
type Grid struct{ Cell, Margins, Separation image.Point }

// Sheet is an image cut into cells.
type Sheet struct {
	Grid
	// Count is how many whole cells fit across and down.
	Count image.Point
	// pixels is nil where they cannot be read.
	pixels image.Image
}

// ScaledSize is Size for an image that Godot imports larger or smaller.
func ScaledSize(root *project.Root, p project.Path, scale float64) (image.Point, error) {
	size, err := Size(root, p)
	return image.Pt(int(float64(size.X)*scale), int(float64(size.Y)*scale)), err
}

// Cut lays a grid over an image. scale is how much larger Godot imports it.
func Cut(root *project.Root, p project.Path, scale float64, grid Grid) (*Sheet, error) {
	size, err := ScaledSize(root, p, scale)
	if err != nil {
		return nil, err
	}
	if grid.Cell.X <= 0 || grid.Cell.Y <= 0 {
		return nil, fault.Invalid("size must give the width and height of one cell").Next("%s is %d by %d pixels.", p, size.X, size.Y)
	}
	room, step := size.Sub(grid.Margins).Add(grid.Separation), grid.Cell.Add(grid.Separation)
	count := image.Pt(room.X/step.X, room.Y/step.Y)
	if count.X <= 0 || count.Y <= 0 || count.X*count.Y > contract.MaxAtlasTiles {
		return nil, fault.Invalid("%s is %d by %d pixels, which makes %d cells of that size; it must be from 1 to the limit of %d",
			p, size.X, size.Y, max(count.X, 0)*max(count.Y, 0), contract.MaxAtlasTiles).Next("Give another size.")
	}
	return &Sheet{grid, count, readPixels(root, p)}, nil
}

// Region gives the pixels of a cell.
func (s *Sheet) Region(cell image.Point) image.Rectangle {
	step := s.Cell.Add(s.Separation)
	corner := s.Margins.Add(image.Pt(cell.X*step.X, cell.Y*step.Y))
	return image.Rectangle{corner, corner.Add(s.Cell)}
}

// Block gives a sheet whose only cell is a block of this one's, from a corner on.
func (s *Sheet) Block(corner, cells image.Point) *Sheet {
	region := s.Region(corner).Union(s.Region(corner.Add(cells).Sub(image.Pt(1, 1))))
	return &Sheet{Grid{Cell: region.Size(), Margins: region.Min}, image.Pt(1, 1), s.pixels}
}

// Drawn lists, row by row, the cells that are not wholly transparent.
func (s *Sheet) Drawn() []image.Point {
	var cells []image.Point
	for y := range s.Count.Y {
		for x := range s.Count.X {
			if cell := image.Pt(x, y); s.pixels == nil || len(s.rowEnds(cell, 1)) > 0 {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// rowEnds gives the outer corners of each row's pixels that have at least the alpha, from the cell's corner.
func (s *Sheet) rowEnds(cell image.Point, alpha uint32) []image.Point {
	region := s.Region(cell)
	shows := func(x, y int) bool {
		_, _, _, a := s.pixels.At(region.Min.X+x, region.Min.Y+y).RGBA()
		return a >= alpha
	}
	var ends []image.Point
	for y := range s.Cell.Y {
		left, right := 0, s.Cell.X
		for left < right && !shows(left, y) {
			left++
		}
		for left < right && !shows(right-1, y) {
			right--
		}
		if left < right {
			ends = append(ends, image.Pt(left, y), image.Pt(right, y), image.Pt(left, y+1), image.Pt(right, y+1))
		}
	}
	return ends
}

// Hull gives the convex outline of a cell's solid pixels, clockwise. ok is false if pixels cannot be read.
func (s *Sheet) Hull(cell image.Point) (outline []image.Point, ok bool) {
	if s.pixels == nil {
		return nil, false
	}
	const halfOpaque = 0x8000
	points := s.rowEnds(cell, halfOpaque)
	slices.SortFunc(points, func(a, b image.Point) int { return (a.X-b.X)*(s.Cell.Y+1) + a.Y - b.Y })
	for range min(2, len(points)) {
		start := len(outline)
		for _, p := range points {
			for n := len(outline); n >= start+2; n-- {
				a, b := outline[n-1].Sub(outline[n-2]), p.Sub(outline[n-2])
				if a.X*b.Y > a.Y*b.X {
					break
				}
				outline = outline[:n-1]
			}
			outline = append(outline, p)
		}
		outline = outline[:len(outline)-1]
		slices.Reverse(points)
	}
	return outline, true
}
