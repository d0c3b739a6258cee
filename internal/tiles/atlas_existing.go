package tiles

import (
	"fmt"
	"image"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// oldTile is a tile that the source had before the operation.
type oldTile struct {
	// size and gap, which lies between the frames of its animation, are in cells.
	size, gap       image.Point
	frames, columns int
	// polygons names its lines that describe collision polygons of the first physics layer.
	polygons []string
}

func oldTilesOf(source *resource.Object) map[image.Point]*oldTile {
	all := map[image.Point]*oldTile{}
	for _, entry := range source.Section.Entries() {
		var cell image.Point
		head, name, _ := strings.Cut(entry.Key(), "/")
		if _, err := fmt.Sscanf(head, "%d:%d", &cell.X, &cell.Y); err != nil {
			continue
		}
		if all[cell] == nil {
			all[cell] = &oldTile{size: image.Pt(1, 1), frames: 1}
		}
		t := all[cell]
		frame, _, isFrame := resource.ItemOf(name, "animation_frame_")
		switch {
		case name == "size_in_atlas":
			size := pairIn(source, entry.Key())
			t.size = image.Pt(max(size.X, 1), max(size.Y, 1))
		case name == "animation_separation":
			t.gap = pairIn(source, entry.Key())
		case name == "animation_columns":
			columns, _ := entry.Value().(variant.Int)
			t.columns = int(columns)
		case isFrame:
			t.frames = max(t.frames, min(frame, contract.MaxAtlasTiles)+1)
		case strings.HasPrefix(name, "0/"+polygonLines):
			t.polygons = append(t.polygons, strings.TrimPrefix(name, "0/"))
		}
	}
	return all
}

// covers reports whether the tile, or a frame of its animation, takes up the cell at an offset from its own.
func (t *oldTile) covers(offset image.Point) bool {
	step := t.size.Add(t.gap)
	for frame := range t.frames {
		column, row := frame, 0
		if t.columns > 0 {
			column, row = frame%t.columns, frame/t.columns
		}
		if offset.Sub(image.Pt(column*step.X, row*step.Y)).In(image.Rectangle{Max: t.size}) {
			return true
		}
	}
	return false
}

// checkRoom refuses a new tile in a cell that another takes up, which Godot would fail to create.
func (a *atlas) checkRoom(cell image.Point) error {
	if a.old[cell] != nil {
		return nil
	}
	for at, t := range a.old {
		if t.covers(cell.Sub(at)) {
			return fault.Conflict("[%d,%d] is part of the tile [%d,%d], which is large or animated", cell.X, cell.Y, at.X, at.Y).
				Next("Name that tile, or a free cell.")
		}
	}
	return nil
}
