package tiles

import (
	"context"
	"fmt"
	"regexp"
	"strconv"

	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// The lines of a TileSet and of its atlases that decide which tile a terrain gets.
var (
	setDecides   = regexp.MustCompile(`^(tile_(shape|layout|offset_axis)|terrain_set_.*)$`)
	atlasDecides = regexp.MustCompile(`^\d+:\d+/\d+(/(terrain_set|terrain|probability|terrains_peering_bit/\w+))?$`)
)

// paintTerrains has Godot choose the tiles, for these cells and for their neighbours.
func (s *stroke) paintTerrains(ctx context.Context, v *resource.Verdict) error {
	if len(s.terrains) == 0 {
		return nil
	}
	subject, err := s.palette.subject()
	if err != nil {
		return err
	}
	for _, t := range s.terrains {
		var places []place
		var cells []int
		for _, at := range s.terrainOrder {
			if wanted, ok := s.terrainCells[at]; ok && wanted == t {
				places, cells = append(places, at), append(cells, int(at.x), int(at.z))
				delete(s.terrainCells, at)
			}
		}
		subject.Object.Fields = []variant.Field{{Name: "tile_set", Value: variant.SubRef("set")}, {Name: layerData, Value: s.encodeLayer()}}
		data, err := s.node.File.Engine.PaintTerrain(ctx, subject, t.set, t.index, cells)
		if err != nil {
			return fault.At(err, "only Godot can choose a terrain's tiles")
		}
		s.clear()
		if err := s.decodeLayer(data); err != nil {
			return err
		}
		if err := s.checkPainted(t, places, v); err != nil {
			return err
		}
	}
	return nil
}

// checkPainted catches the cells that Godot leaves empty, without a word, when no tile fits.
func (s *stroke) checkPainted(t terrain, places []place, v *resource.Verdict) error {
	var missed []string
	for _, at := range places {
		if _, painted := s.cells[at]; !painted && t.index >= 0 {
			missed = append(missed, fmt.Sprintf("[%d,%d]", at.x, at.z))
		}
	}
	if len(missed) > 0 && len(missed) == len(places) {
		return fault.Invalid("no tile of the terrain fits any of the cells").Next("Say where its tiles connect, with the tiles of set_atlas.")
	} else if len(missed) > 0 {
		v.Notef("no tile of the terrain fits these cells, which are empty: %s", fault.Listed(missed))
	}
	return nil
}

// subject describes the TileSet with no art: each atlas has a blank texture on which any tile has room.
func (p *palette) subject() (engine.Subject, error) {
	blank := engine.Blueprint{Class: "Texture2D", StandIn: true, Size: [2]int{1 << 15, 1 << 15}}
	resources := map[string]engine.Blueprint{"blank": blank}
	set := engine.Blueprint{Class: "TileSet", Fields: linesMatching(p.Object, setDecides)}
	for _, entry := range p.Section.Entries() {
		id, _, isSource := resource.ItemOf(entry.Key(), "sources/")
		if !isSource {
			continue
		}
		source, err := p.File.Resolve(entry.Value())
		if err != nil {
			return engine.Subject{}, err
		} else if source == nil || source.ClassName != "TileSetAtlasSource" {
			continue
		}
		resources[strconv.Itoa(id)] = engine.Blueprint{Class: source.ClassName, Fields: append([]variant.Field{
			{Name: "use_texture_padding", Value: variant.Bool(false)},
			{Name: "texture", Value: variant.SubRef("blank")},
			{Name: "texture_region_size", Value: vector2i(1, 1)},
		}, linesMatching(source, atlasDecides)...)}
		set.Fields = append(set.Fields, variant.Field{Name: entry.Key(), Value: variant.SubRef(strconv.Itoa(id))})
	}
	resources["set"] = set
	return engine.Subject{Object: engine.Blueprint{Class: "TileMapLayer"}, Resources: resources}, nil
}

func linesMatching(o *resource.Object, names *regexp.Regexp) []variant.Field {
	var fields []variant.Field
	for _, entry := range o.Section.Entries() {
		if names.MatchString(entry.Key()) {
			fields = append(fields, variant.Field{Name: entry.Key(), Value: entry.Value()})
		}
	}
	return fields
}
