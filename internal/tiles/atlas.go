package tiles

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/picture"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// atlas is one source of a TileSet while set_atlas changes it.
type atlas struct {
	set    *palette
	source *resource.Object
	sheet  *picture.Sheet
	// tiles has the lines of each tile, by their names within it.
	tiles map[image.Point]map[string]variant.Value
	old   map[image.Point]*oldTile
}

// SetAtlas gives a TileSet, or that of a TileMapLayer, a source with a tile for each cell of an image
// that shows anything. If it has one for that image, only what the operation names is changed.
func SetAtlas(o *resource.Object, op *api.SetAtlas, v *resource.Verdict) (err error) {
	if o.Class().Is("TileMapLayer") {
		if o, err = o.OwnOrNew("tile_set", "TileSet", op.Op, v); err != nil {
			return err
		}
	} else if !o.Class().Is("TileSet") {
		return fault.Invalid("%s has no tile set", o.Kind()).Next("Name a TileMapLayer, or change a TileSet's file.")
	}
	a := &atlas{set: paletteOf(o), tiles: map[image.Point]map[string]variant.Value{}}
	p, id, isNew, err := a.findSource(op, v)
	if err != nil {
		return err
	}
	if err := a.cut(p, op, isNew); err != nil {
		return err
	}
	a.old = oldTilesOf(a.source)
	cells := slices.Collect(maps.Keys(a.old))
	if isNew {
		cells = a.sheet.Drawn()
	}
	for _, cell := range cells {
		if isNew || op.Collision.Set && cell.In(image.Rectangle{Max: a.sheet.Count}) {
			if err := a.describe(cell, &api.AtlasTile{}, string(op.Collision.Value)); err != nil {
				return err
			}
		}
	}
	for i := range op.Tiles {
		given := &op.Tiles[i]
		if err := a.describe(pointOf(given.Atlas), given, string(given.Collision.Value)); err != nil {
			return fault.At(err, "tiles[%d]", i)
		}
	}
	a.write()
	v.Notef("the source %d is %d by %d cells, with these tiles: %s", id, a.sheet.Count.X, a.sheet.Count.Y, fault.Listed(resource.TilesIn(a.source.Section)))
	return nil
}

func pointOf(pair []int) image.Point {
	if pair == nil {
		return image.Point{}
	}
	return image.Pt(pair[0], pair[1])
}

func (a *atlas) findSource(op *api.SetAtlas, v *resource.Verdict) (p project.Path, id int, isNew bool, err error) {
	f := a.set.File
	p, texture, err := f.LinkTexture(op.Image)
	if err != nil {
		return p, 0, false, err
	}
	for _, known := range slices.Sorted(maps.Keys(a.set.sources)) {
		source, _ := f.Resolve(a.set.sources[known])
		if id = known + 1; source != nil && source.File.Portable(source.Value("texture")) == variant.Value(variant.Resource(p.String())) {
			a.source = source
			return p, known, false, f.Own(source, op.Op, v)
		}
	}
	ref, source := f.NewSub("TileSetAtlasSource")
	source.Put("texture", texture)
	a.source = source
	a.set.put("sources/"+strconv.Itoa(id), ref)
	return p, id, true, nil
}

func (a *atlas) cut(p project.Path, op *api.SetAtlas, isNew bool) (err error) {
	size := op.Size
	hasSize := len(a.set.sources) > 0 || a.set.Section.Get("tile_size") != nil
	if isNew && !hasSize && size != nil {
		a.set.Store("tile_size", vector2i(size[0], size[1]))
	} else if isNew && size == nil && hasSize {
		own := pairIn(a.set.Object, "tile_size")
		size = []int{own.X, own.Y}
	} else if isNew && size == nil {
		size = []int{0, 0}
	}
	for name, given := range map[string][]int{"texture_region_size": size, "margins": op.Margins, "separation": op.Separation} {
		if given != nil && isNew {
			a.source.Store(name, vector2i(given[0], given[1]))
		} else if has := pairIn(a.source, name); given != nil && has != pointOf(given) {
			return fault.Conflict("the TileSet has this image already, with a %s of [%d,%d]", name, has.X, has.Y).
				Next("Leave that field out, or first remove the source with clear_property.")
		}
	}
	a.sheet, err = a.set.File.Sheet(p, picture.Grid{
		Cell: pairIn(a.source, "texture_region_size"), Margins: pairIn(a.source, "margins"), Separation: pairIn(a.source, "separation"),
	})
	return err
}

func pairIn(o *resource.Object, name string) image.Point {
	if pair, ok := o.Value(name).(variant.Tuple); ok && len(pair.Numbers) == 2 {
		return image.Pt(int(pair.Numbers[0]), int(pair.Numbers[1]))
	}
	return image.Point{}
}

func (a *atlas) has(cell image.Point) bool {
	return a.source.Section.Get(fmt.Sprintf("%d:%d/0", cell.X, cell.Y)) != nil
}

// write puts each changed line where Godot saves it: tile by tile, and within a tile by tileOrder.
func (a *atlas) write() {
	section, f := a.source.Section, a.source.File
	cells := slices.SortedFunc(maps.Keys(a.tiles), func(p, q image.Point) int { return cmp.Or(p.Y-q.Y, p.X-q.X) })
	for _, cell := range cells {
		head := fmt.Sprintf("%d:%d/0", cell.X, cell.Y)
		if !a.has(cell) {
			f.SetEntry(section, len(section.Entries()), head, variant.Int(0))
		}
		for _, name := range slices.SortedFunc(maps.Keys(a.tiles[cell]), compareLines) {
			if value := a.tiles[cell][name]; value == nil {
				f.DeleteEntry(section, head+"/"+name)
			} else {
				f.SetEntry(section, placeInTile(section, head, name), head+"/"+name, value)
			}
		}
	}
}
