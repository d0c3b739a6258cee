package tiles

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/resource"
)

const (
	symbols = "#@%&*+=~oxsvnmwzacebdfghijklpqrtuyABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$()/:;?[]^_{|}"
	// A patch is at most this wide and tall, so that one fits in a result and empty space costs nothing.
	patchWidth, patchHeight = 128, 64
)

// Read gives the node's cells in patches, each of which set_cells takes back as it is.
func Read(node *resource.Object) ([]api.CellRows, error) {
	g, err := gridOf(node)
	if err != nil || len(g.cells) == 0 {
		return nil, err
	}
	palette, _ := g.readPalette() // Without one, tiles go by their numbers.
	cells := slices.Clone(g.painted())
	corner := cells[0]
	for _, at := range cells {
		corner.x, corner.z = min(corner.x, at.x), min(corner.z, at.z)
	}
	patches := map[[3]int][]place{}
	for _, at := range cells {
		key := [3]int{int(at.y), (int(at.z) - int(corner.z)) / patchHeight, (int(at.x) - int(corner.x)) / patchWidth}
		patches[key] = append(patches[key], at)
	}
	var all []api.CellRows
	for _, key := range slices.SortedFunc(maps.Keys(patches), func(a, b [3]int) int { return slices.Compare(a[:], b[:]) }) {
		patch := patches[key]
		slices.SortFunc(patch, func(a, b place) int { return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.x, b.x)) })
		for len(patch) > 0 {
			var rows api.CellRows
			rows, patch = g.draw(patch, palette)
			all = append(all, rows)
		}
	}
	return all, nil
}

// draw takes cells, in reading order, until it runs out of symbols. It returns the rest.
func (g *grid) draw(cells []place, from *palette) (api.CellRows, []place) {
	legend := map[tile]byte{}
	left, count := cells[0].x, 0
	for _, at := range cells {
		if t := g.cells[at]; legend[t] == 0 && len(legend) == len(symbols) {
			break
		} else if legend[t] == 0 {
			legend[t] = symbols[len(legend)]
		}
		left, count = min(left, at.x), count+1
	}
	top := cells[0]
	lines := make([][]byte, int(cells[count-1].z)-int(top.z)+1)
	for _, at := range cells[:count] {
		line := &lines[int(at.z)-int(top.z)]
		filler := erases
		if at.z == top.z && len(*line) == 0 && top.x > left {
			filler = skips // The patch before may have painted there.
		}
		*line = append(append(*line, strings.Repeat(string(filler), int(at.x)-int(left)-len(*line))...), legend[g.cells[at]])
	}
	rows := api.CellRows{Origin: []int{int(left), int(top.z)}, Legend: api.CellRowsLegend{}}
	if g.is3D {
		rows.Origin = []int{int(left), int(top.y), int(top.z)}
	}
	for _, line := range lines {
		rows.Rows = append(rows.Rows, string(line))
	}
	for t, symbol := range legend {
		rows.Legend[string(symbol)] = from.describe(t, g.is3D)
	}
	return rows, cells[count:]
}
